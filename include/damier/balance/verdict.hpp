// A `Balance` in plain sentences.
#pragma once

#include <algorithm>
#include <damier/balance/detail/figures.hpp>
#include <damier/balance/detail/players.hpp>
#include <string>
#include <vector>

namespace damier {
namespace detail::balancing {

inline constexpr const char* too_few = "too few games to tell";

inline std::string who_played(const Balance& found) {
  std::string text = count_of(found.computer.games, "game") + ", " +
                     (found.distinct.low < found.distinct.high ? "about " : "") +
                     with_commas(found.distinct.value) + " distinct, by ";
  if (found.is_random) {
    text += "random play";
  } else if (found.is_perfect) {
    text += "perfect play";
  } else {
    text += "the computer";
    if (found.computer.nodes > 0)
      text += " at " + count_of(static_cast<double>(found.computer.nodes), "node") + " a move";
  }
  text +=
      std::string(found.stopped ? ", until it was stopped" : "") + ". Brackets hold 95% intervals.";
  const bool repeats = found.distinct.value < std::min(found.computer.games / 2, 10);
  if (repeats && !found.is_random && found.exact.empty())
    text += " So few distinct games say little about any other player.";
  return text;
}

// So near to even, a player would hardly notice.
inline std::string edge_between_two(const Estimate& first) {
  const bool slight = first.low >= 0.43 && first.high <= 0.57;
  if (first.low <= 0.5 && first.high >= 0.5)
    return slight ? "Fair, or nearly" : "Fair or not, " + std::string(too_few);
  return std::string(slight ? "A slight" : "An") + " edge for the " +
         (first.value > 0.5 ? "first" : "second") + " player";
}

inline std::string edge_among_seats(const Outcomes& outcomes) {
  const auto [worst, best] = std::ranges::minmax_element(outcomes.seats, {}, &Estimate::value);
  if (worst->high < best->low) {
    return "An edge for seat " + std::to_string(best - outcomes.seats.begin() + 1) + " over seat " +
           std::to_string(worst - outcomes.seats.begin() + 1);
  }
  // With so many, an interval reaches a tenth of the payoffs' spread to either side.
  return outcomes.games - outcomes.cut_off >= 400 ? "No seat has a clear edge"
                                                  : "Fair or not, " + std::string(too_few);
}

inline std::string fairness(const AnyGame& game, const Outcomes& outcomes) {
  if (outcomes.seats.empty()) return "No game ended, so there are no scores.";
  if (game.seats() == 1) return "A game pays " + spell(outcomes.seats[0]) + ".";
  const std::string draws = ", and " + spell_share(outcomes.draws) + " of the games are draws.";
  if (!game.hooks().seats) {
    const std::string edge =
        outcomes.draws.low > 0.9 ? "A draw" : edge_between_two(outcomes.seats[0]);
    return edge +
           (edge.ends_with("player") ? ": the first scores " : ": the first player scores ") +
           spell_share(outcomes.seats[0]) + draws;
  }
  std::vector<std::string> payoffs;
  payoffs.reserve(outcomes.seats.size());
  for (const Estimate& payoff : outcomes.seats) payoffs.push_back(spell(payoff));
  return edge_among_seats(outcomes) + list_choices(": the seats get ", payoffs, " and ") + draws;
}

inline std::string perfect_play(const AnyGame& game, const Balance& found) {
  const std::string lead = "With perfect play, ";
  if (found.exact_margin)
    return lead + "the first player's mean lead is " + format_value(*found.exact_margin, 3) + ".";
  if (found.exact.empty()) return "";
  if (game.hooks().seats) {
    std::vector<std::string> payoffs;
    payoffs.reserve(found.exact.size());
    for (const double payoff : found.exact) payoffs.push_back(format_value(payoff, 4));
    return lead +
           list_choices(game.seats() == 1 ? "it pays " : "the seats get ", payoffs, " and ") + ".";
  }
  const double first = found.exact[0];
  if (game.hooks().chance)
    return lead + "the first player scores " + format_value(100 * first, 2) + "%.";
  if (first == 0.5) return lead + "the game is a draw.";
  const std::size_t winner = first > 0.5 ? 0 : 1;
  const bool is_missed =
      !found.is_random && !found.computer.seats.empty() && found.computer.seats[winner].high < 0.75;
  return lead + "the game is a win for the " + (winner == 0 ? "first" : "second") + " player" +
         (is_missed ? ", which this computer is too weak to find." : ".");
}

inline std::string length_and_choice(const Balance& found) {
  const GameShape& shape = found.shape;
  std::string text;
  if (found.computer.plies && shape.short_game && shape.long_game) {
    text = "A game lasts " + spell(*found.computer.plies, " moves");
    if (shape.short_game->value < shape.long_game->value) {
      text += ", and eight in ten from " + with_commas(shape.short_game->value) + " to " +
              with_commas(shape.long_game->value);
    }
    text += ". ";
  }
  if (shape.branching && shape.forced) {
    text += "A player chooses among " + spell(*shape.branching) + ", and " +
            spell_share(*shape.forced) + " of the moves are forced.";
  }
  return text;
}

inline std::string drama(const GameShape& shape) {
  if (!shape.decided || !shape.lead_changes) return "";
  return "The winner is ahead for good after " + spell_share(*shape.decided) +
         " of the game, and the lead changes " + spell(*shape.lead_changes, " times") + ".";
}

// The mean of the steps. Each counts alike, though the weakest has the most games.
inline std::optional<Estimate> skill_of(const Balance& found) {
  if (found.skill.empty()) return std::nullopt;
  Estimate sums;
  for (const SkillStep& step : found.skill) {
    const auto [value, low, high] = estimate_of(step.tally);
    sums = {sums.value + value, std::hypot(sums.low, value - low),
            std::hypot(sums.high, high - value)};
  }
  const auto steps = static_cast<double>(found.skill.size());
  return Estimate{sums.value / steps, (sums.value - sums.low) / steps,
                  (sums.value + sums.high) / steps};
}

inline std::string skill(const Balance& found) {
  if (found.is_random) return "";
  std::string text = "Whether skill counts, " + std::string(too_few);
  if (const std::optional<Estimate> score = skill_of(found)) {
    if (score->high <= 0.57) text = "More search gains little";
    if (score->low > 0.5 && score->value >= 0.53) text = "Skill counts";
    text += ": four times the search scores " + spell_share(*score) + ", over " +
            counted(found.skill.size(), "step");
  }
  if (found.against_random.games() > 0)
    text += ". The computer scores " + spell_share(estimate_of(found.against_random)) +
            " against random play";
  if (found.luck) text += ", so luck settles " + spell_share(*found.luck) + " of those games";
  return text + ".";
}

}  // namespace detail::balancing

/// A paragraph to a line, without the flaws.
inline std::vector<std::string> verdict_on(const AnyGame& game, const Balance& found) {
  using namespace detail::balancing;
  if (found.computer.games == 0)
    return {"It was stopped before any game was over: " + std::string(too_few) + "."};
  std::vector<std::string> lines{who_played(found),         fairness(game, found.computer),
                                 perfect_play(game, found), length_and_choice(found),
                                 drama(found.shape),        skill(found)};
  std::erase(lines, "");
  return lines;
}

}  // namespace damier
