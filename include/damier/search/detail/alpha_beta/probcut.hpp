// Multi-ProbCut: if a shallow search is far enough to one side of a target, a deep search would
// very likely be on that side too.
#pragma once

#include <array>
#include <cmath>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/search/detail/table/entry.hpp>
#include <optional>

namespace damier::detail {

// How far is far enough at each level, in standard deviations of the forecast.
inline constexpr std::array<float, most_selective + 1> probcut_deviations{0, 2.4F, 1.7F, 1.2F};
// To give up needs more: any one of the moves may prove better than it looks.
inline constexpr float probcut_caution = 1.15F;
// Where the evaluation is nearer the target than so many errors, a shallow search would seldom
// settle it.
inline constexpr float probcut_least_lead = 1.1F;

// The bound to assume, if any. `reaches(bar)` is the shallow search; `guess`, the evaluation, tells
// which side is worth a try.
template <class G, class Search>
std::optional<Score> probcut(const G& game, Score target, Score guess, Forecast forecast,
                             SelectivityLevel level, Search reaches) {
  const float lead = static_cast<float>(guess - target) + 0.5F;
  if (forecast.depth > 0 && std::abs(lead) < probcut_least_lead * forecast.error)
    return std::nullopt;
  const bool ahead = lead > 0;
  const float deviations =
      probcut_deviations[static_cast<std::size_t>(level)] * (ahead ? 1 : probcut_caution);
  const auto margin = static_cast<Score>(std::rint(deviations * forecast.error));
  const Score needed = ahead ? target + margin : target - 1 - margin;
  if (needed != clamp_evaluation(game, needed)) return std::nullopt;
  if (reaches(ahead ? needed : needed + 1) != ahead) return std::nullopt;
  return ahead ? std::max(target, guess - margin) : std::min(target - 1, guess + margin);
}

}  // namespace damier::detail
