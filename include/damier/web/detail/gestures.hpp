// What to click for each move, and why some other click is refused.
#pragma once

#include <damier/console/detail/messages.hpp>
#include <damier/core/detail/json.hpp>
#include <damier/web/detail/board.hpp>

namespace damier::detail::web {

// For each step, the cell that a piece leaves, or -1, and the one that it goes to.
using Way = std::vector<int>;

// It leaves the board as it is and hands over the turn, for want of any other move.
inline bool is_pass(const Board& board, const AnyPosition& position, const AnyMove& move) {
  const AnyGame& game = board.game();
  if (lower_case(game.format_move(move)) == "pass") return true;
  return board.size() > 0 && game.legal_moves(position).size() == 1 &&
         game.seat_to_move(game.apply(position, move)) != game.seat_to_move(position) &&
         board.change(position, move).reached.empty();
}

inline bool is_direction(const std::string& name) {
  return contains(split_words("left right up down"), lower_case(name));
}

// The steps of a name such as `c3xe5xg7`, if that starts at one of the mover's pieces.
inline Way way_in_name(const Board& board, const Tiles& before, int mover,
                       const std::string& name) {
  if (board.labels() != Labels::from_top && board.labels() != Labels::from_bottom) return {};
  std::vector<int> cells;
  for (std::size_t at = 1; at < name.size() && board.columns() <= 26; ++at) {
    if (!is_digit(name[at]) || !is_letter(name[at - 1])) continue;
    const std::string digits = name.substr(at, name.find_first_not_of("0123456789", at) - at);
    const Cell cell{parse_integer(digits).value_or(0) - 1, to_lower(name[at - 1]) - 'a'};
    if (cell.row >= 0 && cell.row < board.rows() && cell.column < board.columns())
      cells.push_back(board.number_of(board.as_named(cell)));
  }
  if (cells.empty() || pieces_of_seat(before[static_cast<std::size_t>(cells[0])], mover) == 0)
    return {};
  Way way;
  for (std::size_t step = 1; step < cells.size(); ++step)
    way.insert(way.end(), {cells[step - 1], cells[step]});
  return way;
}

// Of several pieces that leave, the furthest is the one that moves: it jumps the others.
inline std::vector<Way> ways_by_change(const Board& board, const Change& change) {
  std::vector<Way> ways;
  for (const int target : change.reached) {
    const auto distance = [&, to = board.cell_at(target)](int number) {
      const Cell from = board.cell_at(number);
      return std::abs(from.row - to.row) + std::abs(from.column - to.column);
    };
    const bool moves_a_piece = !change.left.empty() && !contains(change.left, target);
    ways.push_back({moves_a_piece ? std::ranges::max(change.left, {}, distance) : -1, target});
  }
  return ways;
}

// A move without a way gets a button.
inline std::vector<Json> gestures(const Board& board, const AnyPosition& position) {
  const AnyGame& game = board.game();
  const Tiles before = board.tiles(position);
  const int mover = game.seat_to_move(position);
  const bool rolls = game.is_chance(position);
  const bool has_own = board.hooks().ways != nullptr && !rolls;
  const auto own = has_own ? board.hooks().ways(game, position) : std::vector<PageWay<AnyMove>>{};
  std::vector<Json> all;
  for (const AnyMove& move : game.legal_moves(position)) {
    if (!is_possible(game, position, move)) continue;
    const std::string name = game.format_move(move);
    const Change change(before, board.tiles(game.apply(position, move)), mover);
    std::vector<Way> ways;
    for (const PageWay<AnyMove>& way : own) {
      if (way.move != move) continue;
      ways.emplace_back();
      for (const Cell cell : way.cells) ways.back().push_back(board.number_of(cell));
    }
    if (!has_own && !rolls && !is_direction(name)) {
      const Way named = way_in_name(board, before, mover, name);
      ways = named.empty() ? ways_by_change(board, change) : std::vector<Way>(1, named);
    }
    all.push_back(
        Json::object({{"name", name},
                      {"ways", ways},
                      {"takes", change.takes},
                      {"passes", !rolls && ways.empty() && is_pass(board, position, move)}}));
  }
  return all;
}

// What the game's `parse_move` says against a cell, if that is more than "not a legal move".
inline std::string refusal_at(const Board& board, const AnyPosition& position, int number,
                              Language language) {
  if (!board.game().hooks().parse_move || board.labels() == Labels::none) return "";
  const std::string name = board.labels() == Labels::columns
                               ? std::to_string(board.cell_at(number).column + 1)
                               : board.name_of(number);
  try {
    damier::parse_move(board.game(), position, name);
    return "";
  } catch (const InputError& error) {
    const auto* illegal = dynamic_cast<const IllegalMove*>(&error);
    const bool vague = illegal != nullptr && (illegal->reason() == Refusal::unreadable ||
                                              illegal->reason() == Refusal::not_legal);
    return vague ? "" : explain_refusal(language, name, error);
  }
}

}  // namespace damier::detail::web
