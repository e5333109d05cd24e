// Moves, positions and scores as text.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/detail/text.hpp>
#include <damier/core/errors.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace damier {
namespace detail {

template <class G>
consteval bool explain_notation() {
  static_assert(HasFormatMove<G>, "damier: this needs `std::string format_move(Move) const`");
  return HasFormatMove<G>;
}

// The names that begin with `text`; or else those that have its letters and digits in order, as
// `c3xe5xg7` has those of `c3-g7`.
inline std::vector<std::string> moves_like(std::string_view text,
                                           const std::vector<std::string>& names) {
  std::string wanted = lower_case(text);
  std::vector<std::string> found;
  for (const std::string& name : names) {
    if (!wanted.empty() && lower_case(name).starts_with(wanted)) found.push_back(name);
  }
  std::erase_if(wanted, [](char c) { return !is_letter(c) && !is_digit(c); });
  if (!found.empty() || wanted.size() < 2) return found;
  for (const std::string& name : names) {
    std::size_t matched = 0;
    for (const char c : name)
      matched += matched < wanted.size() && to_lower(c) == wanted[matched] ? 1 : 0;
    if (matched == wanted.size()) found.push_back(name);
  }
  return found;
}

// Names the place of a bad move in a list of them, and keeps the good ones before it.
template <class Move>
struct BadMoveList : InputError {
  BadMoveList(std::size_t number, const InputError& error, std::vector<Move> moves)
      : InputError("move " + std::to_string(number) + ": " + error.what()),
        moves_before(std::move(moves)) {}

  BadMoveList(const InputError& numbered, std::vector<Move> moves)
      : InputError(numbered), moves_before(std::move(moves)) {}

  std::vector<Move> moves_before;
};

// `0.125000`. What rounds to zero has no sign.
inline std::string format_value(double value, int decimals = 6) {
  const std::string text = format_fixed(value, decimals);
  return text.find_first_not_of("-0.") == std::string::npos ? format_fixed(0, decimals) : text;
}

// The same without the zeros at its end: `0.125`, or `12`.
inline std::string format_payoff(double value) {
  std::string text = format_value(value, 9);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

template <class G>
MoveOf<G> find_move(const G& game, const PositionOf<G>& position, std::string_view text) {
  if constexpr (HasParseMove<G>) {
    if (hooks_of(game).parse_move) return game.parse_move(position, text);
  }
  const auto moves = game.legal_moves(position);
  for (MoveOf<G> move : moves) {
    if (game.format_move(move) == text) return move;
  }
  for (MoveOf<G> move : moves) {
    if (lower_case(game.format_move(move)) == lower_case(text)) return move;
  }
  std::vector<std::string> names;
  for (MoveOf<G> move : moves) {
    if (is_possible(game, position, move)) names.emplace_back(game.format_move(move));
  }
  if (detail::is_chance(game, position)) throw IllegalMove(text, Refusal::impossible_roll, names);
  throw IllegalMove(text, Refusal::not_legal, moves_like(text, names));
}

}  // namespace detail

/// A game whose moves can be written and read.
template <class G>
concept NotatedGame = CheckedGame<G> && detail::explain_notation<G>();

/// Reads one move, in either letter case. Throws `InputError` unless it is legal.
template <NotatedGame G>
MoveOf<G> parse_move(const G& game, const PositionOf<G>& position, std::string_view text) {
  text = detail::trim(text);
  if (game.outcome(position)) throw IllegalMove(text, Refusal::game_over);
  MoveOf<G> move = detail::find_move(game, position, text);
  if (!detail::is_possible(game, position, move)) throw IllegalMove(text, Refusal::impossible_roll);
  return move;
}

namespace detail {

template <class G>
std::vector<MoveOf<G>> parse_each(const G& game, PositionOf<G> position,
                                  const std::vector<std::string_view>& words) {
  std::vector<MoveOf<G>> moves;
  for (const std::string_view word : words) {
    try {
      moves.push_back(damier::parse_move(game, position, word));
    } catch (const InputError& error) {
      throw BadMoveList(moves.size() + 1, error, moves);
    }
    position = game.apply(position, moves.back());
  }
  return moves;
}

template <class G, class Moves>
PositionOf<G> apply_all(const G& game, PositionOf<G> position, const Moves& moves) {
  for (MoveOf<G> move : moves) position = game.apply(position, move);
  return position;
}

}  // namespace detail

/// Reads the moves played from `position` on. Throws `InputError`, which names the bad one.
template <NotatedGame G>
std::vector<MoveOf<G>> parse_moves(const G& game, const PositionOf<G>& position,
                                   std::string_view text) {
  if constexpr (HasParseMoves<G>) {
    if (hooks_of(game).parse_moves) return game.parse_moves(position, text);
  }
  return detail::parse_each(game, position, detail::split_words(text));
}

/// Reads a position: the moves so far, or whatever else the game takes. Throws `InputError`.
template <NotatedGame G>
PositionOf<G> parse_position(const G& game, std::string_view text) {
  if constexpr (HasParsePosition<G>) {
    if (hooks_of(game).parse_position) return game.parse_position(text);
  }
  return detail::apply_all(game, game.start(), damier::parse_moves(game, game.start(), text));
}

/// The moves, with spaces between.
template <NotatedGame G>
std::string format_moves(const G& game, const std::vector<MoveOf<G>>& moves) {
  std::string text;
  for (MoveOf<G> move : moves) {
    if (!text.empty()) text += ' ';
    text += game.format_move(move);
  }
  return text;
}

/// `+12`, `win 7`, `loss 2` or `draw`. A win or loss that is not `exact` starts with `~`. The +1
/// and -1 of `solve_weak` are `win` and `loss`, except in a game with margins, where they stay
/// numbers.
template <CheckedGame G>
std::string format_score(const G& game, Score score, bool exact) {
  const char* const side = score > 0 ? "win" : "loss";
  if (detail::is_distance(game, score))
    return std::string(exact ? "" : "~") + side + " " + std::to_string(plies_to_end(score));
  if (!exact || detail::has_margin(game)) return detail::format_signed(score);
  return score == draw ? "draw" : side;
}

}  // namespace damier
