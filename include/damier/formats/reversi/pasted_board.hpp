// Reversi boards as people paste them: a line with any moves after it, or a drawing from GGS.
#pragma once

#include <damier/formats/reversi/draft.hpp>
#include <string>
#include <vector>

namespace damier::detail::reversi {

// Takes up to `count` squares, with any blanks between, off the front of `text`.
inline std::string take_squares(std::string_view& text, std::size_t count) {
  std::string squares;
  for (; squares.size() < count && !(text = trim(text)).empty(); text.remove_prefix(1)) {
    if (std::string_view("-.*XOxo").find(text[0]) == std::string_view::npos) break;
    squares += text[0];
  }
  return squares;
}

// The squares of a line such as `| 4 - - - O * - - - 4`. Empty for any other.
inline std::string drawn_row(std::string_view line) {
  line = trim(line.substr(line.starts_with('|') ? 1 : 0));
  const char label = !line.empty() && is_digit(line[0]) ? line[0] : '\0';
  line.remove_prefix(label == '\0' ? 0 : 1);
  const std::string squares = take_squares(line, 8);
  line = trim(line);
  return squares.size() == 8 && (line.empty() || line[0] == label) ? squares : "";
}

inline bool is_board_line(std::string_view line) { return take_squares(line, 40).size() == 40; }

inline bool has_board(std::string_view text) {
  int rows = 0;
  for (const NumberedLine& line : lines_of(text)) {
    rows += drawn_row(line.text).empty() ? 0 : 1;
    if (rows == 8 || is_board_line(line.text)) return true;
  }
  return text.find("[8 ") != std::string_view::npos;
}

// `* to move`, or the side's letter alone.
inline std::optional<Player> mover_in(std::string_view line) {
  const std::string lower = lower_case(line);
  const auto words = split_words(lower, "|]");
  if (words.size() == 1 && words[0].size() == 1) return read_colour(words[0][0]);
  const auto before = split_words(std::string_view(lower).substr(0, lower.find(" to move")), "|");
  if (before.empty() || lower.find(" to move") == std::string::npos) return std::nullopt;
  return read_colour(before.back()[0]);
}

// A board and moves, Edax's `board;moves`, or moves alone. Without a side, black is to move.
template <class G>
StoredGame<G> read_game_line(const NumberedLine& line) {
  StoredGame<G> stored{.line = line.number, .played = {.start = Reversi::start()}};
  try {
    std::string_view moves = line.text.substr(0, line.text.find_first_of(";%#"));
    if (is_board_line(line.text)) {
      const std::string_view remark = trim(line.text.substr(moves.size()));
      std::string_view rest = moves;
      const std::string squares = take_squares(rest, 64);
      const auto words = split_words(moves.substr(0, moves.size() - rest.size()));
      const bool sideless = squares.size() == 64 && words.back().size() > 1 &&
                            (trim(rest).empty() || starts_with_move(split_words(rest).front()));
      stored.played.start = sideless ? Reversi::parse_position(squares + " X") : take_board(moves);
      moves = trim(sideless ? rest : moves);
      // After a semicolon, OBF gives the moves' scores.
      if (moves.empty() && remark.starts_with(';') && remark.find(':') == std::string_view::npos)
        moves = trim(remark.substr(1, remark.find(';', 1) - 1));
      if (std::ranges::none_of(split_words(moves), starts_with_move)) moves = {};
    }
    stored.played.moves = Reversi::parse_moves(stored.played.start, without_numbering(moves));
    if (const auto words = split_words(moves); !stored.played.moves.empty())
      stored.played.result = parse_result(words.back());
    stored.played.start_text = start_text_of(stored.played.start);
  } catch (const InputError& error) {
    stored.refusal = error.what();
  }
  return stored;
}

template <class G>
void read_boards(std::string_view text, const std::function<void(const StoredGame<G>&)>& visit) {
  struct Drawing {
    std::size_t line;
    std::string squares{};
    std::optional<Player> mover{};
  };
  std::vector<Drawing> drawings;
  const std::vector<NumberedLine> lines = lines_of(text);
  for (const NumberedLine& line : lines) {
    if (const std::string row = drawn_row(line.text); !row.empty()) {
      if (drawings.empty() || drawings.back().squares.size() == 64)
        drawings.push_back({line.number});
      drawings.back().squares += row;
    }
    if (!drawings.empty() && !drawings.back().mover) drawings.back().mover = mover_in(line.text);
  }
  if (text.find("[8 ") != std::string_view::npos) {
    std::size_t line = 1;
    for (std::size_t open = 0; (open = text.find("[8 ")) != std::string_view::npos;) {
      line += static_cast<std::size_t>(std::ranges::count(text.substr(0, open), '\n'));
      text.remove_prefix(open + 3);
      visit(read_game_line<G>({line, text.substr(0, text.find_first_of("[]"))}));
    }
    return;
  }
  for (const Drawing& drawing : drawings) {
    const std::string board = drawing.squares + (drawing.mover == Player::second ? " O" : " X");
    visit(drawing.squares.size() == 64
              ? read_game_line<G>({drawing.line, board})
              : StoredGame<G>{.line = drawing.line, .refusal = "the board lacks some of its rows"});
  }
  for (const NumberedLine& line : lines) {
    if (drawings.empty()) visit(read_game_line<G>(line));
  }
}

}  // namespace damier::detail::reversi
