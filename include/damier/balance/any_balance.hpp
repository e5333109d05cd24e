// `balance`, for a game whose searches are already compiled.
#pragma once

#include <damier/balance/detail/study.hpp>

namespace damier {

/// Plays a game that `with_searches` has made, and finds whether it is fair, what shape it has,
/// whether skill counts and what is broken. Throws `std::invalid_argument` for an option out of
/// range, and `InputError` for a bad start.
inline Balance balance(const AnyGame& game, const BalanceOptions& options = {}) {
  using namespace detail::balancing;
  detail::require_range("the number of games", options.games.value_or(1), 1, max_balance_games);
  detail::require_range("the number of threads", options.threads, 1, max_threads);
  detail::require_range("the cut-off", options.cut_off.value_or(1), 1, max_cut_off);
  const detail::Stopwatch stopwatch;
  detail::Course course = course_from(game, options.start);
  const std::optional<double> length = usual_length(game, course);
  const int cut_off = options.cut_off.value_or(
      static_cast<int>(std::clamp(std::ceil(length.value_or(0) / 20), 1.0, 100.0)) * 1000);
  course.most_plies = static_cast<std::size_t>(cut_off);
  const Stage stage = stage_for(game, std::move(course), options);
  return Study(stage, options, length.value_or(cut_off)).run(options.time - stopwatch.elapsed());
}

}  // namespace damier
