// The results of a search in a game with chance or seats.
#pragma once

#include <damier/core/detail/seats.hpp>
#include <damier/search/limits.hpp>

namespace damier::detail {

// Makes its value and its score those of this seat.
template <class Move>
void take_view(Result<Move>& result, std::size_t seat) {
  constexpr double most = max_evaluation;
  result.value = result.payoffs[seat];
  result.score = static_cast<Score>(std::lround(std::clamp(100 * result.value, -most, most)));
}

template <class G>
Result<MoveOf<G>> payoff_result(const G& game, const PositionOf<G>& position,
                                const SeatValues<G>& values, bool exact,
                                std::vector<MoveOf<G>> line = {}) {
  Result<MoveOf<G>> result{
      .line = std::move(line), .exact = exact, .payoffs = as_payoffs(game, values)};
  if (!result.line.empty()) result.move = result.line.front();
  take_view(result, seat_to_move(game, position));
  return result;
}

// A stable sort by the rule for ties, highest value first, for short lists.
template <class T, class Value>
void sort_by_value(std::vector<T>& list, Value value_of) {
  std::vector<std::pair<double, std::size_t>> order;
  for (const T& element : list) {
    order.emplace_back(value_of(element), order.size());
    for (std::size_t at = order.size() - 1; at > 0 && beats(order[at].first, order[at - 1].first);
         --at)
      std::swap(order[at], order[at - 1]);
  }
  std::vector<T> sorted;
  sorted.reserve(list.size());
  for (const auto& [value, index] : order) sorted.push_back(std::move(list[index]));
  list = std::move(sorted);
}

}  // namespace damier::detail
