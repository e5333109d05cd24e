// What the console says of a game that is over.
#pragma once

#include <damier/console/detail/dialogue.hpp>

namespace damier::detail {

inline std::string verdict_on(const Dialogue& talk, const ConsoleView<AnyGame>& view,
                              const GameResult& result) {
  if (result.sign == 0) return talk.words(messages::game_drawn);
  return seat_name(view, result.sign > 0 ? 0 : 1) + talk.words(messages::wins);
}

// In a game with seats.
inline std::string verdict_on(const Dialogue& talk, const ConsoleView<AnyGame>& view,
                              const Payoffs& payoffs) {
  if (payoffs.size() == 1)
    return talk.words(messages::final_score) + format_payoff(payoffs[0]) + ".";
  std::string text = talk.words(messages::final_payoffs);
  for (std::size_t seat = 0; seat < payoffs.size(); ++seat)
    text += seat_name(view, seat) + ": " + format_payoff(payoffs[seat]) +
            (seat + 1 < payoffs.size() ? ", " : ".");
  const std::optional<std::size_t> winner = sole_winner(payoffs);
  return winner ? text + '\n' + seat_name(view, *winner) + talk.words(messages::wins) : text;
}

}  // namespace damier::detail
