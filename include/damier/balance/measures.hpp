// The figures of a `Balance`, as a list.
#pragma once

#include <damier/balance/detail/estimates.hpp>
#include <string>
#include <vector>

namespace damier {

/// One row of `balance --tsv`.
struct Measure {
  std::string name;   ///< Such as `seat_1` or `draws`.
  Estimate estimate;  ///< A count, or an exact value, has no width.
};

/// Every measure that the games tell. docs/balance.md says what each one is.
inline std::vector<Measure> measures_of(const Balance& found) {
  std::vector<Measure> measures;
  const auto add = [&](const std::string& name, const std::optional<Estimate>& estimate) {
    if (estimate) measures.push_back({name, *estimate});
  };
  const auto add_exact = [&](const std::string& name, double value) {
    add(name, Estimate{value, value, value});
  };
  const auto add_tally = [&](const std::string& name, const Tally& tally) {
    if (tally.games() > 0) add(name, estimate_of(tally));
  };
  const auto add_outcomes = [&](const std::string& prefix, const Outcomes& outcomes) {
    if (outcomes.games == 0) return;
    for (int seat = 0; const Estimate& score : outcomes.seats)
      add(prefix + "seat_" + std::to_string(++seat), score);
    add(prefix + "draws", outcomes.draws);
    add(prefix + "plies", outcomes.plies);
    add(prefix + "cut_off", detail::balancing::share_of(outcomes.cut_off, outcomes.games));
    add_exact(prefix + "games", outcomes.games);
  };
  if (found.computer.games == 0) return measures;
  add_outcomes("", found.computer);
  add("distinct", found.distinct);
  if (found.computer.nodes > 0) add_exact("nodes", static_cast<double>(found.computer.nodes));
  const GameShape& shape = found.shape;
  add("branching", shape.branching);
  add("forced", shape.forced);
  add("short_game", shape.short_game);
  add("long_game", shape.long_game);
  add("margin", shape.margin);
  add("decided", shape.decided);
  add("lead_changes", shape.lead_changes);
  for (int seat = 0; const double value : found.exact)
    add_exact("exact_seat_" + std::to_string(++seat), value);
  if (found.exact_margin) add_exact("exact_margin", *found.exact_margin);
  if (!found.is_random) add_outcomes("random_", found.random);
  for (const Outcomes& weaker : found.weaker)
    add_outcomes("nodes_" + std::to_string(weaker.nodes) + "_", weaker);
  for (const SkillStep& step : found.skill)
    add_tally("skill_" + std::to_string(step.nodes), step.tally);
  add_tally("against_random", found.against_random);
  add_tally("simple_rule", found.of_best_rule);
  add("luck", found.luck);
  constexpr std::array kinds{"endless", "forced_win", "unused_move", "unused_cell", "simple_rule"};
  for (const Flaw& flaw : found.flaws)
    add_exact(std::string("found_") + kinds[static_cast<std::size_t>(flaw.kind)], 1);
  return measures;
}

}  // namespace damier
