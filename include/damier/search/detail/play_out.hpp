// Plays one game to its end, and counts what a designer asks about it.
#pragma once

#include <array>
#include <cstdint>
#include <damier/core/detail/processor.hpp>
#include <damier/core/repetition.hpp>
#include <vector>

namespace damier::detail {

struct GameSummary {
  std::uint32_t plies = 0;    // The players' moves, and not the rolls.
  std::uint32_t forced = 0;   // Those that had no alternative.
  std::uint64_t choices = 0;  // The legal moves, over all the plies.
  std::uint64_t trace = 0;    // Tells it from other games.
  bool finished = false;      // Else it was cut off.
  std::array<double, max_seats> payoffs{};
};

struct GameBatch {
  std::vector<GameSummary> games;
  std::vector<std::uint64_t> choices_by_ply;  // Over all of them.
};

// Where games start, and where they are cut off.
struct Course {
  AnyPosition start;
  EarlierPositions earlier;
  std::size_t most_plies;
};

// The positions of one game. `EarlierPositions` keeps them sorted, which costs as much as a move.
class Occurrences {
 public:
  // Returns how often it has now come.
  int add(const Key128& identity) {
    std::size_t& last = last_[slot_of(identity)];
    int count = 1;
    for (std::size_t number = last; number != 0; number = seen_[number - 1].before)
      count += same_key(seen_[number - 1].identity, identity) ? 1 : 0;
    seen_.push_back({identity, last});
    last = seen_.size();
    return count;
  }

  void clear() {
    last_.resize(slots);
    for (const Seen& seen : seen_) last_[slot_of(seen.identity)] = 0;
    seen_.clear();
  }

 private:
  static constexpr std::size_t slots = 2048;

  struct Seen {
    Key128 identity;
    std::size_t before;  // The number, from 1, of the one before it in its slot.
  };

  static std::size_t slot_of(const Key128& identity) {
    return static_cast<std::size_t>(scramble(identity[0] + 3 * identity[1]) % slots);
  }

  std::vector<Seen> seen_;
  std::vector<std::size_t> last_;
};

// The game, the course and the batch must outlive it.
template <class G>
class PlayOut {
 public:
  using Position = PositionOf<G>;

  PlayOut(const G& game, Position start, const Course& course, GameBatch& batch)
      : game_(game), start_(std::move(start)), course_(course), batch_(batch) {}

  // Adds a game to the batch. `choose(position, moves)` gives a move's place, or a place past the
  // last to give up. `note(position, move)` hears of each move and each roll.
  template <class Choose, class Note>
  DAMIER_DETAIL_INLINE void play(Random& dice, Choose choose, Note note) {
    GameSummary summary;
    Position position = start_;
    if (hooks_of(game_).repetitions > 0) occurrences_.clear();
    bool drawn = false;
    for (std::size_t rolls = 0; !(drawn = repeats(position)) && !game_.outcome(position);) {
      const bool is_roll = detail::is_chance(game_, position);
      if (is_roll ? ++rolls > rolls_a_ply * course_.most_plies
                  : summary.plies == course_.most_plies)
        break;
      const auto moves = some_moves(game_, position);
      const std::size_t count = moves.size();
      const std::size_t place = is_roll ? roll(position, moves, dice) : choose(position, moves);
      if (place >= count) break;
      if (!is_roll) count_choice(count, summary);
      summary.trace = (summary.trace + place + 1) * 0x9e3779b97f4a7c15;
      summary.trace ^= summary.trace >> 29;
      const MoveOf<G> move = move_at(moves, place);
      note(position, move);
      position = game_.apply(position, move);
    }
    const auto payoffs = drawn ? SeatValues<G>{} : final_values(game_, position);
    summary.finished = payoffs.has_value();
    for (std::size_t seat = 0; payoffs && seat < payoffs->size(); ++seat)
      summary.payoffs[seat] = (*payoffs)[seat];
    batch_.games.push_back(summary);
  }

  // Every legal move is as likely as any other.
  template <class Note>
  DAMIER_DETAIL_INLINE void play_randomly(std::uint64_t seed, Note note) {
    Random random(seed);
    const auto choose = [&](const Position&, const auto& moves)
                            DAMIER_DETAIL_INLINE_LAMBDA { return random.below(moves.size()); };
    play(random, choose, note);
  }

 private:
  static constexpr std::size_t rolls_a_ply = 20;  // Dice alone can keep a game from its end.

  DAMIER_DETAIL_INLINE bool repeats([[maybe_unused]] const Position& position) {
    if constexpr (HasRepetition<G>) {
      if (hooks_of(game_).repetitions == 0) return false;
      const int before = course_.earlier.empty() ? 0 : course_.earlier.count(game_, position);
      return before + occurrences_.add(identity_of(game_, position)) >= hooks_of(game_).repetitions;
    }
    return false;
  }

  template <class Moves>
  DAMIER_DETAIL_INLINE std::size_t roll(const Position& position, const Moves& rolls,
                                        Random& dice) const {
    if (!hooks_of(game_).probability) return dice.below(rolls.size());
    return weighted_roll(game_, position, rolls, dice);
  }

  DAMIER_DETAIL_INLINE void count_choice(std::size_t moves, GameSummary& summary) {
    std::vector<std::uint64_t>& by_ply = batch_.choices_by_ply;
    if (summary.plies >= by_ply.size()) [[unlikely]]
      by_ply.resize(2 * by_ply.size() + 16);
    by_ply[summary.plies++] += moves;
    summary.choices += moves;
    summary.forced += moves == 1 ? 1 : 0;
  }

  const G& game_;
  Position start_;
  const Course& course_;
  GameBatch& batch_;
  Occurrences occurrences_;
};

// The seeds are `first_seed` and those that follow it.
template <class G>
GameBatch random_games(const G& game, const PositionOf<G>& start, const Course& course,
                       std::uint64_t first_seed, std::size_t count) {
  GameBatch batch;
  batch.games.reserve(count);
  specialize(game, start, [&](const auto& rules, const auto& position) {
    PlayOut play_out(rules, position, course, batch);
    for (std::size_t index = 0; index < count; ++index)
      play_out.play_randomly(first_seed + index, [](const auto&, const auto&) {});
    return 0;
  });
  return batch;
}

}  // namespace damier::detail
