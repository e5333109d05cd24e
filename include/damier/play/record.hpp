// A saved game, as text.
#pragma once

#include <array>
#include <damier/core/lines.hpp>
#include <damier/core/notation.hpp>
#include <filesystem>
#include <functional>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace damier {

/// The most lines in a record.
inline constexpr std::size_t max_record_lines = 1'000'000;

/// A game as its file has it. Only `replay` needs the rules.
struct Record {
  std::string game{};                ///< Which game, such as `reversi`.
  std::string rules{};               ///< Whatever else sets up that game.
  std::string start{};               ///< For `parse_position`. Empty for the usual start.
  std::vector<std::string> moves{};  ///< For `parse_move`.
  std::vector<std::size_t> lines{};  ///< The line of each move, if the record was read from a file.
  std::string damage{};              ///< Why the reading stopped early, if it did.
};

/// A game's start and its moves.
template <class G>
struct PlayedGame {
  PositionOf<G> start{};           ///< The position before the first move.
  std::vector<MoveOf<G>> moves{};  ///< All legal; passes included.
  std::string damage{};            ///< If not empty, names the line at which the moves had to stop.
  std::string start_text{};        ///< `start` for `parse_position`, unless it is the usual one.
};

/// One game of a file.
template <class G>
struct StoredGame {
  std::size_t line = 0;                  ///< On which it starts; 0 in a file that is not text.
  std::string title{};                   ///< Such as the players' names.
  PlayedGame<G> played{};                ///< Its moves.
  std::string refusal{};                 ///< If not empty, why it cannot be read.
  std::string warning{};                 ///< What the reader should know of it.
  std::array<std::string, 2> players{};  ///< The first's name and the second's, if they are known.
  std::shared_ptr<const G> game{};       ///< Its own size or rules, if the file gives others.
};

/// A kind of file that holds games, beside records and lists of moves.
template <class G>
struct GameFormat {
  std::string name;  ///< For `--help`.
  /// Whether a file's text is of this kind.
  std::function<bool(std::string_view)> recognises;
  /// Calls its last argument for each game. Throws `InputError` if the rest cannot be read.
  std::function<void(const G&, std::istream&, const std::function<void(const StoredGame<G>&)>&)>
      read;
  /// One game as text, if the format can be written.
  std::function<std::string(const G&, const StoredGame<G>&)> write{};
  bool keeps_comments = false;  ///< Whether `read` also gets the lines that start with `#` or `%`.
  /// In place of `read`, for a file that is not text. `recognises` is then given its bytes.
  std::function<void(const G&, std::string_view bytes, const std::filesystem::path&,
                     const std::function<void(const StoredGame<G>&)>&)>
      read_bytes{};
};

namespace detail {

inline constexpr std::string_view record_mark = "damier-record";

// Skips comments, and a title: only a record has its mark.
inline void read_record_head(LineReader& reader) {
  constexpr int longest_title = 3;
  std::string head;
  std::size_t first_line = 0;
  for (int titles = 0; titles <= longest_title && reader.number() < max_record_lines;) {
    const std::optional<std::string> line = reader.next();
    if (!line) break;
    if (is_comment(*line)) continue;
    if (titles++ == 0) first_line = reader.number();
    head = lower_case(trim(*line));
    if (head.starts_with(record_mark)) break;
  }
  const auto words = split_words(head);
  if (words.size() != 2 || words[0] != record_mark)
    fail_at_line(std::max<std::size_t>(first_line, 1), "a record starts with 'damier-record 1'");
  if (words[1] != "1")
    fail_at_line(reader.number(), "the record has version " + in_quotes(words[1]) +
                                      ", but this program reads version 1");
}

// Returns whether the line was the last.
inline bool read_record_line(Record& record, std::string_view line, std::size_t number) {
  const std::string field = lower_case(split_words(line).front());
  const std::string_view value = trim(line.substr(field.size()));
  if (field == "game") {
    record.game = lower_case(value);
  } else if (field == "rules") {
    record.rules = value;
  } else if (field == "start") {
    record.start = value;
  } else if (field == "move" && value.size() <= 100) {
    record.moves.emplace_back(value);
    record.lines.push_back(number);
  } else if (field != "end") {
    fail_at_line(number, in_quotes(line) + " is not part of a record");
  }
  return field == "end";
}

}  // namespace detail

/// The record's text, in version 1 of the format.
inline std::string format_record(const Record& record) {
  std::string text = std::string(detail::record_mark) + " 1\n";
  const auto write = [&](std::string_view field, std::string_view value) {
    if (!value.empty())
      text.append(field).append(" ").append(detail::printable(value)).append("\n");
  };
  write("game", record.game);
  write("rules", record.rules);
  write("start", record.start);
  for (const std::string& move : record.moves) write("move", move);
  return text + "end\n";
}

namespace detail {

// Leaves the reader just after the record's last line.
inline Record read_next_record(LineReader& reader) {
  read_record_head(reader);
  Record record;
  try {
    while (const auto line = reader.next()) {
      if (reader.number() > max_record_lines)
        fail_at_line(reader.number(), "past the limit of a million lines");
      if (!is_comment(*line) && read_record_line(record, trim(*line), reader.number()))
        return record;
    }
    // The last line may be `h1` cut from `h12`.
    if (!record.lines.empty() && record.lines.back() == reader.number()) {
      record.moves.pop_back();
      record.lines.pop_back();
    }
    fail_at_line(reader.number(), "the record is cut short: its 'end' is missing");
  } catch (const InputError& error) {
    record.damage = error.what();
  }
  return record;
}

}  // namespace detail

/// Throws `InputError` for another format or version. A damaged record keeps its earlier moves.
inline Record read_record(std::istream& input) {
  detail::LineReader reader(input);
  return detail::read_next_record(reader);
}

/// The record's moves, up to any illegal one. Throws `InputError` for a bad start.
template <NotatedGame G>
PlayedGame<G> replay(const G& game, const Record& record) {
  PlayedGame<G> played{.start = parse_position(game, record.start),
                       .damage = record.damage,
                       .start_text = record.start};
  PositionOf<G> position = played.start;
  for (std::size_t index = 0; index < record.moves.size(); ++index) {
    try {
      played.moves.push_back(parse_move(game, position, record.moves[index]));
    } catch (const InputError& error) {
      const bool from_file = index < record.lines.size();
      played.damage = (from_file ? "line " : "move ") +
                      std::to_string(from_file ? record.lines[index] : index + 1) + ": " +
                      error.what();
      break;
    }
    position = game.apply(position, played.moves.back());
  }
  return played;
}

}  // namespace damier
