// Decides whether a network takes the champion's title.
#pragma once

#include <damier/learn/detail/trial.hpp>
#include <utility>

namespace damier::detail::learn {

// A game with its weights, if it has any.
struct Candidate {
  AnyGame game;
  bool has_network;
};

class Judge {
 public:
  // `features` is how many a position may have. `options` gives the threads, the longest game, the
  // seed and the stop.
  Judge(const Schedule& schedule, int generation, std::size_t features, MatchOptions options)
      : schedule_(schedule),
        features_(features),
        effort_(schedule.effort(generation)),
        batches_(static_cast<int>(schedule.batches(generation))),
        options_(std::move(options)) {}

  // The first network to take the title must win clearly, and a short match tells whether a trial
  // is worth its cost. `given` is the game as given, unless that is the champion. `spent` counts
  // all trials so far, in games of self-play.
  void try_first(Generation& row, const Candidate& challenger, const Candidate& champion,
                 const Candidate* given, std::uint64_t& spent) const {
    Trial heat = play_heat(challenger, champion, 0);
    row.against_best = heat.tally();
    row.against_start = given != nullptr ? play_heat(challenger, *given, 1).tally() : heat.tally();

    // Trials may take about a fifth of the work, and what one generation leaves is saved up.
    const std::uint64_t allowed = first_allowance + row.games / 4;
    const std::uint64_t cost = champion.has_network ? 1 : trial_cost(champion.game);
    const auto affordable = static_cast<int>(
        std::min<std::uint64_t>((allowed - std::min(allowed, spent)) / cost, longest_trial));
    // Each waits for larger savings than the last, or a small lead would never be proved.
    const auto least = std::clamp<std::uint64_t>(spent / cost / 3, first_round, longest_trial);
    if (champion.has_network) {
      const int before = heat.played();
      row.kept = wins_on(heat, before + affordable);
      row.against_best = heat.tally();
      spent += static_cast<std::uint64_t>(heat.played() - before);
    } else if (std::cmp_greater_equal(affordable, least) && heat.promises(2 * heat.played())) {
      Trial trial(in_earnest(challenger), in_earnest(champion), options_for(2));
      trial.play(first_round);
      row.kept = wins_on(trial, affordable);
      row.against_best = trial.tally();
      spent += cost * static_cast<std::uint64_t>(trial.played());
    }
  }

  // A later one is nearly always a little better, by less than any match could prove. So it need
  // only lead, against the champion and against the game as given.
  void try_later(Generation& row, const Candidate& challenger, const Candidate& champion,
                 const Candidate& given) const {
    const Trial heat = play_heat(challenger, champion, 0);
    const Trial start = play_heat(challenger, given, 1);
    row.against_best = heat.tally();
    row.against_start = start.tally();
    row.kept = heat.is_ahead() && start.is_ahead();
  }

  bool keeps_title(const Candidate& holder, const Candidate& given) const {
    Trial trial(in_earnest(holder), in_earnest(given), options_for(0));
    trial.play(first_round);
    return wins_on(trial, 4 * first_round);
  }

 private:
  static constexpr int first_round = 20;  // The games of a trial,
  static constexpr int longest_trial = 640;
  static constexpr std::uint64_t first_allowance = 400;  // and their cost, in games of self-play.

  MatchOptions options_for(std::uint64_t match) const {
    MatchOptions options = options_;
    options.seed += match;
    return options;
  }

  // Match 1, against the game as given, is half as long. Two players with dice need more games, and
  // those are cheap, unless one side plays a whole game for each simulation of MCTS.
  Trial play_heat(const Candidate& challenger, const Candidate& other, std::uint64_t match) const {
    const Hooks& hooks = other.game.hooks();
    const bool simulates = !hooks.evaluate;
    const int least = effort_.depth && !hooks.seats && !simulates ? 40 : 10;
    const int pairs = std::clamp(batches_ / 2, least, 200) * 2 / std::max(other.game.seats(), 2);
    const Effort others{effort_.nodes, simulates ? std::nullopt : effort_.depth,
                        effort_.trusts_order && other.has_network};
    Trial heat({challenger.game, effort_}, {other.game, others}, options_for(match));
    const int fewer = simulates ? std::min(pairs / 2, 5) : pairs / 2;
    heat.play(2 * (match == 0 ? pairs : fewer));
    return heat;
  }

  // Doubles the trial's length, up to `most` games, while a clear win is in sight.
  bool wins_on(Trial& trial, int most) const {
    while (!trial.is_won() && !options_.stop.stop_requested()) {
      const int more = std::min(trial.played(), most - trial.played()) / 2 * 2;
      if (more < first_round || !trial.promises(std::min(most, 8 * trial.played()))) return false;
      trial.play(more);
    }
    return !options_.stop.stop_requested();
  }

  // People play by the clock, and a game's own evaluation is faster than a network: up to three
  // times, where the sums follow the search. With dice or seats they are made afresh, a row for
  // each feature. What the network knows also counts for less in a deeper search.
  Contender in_earnest(const Candidate& player) const {
    const bool is_faster = player.game.hooks().evaluate && !player.has_network;
    if (!player.game.hooks().payoffs()) return {player.game, {trial_nodes() * (is_faster ? 3 : 1)}};
    if (prefers_mcts(player.game)) return {player.game, {150}};
    return {player.game, {250 * (is_faster ? 2 + features_ / 8 : 1)}};
  }

  std::uint64_t trial_nodes() const {
    return std::max<std::uint64_t>(4 * effort_.nodes, schedule_.has_set_nodes() ? 0 : 600);
  }

  // Of one such game, in games of self-play.
  std::uint64_t trial_cost(const AnyGame& game) const {
    if (effort_.depth) return 5 * static_cast<std::uint64_t>(std::max(game.seats(), 2));
    return schedule_.has_set_nodes() ? 4 : 8;
  }

  const Schedule& schedule_;
  std::size_t features_;
  Effort effort_;
  int batches_;
  MatchOptions options_;
};

}  // namespace damier::detail::learn
