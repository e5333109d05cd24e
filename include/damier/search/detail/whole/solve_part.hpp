// Chooses how a part is solved.
#pragma once

#include <damier/search/detail/whole/distances.hpp>
#include <damier/search/detail/whole/expectations.hpp>

namespace damier::detail {

inline PartValues solve_wins(Part& part, Workshop& workshop) {
  PartValues values;
  if (!part.positions->solve_by_predecessors(part, values.scores, workshop))
    values.scores = Distances(part, workshop).solve();
  return values;
}

// A margin in a cycle is an expected payoff without the dice.
inline PartValues solve_payoffs(Part& part, Workshop& workshop) {
  if (PartValues values; part.positions->solve_depth_first(part, values.scores, workshop))
    return values;
  if (part.traits.banks) {
    throw std::logic_error(
        "`take_banked` is only for a game without cycles, that stays under 1000 plies in a tier");
  }
  return Expectations(part, workshop).solve();
}

// It may free all of the part but its keys.
inline PartValues solve_part(Part& part, Workshop& workshop) {
  return part.traits.wins ? solve_wins(part, workshop) : solve_payoffs(part, workshop);
}

}  // namespace damier::detail
