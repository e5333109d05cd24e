// A game that has been played: its moves, its history and its result.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/core/detail/convert.hpp>
#include <damier/core/notation.hpp>
#include <damier/core/repetition.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace damier {

/// How a game ended, as a file tells it. The moves alone do not show a resignation or a forfeit.
struct GameResult {
  /// Why it ended.
  enum class Cause : std::uint8_t { unstated, resignation, time, forfeit, agreement, repetition };

  int sign = 0;                  ///< For `Player::first`: +1, 0 or -1.
  std::optional<double> lead{};  ///< That player's margin, if it is known. Komi may add a fraction.
  Cause cause = Cause::unstated;  ///< See `Cause`.

  friend bool operator==(const GameResult&, const GameResult&) = default;
};

/// A game's start and its moves.
template <class G>
struct PlayedGame {
  PositionOf<G> start{};           ///< The position before the first move.
  std::vector<MoveOf<G>> moves{};  ///< All legal; passes included.
  std::string damage{};            ///< If not empty, names the line at which the moves had to stop.
  std::string start_text{};        ///< `start` for `parse_position`, unless it is the usual one.
  std::optional<GameResult> result{};  ///< What its file states, if anything.
};

namespace detail {

template <class To, class From>
struct Convert<PlayedGame<To>, PlayedGame<From>> {
  static PlayedGame<To> from(const PlayedGame<From>& played) {
    return {convert<PositionOf<To>>(played.start), convert<std::vector<MoveOf<To>>>(played.moves),
            played.damage, played.start_text, played.result};
  }
};

inline constexpr std::array<std::string_view, 3> result_names{"0-1", "1/2-1/2", "1-0"};

inline std::string format_result(int sign) {
  const int place = sign + 1;
  return std::string(result_names[static_cast<std::size_t>(place)]);
}

inline GameResult result_of_lead(double lead) {
  return {.sign = static_cast<int>(lead > 0) - static_cast<int>(lead < 0), .lead = lead};
}

// `1-0`, `0-1`, `1/2-1/2`, or each side's count, as in `47-17`.
inline std::optional<GameResult> parse_result(std::string_view text) {
  const auto named = std::ranges::find(result_names, text);
  if (named != result_names.end())
    return GameResult{.sign = static_cast<int>(named - result_names.begin()) - 1};
  const auto counts = split_words(text, "-");
  if (counts.size() != 2) return std::nullopt;
  const auto first = parse_decimal(counts[0]);
  const auto second = parse_decimal(counts[1]);
  if (!first || !second || *first + *second == 0) return std::nullopt;
  return *first == 0.5 ? GameResult{} : result_of_lead(*first - *second);
}

// `+12` or `-3.5`.
inline std::string format_lead(double lead) {
  std::string text = format_fixed(lead, 2);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return std::string(lead > 0 ? "+" : "").append(text);
}

// The seat that gets more than any other, if one does.
inline std::optional<std::size_t> sole_winner(const Payoffs& payoffs) {
  const auto best = std::ranges::max_element(payoffs);
  if (std::ranges::count(payoffs, *best) != 1) return std::nullopt;
  return static_cast<std::size_t>(best - payoffs.begin());
}

// `1 0 0.5`.
inline std::string format_payoffs(const Payoffs& payoffs) {
  std::string text;
  for (const double payoff : payoffs)
    text.append(text.empty() ? "" : " ").append(format_payoff(payoff));
  return text;
}

// A position's text as a start and the moves after it, since those matter to a repetition. Throws
// `InputError`.
template <class G>
PlayedGame<G> game_behind(const G& game, std::string_view text) {
  const PositionOf<G> position = damier::parse_position(game, text);
  if constexpr (HasRepetition<G>) {
    if (hooks_of(game).repetitions == 0) return {.start = position};
    // The game's own notation may have a few words of set-up before its moves.
    std::size_t split = 0;
    for (int words = 0; words < 16 && split < text.size(); ++words) {
      try {
        PlayedGame<G> played{.start = split == 0
                                          ? game.start()
                                          : damier::parse_position(game, text.substr(0, split))};
        played.moves = damier::parse_moves(game, played.start, text.substr(split));
        if (identity_of(game, apply_all(game, played.start, played.moves)) ==
            identity_of(game, position))
          return played;
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the set-up is longer.
      }
      split = text.find_first_of(blanks, text.find_first_not_of(blanks, split));
    }
  }
  return {.start = position};
}

// The positions before the game's last, with any that its `start_text` passes through.
template <class G>
EarlierPositions earlier_in([[maybe_unused]] const G& game,
                            [[maybe_unused]] const PlayedGame<G>& played) {
  if constexpr (HasRepetition<G>) {
    if (hooks_of(game).repetitions == 0) return {};
    PlayedGame<G> whole{.start = played.start};
    if constexpr (HasFormatMove<G>) {
      if (!played.start_text.empty()) whole = game_behind(game, played.start_text);
    }
    whole.moves.insert(whole.moves.end(), played.moves.begin(), played.moves.end());
    return {game, whole.start, whole.moves};
  }
  return {};
}

// The number of moves after which a position has first come `occurrences` times, if one has. By
// default that is the game's own number.
template <class G>
std::optional<std::size_t> first_repetition(const G& game, const PlayedGame<G>& played,
                                            int occurrences = 0) {
  if (occurrences == 0) occurrences = hooks_of(game).repetitions;
  if (hooks_of(game).repetitions > 0) {
    EarlierPositions earlier =
        earlier_in(game, PlayedGame<G>{.start = played.start, .start_text = played.start_text});
    PositionOf<G> position = played.start;
    for (std::size_t ply = 0;; ++ply) {
      if (earlier.count(game, position) + 1 >= occurrences) return ply;
      if (ply == played.moves.size()) break;
      earlier.add(game, position);
      position = game.apply(position, played.moves[ply]);
    }
  }
  return std::nullopt;
}

// Drops any moves that follow a draw by repetition. Returns what is wrong with the first of them.
template <class G>
std::string cut_at_repetition(const G& game, PlayedGame<G>& played) {
  const std::size_t end = first_repetition(game, played).value_or(played.moves.size());
  if (end == played.moves.size()) return "";
  const IllegalMove error(std::string(game.format_move(played.moves[end])), Refusal::game_over);
  played.moves.resize(end);
  return std::string(error.what()).append(", which is drawn by repetition");
}

// Throws `InputError` for moves that follow a draw by repetition.
template <class G>
void require_in_play(const G& game, PlayedGame<G> played) {
  if (const std::string fault = cut_at_repetition(game, played); !fault.empty())
    throw InputError("move " + std::to_string(played.moves.size() + 1) + ": " + fault);
}

// Whether these moves from the start end the game, by its outcome or by a repetition.
template <class G>
bool ends_the_game(const G& game, const std::vector<MoveOf<G>>& moves) {
  return game.outcome(apply_all(game, game.start(), moves)) ||
         first_repetition(game, PlayedGame<G>{game.start(), moves});
}

// What the rules make of the moves. Seats have payoffs instead.
template <class G>
std::optional<GameResult> result_by_rules(const G& game, const PlayedGame<G>& played) {
  const PositionOf<G> last = apply_all(game, played.start, played.moves);
  const std::optional<Score> outcome = earlier_in(game, played).outcome(game, last);
  if (!outcome || hooks_of(game).seats) return std::nullopt;
  const Score lead = seat_to_move(game, last) == 0 ? *outcome : -*outcome;
  return has_margin(game) ? result_of_lead(lead) : GameResult{.sign = sign(lead)};
}

}  // namespace detail

/// What the game's file states, or else what the rules make of its moves. Nothing if it goes on,
/// or has seats.
template <CheckedGame G>
std::optional<GameResult> result_of(const G& game, const PlayedGame<G>& played) {
  const std::optional<GameResult> by_rules = detail::result_by_rules(game, played);
  if (!played.result) return by_rules;
  GameResult stated = *played.result;
  if (!detail::has_margin(game)) stated.lead.reset();
  if (!stated.lead && by_rules && by_rules->sign == stated.sign) stated.lead = by_rules->lead;
  return stated;
}

}  // namespace damier
