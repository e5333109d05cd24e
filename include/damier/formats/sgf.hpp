// The Smart Game Format, whatever the game: each tree's main line, as a list of properties.
#pragma once

#include <damier/core/detail/grid_text.hpp>
#include <damier/play/game_file.hpp>
#include <functional>
#include <string>
#include <vector>

namespace damier::detail {

// What may follow `B+` or `W+` in place of a margin. Only the first letter counts.
inline constexpr std::array<std::pair<char, GameResult::Cause>, 3> sgf_causes{
    {{'R', GameResult::Cause::resignation},
     {'T', GameResult::Cause::time},
     {'F', GameResult::Cause::forfeit}}};

struct SgfGame {
  struct Property {
    std::string name;
    std::string value;  // A list is one property for each value.

    std::optional<Player> mover() const {
      if (name != "B" && name != "W") return std::nullopt;
      return name == "B" ? Player::first : Player::second;
    }
    bool sets_up() const { return name == "AB" || name == "AW" || name == "AE"; }
  };

  std::size_t line = 0;
  std::vector<Property> properties{};
  bool whole = false;

  std::string raw(std::string_view name) const {
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? "" : std::string(trim(found->value));
  }

  // The format's default is Latin-1.
  std::string text(std::string_view name) const {
    return lower_case(raw("CA")).starts_with("utf") ? raw(name) : from_latin_1(raw(name));
  }

  std::array<std::string, 2> players() const { return {text("PB"), text("PW")}; }

  // `B+12`, `W+R`, `0` or `Draw`. Without that, a move named `resign` tells.
  std::optional<GameResult> result() const {
    const std::string stated = upper_case(raw("RE"));
    if (stated == "0" || stated == "DRAW" || stated == "JIGO") return GameResult{};
    if (stated == "B" || stated == "W" || stated.starts_with("B+") || stated.starts_with("W+")) {
      GameResult result{.sign = stated[0] == 'B' ? 1 : -1};
      const std::string how(trim(stated.substr(std::min<std::size_t>(2, stated.size()))));
      if (const auto lead = parse_decimal(how)) result.lead = result.sign * *lead;
      for (const auto& [letter, cause] : sgf_causes) {
        if (how.starts_with(letter)) result.cause = cause;
      }
      return result;
    }
    for (const Property& property : properties) {
      if (!property.mover() || lower_case(trim(property.value)) != "resign") continue;
      return GameResult{.sign = property.mover() == Player::first ? -1 : 1,
                        .cause = GameResult::Cause::resignation};
    }
    return parse_result(stated);
  }

  // Black, unless the file says otherwise, or white has the first move.
  Player first_mover() const {
    for (const Property& property : properties) {
      if (const auto mover = property.mover()) return *mover;
      if (property.name != "PL") continue;
      const std::string side = lower_case(trim(property.value));
      return side == "w" || side == "2" ? Player::second : Player::first;
    }
    return Player::first;
  }
};

// GGF has the same brackets, but names its game in words, and has a board.
inline bool is_sgf(std::string_view text) {
  std::size_t open = text.find('(');
  while (open < text.size() && !trim(text.substr(open + 1, 20)).starts_with(';'))
    open = text.find('(', open + 1);
  if (open >= text.size()) return false;
  const std::size_t game = text.find("GM[");
  if (game == std::string_view::npos) return text.find("BO[") == std::string_view::npos;
  return game + 3 < text.size() && is_digit(text[game + 3]);
}

class SgfReader {
 public:
  SgfReader(std::string_view text, const std::function<void(const SgfGame&)>& visit)
      : rest_(text), visit_(visit) {}

  void run() {
    while (!rest_.empty()) {
      if (starts_tree()) close_tree();
      const char c = take();
      if (depth_ == 0) {
        if (c == '(' && trim(rest_.substr(0, 20)).starts_with(';')) open_tree();
      } else if (c == '[') {
        read_value();
      } else if (is_letter(c) || is_digit(c)) {
        if (std::exchange(name_used_, false)) name_.clear();
        name_ += c;
      } else if (c == '(' || c == ')') {
        branch(c == '(');
      } else {
        name_used_ = true;
      }
    }
    close_tree();
  }

 private:
  char take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    line_ += c == '\n' ? 1 : 0;
    return c;
  }

  // A tree that was cut short must not swallow the next.
  bool starts_tree() const { return rest_.starts_with("(;FF[") || rest_.starts_with("(;GM["); }

  void close_tree() {
    if (std::exchange(depth_, 0) > 0) visit_(game_);
  }

  void open_tree() {
    game_ = {.line = line_};
    depth_ = 1;
    name_.clear();
  }

  // The main line takes the first branch each time, and so ends at the first closing bracket.
  void branch(bool opens) {
    name_used_ = true;
    game_.whole = game_.whole || !opens;
    if (depth_ == 1 && !opens) {
      close_tree();
    } else {
      depth_ += opens ? 1 : -1;
    }
  }

