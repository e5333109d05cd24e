// Reversi's moves and positions as text.
#pragma once

#include <algorithm>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/notation.hpp>
#include <damier/games/reversi/rules.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace damier {
namespace detail::reversi {

inline bool is_pass(std::string_view text) {
  const std::string word = lower_case(text);
  return word == "pass" || word == "pa" || word == "ps" || word == "--";
}

inline int read_square(std::string_view text) {
  auto words = split_words(text, ",;()");
  if (words.size() == 1 && words[0].size() > 1) words = {words[0].substr(0, 1), words[0].substr(1)};
  if (words.size() != 2) throw IllegalMove(text, Refusal::unreadable);
  const bool lettered = words[0].size() == 1 && is_letter(words[0][0]);
  const auto row = parse_integer(words[lettered ? 1 : 0]);
  const auto column = lettered ? to_lower(words[0][0]) - 'a' + 1 : parse_integer(words[1]);
  if (!row || !column) throw IllegalMove(text, Refusal::unreadable);
  if (*row < 1 || *row > 8 || *column < 1 || *column > 8)
    throw IllegalMove(text, Refusal::off_board);
  return 8 * (*row - 1) + *column - 1;
}

inline std::optional<Player> read_colour(char letter) {
  const char c = to_lower(letter);
  if (c == 'x' || c == '*' || c == 'b') return Player::first;
  if (c == 'o' || c == 'w') return Player::second;
  return std::nullopt;
}

inline bool starts_with_move(std::string_view word) {
  const std::size_t square = is_pass(word.substr(0, 4)) ? 4 : 2;
  if (word.size() > square && is_pass(word.substr(0, square))) word.remove_prefix(square);
  return is_pass(word) || (word.size() > 1 && is_letter(word[0]) && is_digit(word[1]));
}

// Takes 64 squares and the side to move, with any blanks between, off the front of `text`.
inline Reversi::Position take_board(std::string_view& text) {
  std::string letters;
  for (const std::string_view word : split_words(text, ",")) {
    if (letters.size() >= 65) break;
    const std::size_t wanted = 65 - letters.size();
    const std::string_view taken = starts_with_move(word.substr(std::min(wanted, word.size())))
                                       ? word.substr(0, wanted)
                                       : word;
    letters += taken;
    text.remove_prefix(static_cast<std::size_t>(taken.data() - text.data()) + taken.size());
  }
  std::array<Bitboard, 2> discs{};
  for (std::size_t square = 0; square < 64 && square < letters.size(); ++square) {
    const char letter = letters[square];
    if (const auto colour = read_colour(letter)) {
      discs[static_cast<std::size_t>(*colour)] |= Bitboard{1} << square;
    } else if (letter != '-' && letter != '.') {
      throw InputError("square " + std::to_string(square + 1) + " of the board is " +
                       in_quotes({&letter, 1}) + ", not X, O or -");
    }
  }
  if (letters.size() != 65) {
    throw InputError("a board is 64 squares and the side to move, 65 characters, but this has " +
                     std::to_string(letters.size()));
  }
  if (const auto rest = split_words(text, ",");
      !rest.empty() && rest[0].size() == 1 && read_colour(rest[0][0]))
    throw InputError("a board is 64 squares and the side to move, 65 characters, but this has 66");
  const auto mover = read_colour(letters.back());
  if (!mover)
    throw InputError("the side to move is " + in_quotes(letters.substr(64)) + ", not X or O");
  return {discs[0], discs[1], *mover};
}

// A board starts with a square, where a transcript starts with a letter and a digit.
inline bool is_board(std::string_view text) {
  text = trim(text);
  if (text.empty() || (text.size() > 1 && is_digit(text[1]))) return false;
  return text[0] == '-' || text[0] == '.' || read_colour(text[0]);
}

// The position as an OBF line.
inline std::string format_board(const Reversi::Position& position) {
  std::string text;
  for (int square = 0; square < 64; ++square)
    text += to_upper(Reversi::piece_at(position, {square / 8, square % 8}));
  std::ranges::replace(text, '.', '-');
  return text + (Reversi::to_move(position) == Player::first ? " X" : " O");
}

// `3 4`, as the line protocol has it.
inline std::string format_row_column(Reversi::Move move) {
  return std::to_string(move / 8 + 1) + " " + std::to_string(move % 8 + 1);
}

inline bool must_pass(const Reversi::Position& position) {
  return contains(Reversi::legal_moves(position), Reversi::pass);
}

}  // namespace detail::reversi

inline std::string Reversi::format_move(Move move) {
  if (move == pass) return "pass";
  return {static_cast<char>('a' + move % 8), static_cast<char>('1' + move / 8)};
}

inline std::string Reversi::format_position(const Position& position) {
  const std::string squares = detail::reversi::format_board(position);
  std::string text = "  a b c d e f g h\n";
  for (std::size_t square = 0; square < 64; ++square) {
    if (square % 8 == 0) text += static_cast<char>('1' + square / 8);
    text += {' ', squares[square]};
    if (square % 8 == 7) text += '\n';
  }
  return text;
}

inline Reversi::Move Reversi::parse_move(const Position& position, std::string_view text) {
  if (outcome(position)) throw IllegalMove(text, Refusal::game_over);
  if (detail::reversi::is_pass(text)) {
    if (position.moves_ != 0) throw IllegalMove(text, Refusal::cannot_pass);
    return pass;
  }
  const Move move = detail::reversi::read_square(text);
  const Squares square = detail::reversi::bit(move);
  if (((position.own_ | position.other_) & square) != 0) throw IllegalMove(text, Refusal::taken);
  if ((position.moves_ & square) == 0) throw IllegalMove(text, Refusal::flips_nothing);
  return move;
}

inline std::vector<Reversi::Move> Reversi::parse_moves(Position position, std::string_view text) {
  std::vector<Move> moves;
  const auto play = [&](Move move) {
    moves.push_back(move);
    position = apply(position, move);
  };
  std::size_t written = 0;
  for (std::string_view word : detail::split_words(text, ",")) {
    while (!word.empty()) {
      const std::string_view move =
          word.substr(0, detail::lower_case(word.substr(0, 4)) == "pass" ? 4 : 2);
      word.remove_prefix(move.size());
      ++written;
      if (detail::reversi::must_pass(position) && !detail::reversi::is_pass(move)) play(pass);
      try {
        play(parse_move(position, move));
      } catch (const InputError& error) {
        throw detail::BadMoveList(written, error, moves);
      }
    }
  }
  return moves;
}

inline Reversi::Position Reversi::parse_position(std::string_view text) {
  text = text.substr(0, text.find_first_of(";%#"));
  Position position = start();
  if (detail::reversi::is_board(text)) {
    position = detail::reversi::take_board(text);
    // A score or a remark may follow a board.
    if (std::ranges::none_of(detail::split_words(text, ","), detail::reversi::starts_with_move))
      return position;
  }
  return detail::apply_all(Reversi{}, position, parse_moves(position, text));
}

}  // namespace damier
