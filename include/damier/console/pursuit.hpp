// Pursuit at the console: one key is one step.
#pragma once

#include <algorithm>
#include <damier/console/detail/dialogue.hpp>
#include <damier/console/options.hpp>
#include <damier/core/detail/defaults.hpp>
#include <damier/games/pursuit.hpp>
#include <string>
#include <vector>

namespace damier {
namespace detail::pursuit {

using Matrix = std::vector<std::vector<char>>;

// With `escapes`, it first clears the screen and resets the colour.
inline std::string draw_matrix(const Matrix& matrix, bool escapes) {
  std::string text = escapes ? std::string(clear_screen) + "\x1b[0m" : "";
  for (const std::vector<char>& row : matrix) {
    for (const char token : row) {
      const bool player = token == 'X' || token == 'O';
      text += '|' + paint({&token, 1}, style_of(token == 'X' ? Player::first : Player::second),
                          escapes && player);
    }
    text += "|\n";
  }
  return text;
}

class KeyMap {
 public:
  explicit KeyMap(std::string_view text) {
    const auto fail = [&](const std::string& why) {
      throw InputError("the keys " + in_quotes(text) + ", column " +
                       std::to_string(keys_.size() + 1) + ": " + why);
    };
    for (std::string_view rest = text; !rest.empty();) {
      const std::string key = upper_case(rest.substr(0, character_length(rest)));
      if (key.empty() || is_blank(key[0]) || is_control(key[0]) || key == ">" || key == "?")
        fail("a blank, > or ? cannot be a key");
      if (contains(keys_, key)) fail(in_quotes(key) + " is repeated");
      if (keys_.size() == steps.size()) fail("too many: eight keys are needed");
      keys_.push_back(key);
      rest.remove_prefix(key.size());
    }
    if (keys_.size() < steps.size()) fail("too few: eight keys are needed");
  }

  Cell step_of(std::string_view key) const {
    if (const auto arrow = std::ranges::find(arrow_keys, key) - arrow_keys.begin(); arrow < 8)
      return steps[static_cast<std::size_t>(arrow)];
    const auto found = std::ranges::find(keys_, upper_case(key));
    if (found == keys_.end()) throw IllegalMove(key, Refusal::unreadable);
    return steps[static_cast<std::size_t>(found - keys_.begin())];
  }

  const std::string& key_of(Cell step) const {
    return keys_[static_cast<std::size_t>(std::ranges::find(steps, step) - steps.begin())];
  }

  std::string draw() const {
    return keys_[0] + ' ' + keys_[1] + ' ' + keys_[2] + '\n' + keys_[3] + "   " + keys_[4] + '\n' +
           keys_[5] + ' ' + keys_[6] + ' ' + keys_[7] + '\n';
  }

 private:
  static constexpr std::array<Cell, 8> steps{
      {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}};

  std::vector<std::string> keys_;
};

inline Matrix matrix_of(const Pursuit& game, const Pursuit::Position& position) {
  Matrix matrix;
  for (int row = 0; row < game.maze().rows(); ++row) {
    std::vector<char>& tokens = matrix.emplace_back();
    for (int column = 0; column < game.maze().columns(); ++column)
      tokens.push_back(game.letter_at(position, {row, column}));
    std::ranges::replace(tokens, '.', ' ');
  }
  return matrix;
}

template <class G>
ConsoleView<G> view_of(const Pursuit& game, const ConsoleOptions& options, std::string_view keys) {
  using Position = Pursuit::Position;
  const KeyMap map(keys);
  const std::string clock = messages::moves_left.in(options.language);
  ConsoleView<G> view{.sides = {"X", "O"}, .by_keys = true};
  view.help = messages::pursuit_help.in(options.language) + map.draw();
  view.draw = [=, colour = options.colour](const Position& position, auto) {
    return draw_matrix(matrix_of(game, position), colour) + '\n' + map.draw() + clock +
           std::to_string(position.clock);
  };
  view.write = [=](const Position& position, int move) {
    const Cell from = game.cell_of(position.own);
    return map.key_of({game.cell_of(move).row - from.row, game.cell_of(move).column - from.column});
  };
  view.read = [=](const Position& position, std::string_view key) {
    const Cell from = game.cell_of(position.own);
    const Cell to{from.row + map.step_of(key).row, from.column + map.step_of(key).column};
    if (!game.maze().is_free(to))
      throw IllegalMove(key, game.maze().contains(to) ? Refusal::wall : Refusal::off_board);
    return game.move_at(to);
  };
  return view;
}

}  // namespace detail::pursuit

/// The view for `play_console`. `keys` are for up-left, up, up-right, left, right, down-left, down
/// and down-right. Throws `InputError` unless they are eight different characters.
inline ConsoleView<Pursuit> console_view(const Pursuit& game, const ConsoleOptions& options,
                                         std::string_view keys = "AZEQDWXC") {
  return detail::pursuit::view_of<Pursuit>(game, options, keys);
}

/// The same for `Trainable<Pursuit>`.
template <class G>
  requires std::same_as<typename G::UntrainedGame, Pursuit>
ConsoleView<G> console_view(const G& game, const ConsoleOptions& options,
                            std::string_view keys = "AZEQDWXC") {
  return detail::pursuit::view_of<G>(game, options, keys);
}

}  // namespace damier