  void read_value() {
    std::string value;
    while (!rest_.empty() && !starts_tree()) {
      char c = take();
      if (c == ']') break;
      const bool escaped = c == '\\' && !rest_.empty();
      if (escaped) c = take();
      if (!escaped || c != '\n') value += is_blank(c) ? ' ' : c;
    }
    name_used_ = true;
    // Old files spell names out, and only the capitals count.
    std::string name = name_.substr(0, 32);
    std::erase_if(name, [](char c) { return c != to_upper(c); });
    if (!game_.whole)
      game_.properties.push_back({name.empty() ? upper_case(name_.substr(0, 32)) : name, value});
  }

  std::string_view rest_;
  const std::function<void(const SgfGame&)>& visit_;
  std::size_t line_ = 1;
  int depth_ = 0;
  std::string name_;
  bool name_used_ = false;  // A letter now starts another.
  SgfGame game_;
};

// `fe`, from `aa` at the top left; or `f5`, as some writers have it.
inline Cell read_sgf_point(std::string_view text, int rows, int columns) {
  text = trim(text);
  if (text.size() != 2 || !is_letter(text[0]) || !is_letter(text[1]))
    return parse_cell(text, rows, columns);
  // Capitals follow `z`, on a board that needs them.
  const auto number = [](char c, int count) {
    return count > 26 && c < 'a' ? c - 'A' + 26 : to_lower(c) - 'a';
  };
  const Cell cell{number(text[1], rows), number(text[0], columns)};
  if (cell.row >= rows || cell.column >= columns) throw IllegalMove(text, Refusal::off_board);
  return cell;
}

inline std::string format_sgf_point(Cell cell) {
  const auto letter = [](int n) { return static_cast<char>(n < 26 ? 'a' + n : 'A' + n - 26); };
  return {letter(cell.column), letter(cell.row)};
}

// Changes a grid of `pieces_of` by `AB`, `AW` and `AE`. Returns whether there were any.
inline bool set_up_from_sgf(const SgfGame& game, std::vector<std::string>& pieces) {
  const auto rows = static_cast<int>(pieces.size());
  const auto columns = static_cast<int>(pieces[0].size());
  bool moved = false;
  bool any = false;
  for (const SgfGame::Property& property : game.properties) {
    moved = moved || property.mover();
    const auto corners = split_words(property.value, ":");
    if (!property.sets_up() || corners.empty()) continue;
    if (moved) throw InputError("pieces are set up in the midst of the game");
    any = true;
    const Cell from = read_sgf_point(corners.front(), rows, columns);
    const Cell to = read_sgf_point(corners.back(), rows, columns);
    for (int row = from.row; row <= to.row; ++row) {
      for (int column = from.column; column <= to.column; ++column) {
        pieces[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)] =
            "Xo."[std::string_view("BWE").find(property.name[1])];
      }
    }
  }
  return any;
}

inline std::string sgf_property(std::string_view name, std::string_view value) {
  if (value.empty()) return "";
  std::string text = std::string(name) + '[';
  // Even the bracket that opens a tree, which a reader could take for the next game.
  for (const char c : printable(value))
    text.append(c == ']' || c == '\\' || c == ';' ? "\\" : "") += c;
  return text + ']';
}

inline std::string format_sgf_result(const GameResult& result) {
  if (result.sign == 0) return "0";
  std::string text = result.sign > 0 ? "B+" : "W+";
  for (const auto& [letter, cause] : sgf_causes) {
    if (cause == result.cause) return text + letter;
  }
  if (result.lead && *result.lead != 0) text.append(format_lead(*result.lead), 1);
  return text;
}

// `root` is the game's own properties. A move without a cell, which is a pass, is left out.
template <class G, class CellOf>
std::string format_sgf(const G& game, const StoredGame<G>& stored, const std::string& root,
                       CellOf cell_of) {
  const PlayedGame<G>& played = stored.played;
  const auto colour = [&](const PositionOf<G>& position) {
    return game.to_move(position) == Player::first ? "B" : "W";
  };
  std::string text = "(;FF[4]" + root + "CA[UTF-8]" + sgf_property("PB", stored.players[0]) +
                     sgf_property("PW", stored.players[1]) + sgf_property("EV", stored.event) +
                     sgf_property("DT", stored.date);
  if (const auto result = result_of(game, played))
    text += sgf_property("RE", format_sgf_result(*result));
  for (const auto& [name, piece] : {std::pair{"AB", 'X'}, {"AW", 'o'}}) {
    std::string points;
    for (int place = 0; place < game.rows() * game.columns(); ++place) {
      const Cell cell{place / game.columns(), place % game.columns()};
      if (game.piece_at(played.start, cell) == piece)
        points.append("[").append(format_sgf_point(cell)).append("]");
    }
    if (!points.empty()) text.append(name).append(points);
  }
  text += sgf_property("PL", colour(played.start));
  PositionOf<G> position = played.start;
  for (const MoveOf<G> move : played.moves) {
    if (const std::optional<Cell> cell = cell_of(move))
      text.append(";").append(sgf_property(colour(position), format_sgf_point(*cell)));
    position = game.apply(position, move);
  }
  return text + ")";
}

}  // namespace damier::detail
