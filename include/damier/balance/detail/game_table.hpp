// One thread's players, and the games that they play.
#pragma once

#include <damier/balance/detail/lead.hpp>
#include <damier/balance/detail/players.hpp>
#include <damier/search/detail/play_out.hpp>
#include <deque>
#include <memory>

namespace damier::detail::balancing {

// What all the games of one set of rules share.
struct Stage {
  AnyGame game;
  Course course;
  AnyComputer model;  // It holds whatever has been solved.
  double mistake;     // The loss that a review would mark.
  StopToken stop;
};

// A few games, or one.
struct Lot {
  GameBatch batch{};
  std::uint64_t first_seed = 0;  // Of random games.
  double work = 0;               // In nodes. Unlike the time, it repeats exactly.
  Seconds time{};
  std::shared_ptr<SampleGame> game{};  // Where there is just one.
  Lead lead{};
  double searched_nodes = 0;    // Of the moves that were not forced,
  double searches = 0;          // and how many those are.
  std::optional<int> result{};  // For the challenger, unless a game was cut off.
};

inline std::optional<Payoffs> payoffs_of(const AnyGame& game, const GameSummary& summary) {
  if (!summary.finished) return std::nullopt;
  return Payoffs(summary.payoffs.begin(), summary.payoffs.begin() + game.seats());
}

// The same game as `Searches::random_games` plays from this seed, with its moves.
inline SampleGame random_game(const AnyGame& game, const Course& course, std::uint64_t seed) {
  SampleGame sample{"random play"};
  GameBatch batch;
  PlayOut(game, course.start, course, batch)
      .play_randomly(
          seed, [&](const AnyPosition&, const AnyMove& move) { sample.moves.push_back(move); });
  sample.payoffs = payoffs_of(game, batch.games.front());
  return sample;
}

// A challenger in one seat, and the holder in all the others.
class GameTable {
 public:
  GameTable(const Stage& stage, const Style& challenger, const Style& holder) : stage_(stage) {
    for (std::size_t index = 0; index < std::max<std::size_t>(seats(), 2); ++index) {
      const Style& style = index == 0 ? challenger : holder;
      Contestant& player = players_.emplace_back();
      if (const auto* settings = std::get_if<Settings>(&style)) {
        player.computer.emplace(stage.model.with_settings(*settings), stage.mistake);
      } else {
        player.rule.emplace(stage.game, std::get<SimpleRule>(style));
      }
    }
  }

  // The challenger sits first.
  Lot play(std::uint64_t seed) { return play(seed, 0); }

  // The number picks the challenger's seat, and the rival whose payoff it must beat.
  Lot duel(std::uint64_t seed, std::size_t number) {
    const std::size_t seat = number % seats();
    Lot lot = play(seed, (seats() - seat) % seats());
    lot.game->players = "seat " + std::to_string(seat + 1);
    const GameSummary own = lot.batch.games.front();
    GameSummary rivals = own;
    std::size_t rival = 0;
    if (seats() == 1) {
      const Lot second = play(seed, 1);
      lot.work += second.work;
      rivals = second.batch.games.front();
    } else {
      rival = (seat + 1 + number / seats() % (seats() - 1)) % seats();
    }
    if (own.finished && rivals.finished)
      lot.result = result_of_lead(own.payoffs[seat] - rivals.payoffs[rival]).sign;
    return lot;
  }

 private:
  static constexpr double nodes_a_move = 20;  // What a move costs beside its search.

  struct Contestant {
    std::optional<VariedComputer> computer;
    std::optional<RulePlayer> rule;
  };

  std::size_t seats() const { return static_cast<std::size_t>(stage_.game.seats()); }

  // The first seat gets the player at `turn`, and so on round the table.
  Lot play(std::uint64_t seed, std::size_t turn) {
    const AnyGame& game = stage_.game;
    const auto player_at = [&](std::size_t seat) -> Contestant& {
      return players_[(seat + turn) % players_.size()];
    };
    for (std::size_t seat = 0; seat < seats(); ++seat) {
      if (auto& computer = player_at(seat).computer) computer->begin(hash_fields(seed, seat)[0]);
    }
    Lot lot{.work = nodes_a_move, .game = std::make_shared<SampleGame>()};
    Random dice(seed);
    Random random(~seed);
    EarlierPositions earlier = stage_.course.earlier;
    std::size_t ply = 0;
    std::size_t dice_vary_until = 0;
    const auto choose = [&](const AnyPosition& position, const std::vector<AnyMove>& moves) {
      if (stage_.stop.stop_requested()) return moves.size();
      lot.work += nodes_a_move;
      const std::size_t now = ply++;
      if (moves.size() == 1) return std::size_t{0};
      const std::size_t seat = seat_to_move(game, position);
      const bool varies = now >= dice_vary_until;
      Contestant& player = player_at(seat);
      AnyResult result;
      if (player.rule) result = player.rule->choose(position, moves, random);
      if (player.computer)
        result = player.computer->choose(position, earlier, moves, varies, random);
      if (result.depth > 0 || result.exact)
        lot.lead.note(leader_in(result, seat, stage_.mistake / 3), now);
      lot.searched_nodes += static_cast<double>(result.nodes);
      ++lot.searches;
      return static_cast<std::size_t>(std::ranges::find(moves, result.move) - moves.begin());
    };
    const auto note = [&](const AnyPosition& position, const AnyMove& move) {
      if (game.is_chance(position)) dice_vary_until = ply + 2;
      earlier.add(game, position);
      lot.game->moves.push_back(move);
    };
    PlayOut(game, stage_.course.start, stage_.course, lot.batch).play(dice, choose, note);
    lot.work += lot.searched_nodes;
    lot.game->payoffs = payoffs_of(game, lot.batch.games.front());
    return lot;
  }

  const Stage& stage_;
  std::deque<Contestant> players_;
};

}  // namespace damier::detail::balancing
