// 2048: slide the tiles, and equal ones merge. A puzzle, so one seat, whose payoff is the score.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <damier/core/hooks.hpp>
#include <string>
#include <vector>

struct Game2048 {
  using Line = std::array<std::uint8_t, 4>;  // Each tile's power of two, or 0 for an empty cell.
  struct Position {
    std::array<Line, 4> tiles;
    int score;
    int drops;  // The new tiles that are still to come before the next slide.
  };
  // A direction; or `dropped`, plus twice a cell's number, plus 1 for a 4 in place of a 2.
  using Move = std::size_t;
  static constexpr Move left = 0, right = 1, up = 2, down = 3, dropped = 4;

  std::size_t height = 4;
  std::size_t width = 4;

  static Position start() { return {{}, 0, 2}; }
  static int to_move(const Position& /*p*/) { return 0; }
  static bool is_chance(const Position& p) { return p.drops > 0; }
  double probability(const Position& p, Move move) const {
    return (move % 2 == 0 ? 0.9 : 0.1) / empty_cells(p);
  }

  damier::MoveList<Move, 32> legal_moves(const Position& p) const {
    damier::MoveList<Move, 32> moves;
    for (Move direction = left; direction <= down && !is_chance(p); ++direction) {
      if (slide(p, direction).tiles != p.tiles) moves.push_back(direction);
    }
    for (std::size_t cell = 0; cell < 4 * height && is_chance(p); ++cell) {
      if (cell % 4 >= width || p.tiles[cell / 4][cell % 4] != 0) continue;
      moves.push_back(dropped + 2 * cell);
      moves.push_back(dropped + 2 * cell + 1);
    }
    return moves;
  }

  Position apply(Position p, Move move) const {
    if (move < dropped) return slide(p, move);
    const std::size_t cell = (move - dropped) / 2;
    p.tiles[cell / 4][cell % 4] = move % 2 == 0 ? 1 : 2;
    --p.drops;
    return p;
  }

  std::optional<std::array<double, 1>> outcome(const Position& p) const {
    if (is_chance(p) || empty_cells(p) > 0 || !legal_moves(p).empty()) return std::nullopt;
    return std::array{static_cast<double>(p.score)};
  }

  // The score so far, and a guess at what is to come. That is more with empty cells and with equal
  // neighbours, and less where a line rises and falls, since large tiles then keep small ones
  // apart.
  std::array<double, 1> evaluate(const Position& p) const {
    int promise = 0;
    for (std::size_t row = 0; row < height; ++row) promise += promise_of(p.tiles[row], width);
    for (std::size_t column = 0; column < width; ++column)
      promise += promise_of(column_of(p, column), height);
    return {p.score +
            static_cast<double>(std::max(500 * static_cast<int>(height * width) + promise, 0))};
  }

  // To learn from: each row, column and square of four tiles. Mirror images have the same feature.
  static constexpr damier::Learning learning{.width = 16};
  static int feature_count() { return 5 << 16; }
  static damier::MoveList<int, 17> features(const Position& p) {
    damier::MoveList<int, 17> features;
    const auto add = [&](std::size_t kind, const Line& tiles) {
      auto feature = static_cast<int>(kind);
      for (const std::uint8_t power : tiles) feature = 16 * feature + std::min<int>(power, 15);
      features.push_back(feature);
    };
    for (std::size_t line = 0; line < 4; ++line) {
      for (Line tiles : {p.tiles[line], column_of(p, line)}) {
        if (tiles[0] < tiles[3]) std::ranges::reverse(tiles);
        add(line % 3 == 0 ? 0 : 1, tiles);
      }
    }
    // A square is read from the outside in.
    constexpr std::array<std::size_t, 3> outer{0, 1, 3};
    constexpr std::array<std::size_t, 3> inner{1, 2, 2};
    for (std::size_t square = 0; square < 9; ++square) {
      const std::size_t row = square / 3;
      const std::size_t column = square % 3;
      Line tiles{p.tiles[outer[row]][outer[column]], p.tiles[outer[row]][inner[column]],
                 p.tiles[inner[row]][outer[column]], p.tiles[inner[row]][inner[column]]};
      if (row % 2 == column % 2 ? tiles[1] < tiles[2] : row == 1) std::swap(tiles[1], tiles[2]);
      add(2 + row % 2 + column % 2, tiles);
    }
    return features;
  }

  static damier::Key128 key(const Position& p) {
    const auto words = std::bit_cast<damier::Key128>(p.tiles);
    return damier::hash_fields(words[0], words[1], 4 * p.score + p.drops);
  }

  static std::string format_move(Move move) {
    if (move < dropped) return std::array{"left", "right", "up", "down"}[move];
    const std::size_t cell = (move - dropped) / 2;
    return {static_cast<char>('a' + cell % 4), static_cast<char>('1' + cell / 4), '=',
            move % 2 == 0 ? '2' : '4'};
  }

  std::string format_position(const Position& p) const {
    std::string text;
    for (std::size_t row = 0; row < height; ++row) {
      for (std::size_t column = 0; column < width; ++column) {
        const int power = p.tiles[row][column];
        const std::string tile = power == 0 ? "." : std::to_string(1 << power);
        text.append(7 - tile.size(), ' ').append(tile);
      }
      text += '\n';
    }
    return text + "score " + std::to_string(p.score);
  }

  damier::PageTiles page_tiles(const Position& p) const {
    damier::PageTiles tiles(height);
    for (std::size_t row = 0; row < height; ++row) {
      for (std::size_t column = 0; column < width; ++column) {
        const int power = p.tiles[row][column];
        tiles[row].push_back(
            {.label = power == 0 ? "" : std::to_string(1 << power), .shade = power});
      }
    }
    return tiles;
  }
  static std::vector<damier::PageCounter> page_counters(const Position& p) {
    return {{"score", p.score}};
  }

  int empty_cells(const Position& p) const {
    int empty = static_cast<int>(height * width);
    for (const Line& row : p.tiles) {
      for (const std::uint8_t power : row) empty -= power != 0 ? 1 : 0;
    }
    return empty;
  }

  static Line column_of(const Position& p, std::size_t column) {
    return {p.tiles[0][column], p.tiles[1][column], p.tiles[2][column], p.tiles[3][column]};
  }

  Position slide(const Position& p, Move direction) const {
    Position next{{}, p.score, 1};
    const bool across = direction <= right;
    const std::size_t length = across ? width : height;
    for (std::size_t line = 0; line < (across ? height : width); ++line) {
      const auto cell = [&](auto& tiles, std::size_t step) -> auto& {
        const std::size_t along = direction % 2 == 0 ? step : length - 1 - step;
        return across ? tiles[line][along] : tiles[along][line];
      };
      std::size_t filled = 0;
      std::uint8_t last = 0;  // The tile before, unless it has merged already.
      for (std::size_t step = 0; step < length; ++step) {
        const std::uint8_t power = cell(p.tiles, step);
        if (power == 0) continue;
        if (power == last) {
          next.score += 1 << ++cell(next.tiles, filled - 1);
          last = 0;
        } else {
          cell(next.tiles, filled++) = last = power;
        }
      }
    }
    return next;
  }

  static int promise_of(const Line& line, std::size_t length) {
    int promise = line[0] == 0 ? 30 : 0;
    int rises = 0;
    int falls = 0;
    for (std::size_t step = 1; step < length; ++step) {
      const int one = line[step - 1];
      const int next = line[step];
      if (next == 0 || next == one) promise += next == 0 ? 30 : 40;
      const int change = next * next * next - one * one * one;
      rises += std::max(change, 0);
      falls += std::max(-change, 0);
    }
    return promise - std::min(rises, falls);
  }
};
