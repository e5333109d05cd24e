// A saved game, as text.
#pragma once

#include <array>
#include <damier/core/lines.hpp>
#include <damier/core/notation.hpp>
#include <damier/play/played_game.hpp>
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
  std::optional<GameResult> result{};  ///< One that the moves do not show, as after a resignation.
  int repetitions = 2;  ///< The occurrence of a position that drew, if the game has that rule.
  std::array<std::string, 2> players{};  ///< The first's name and the second's, if they are known.
  std::string event{};                   ///< Where it was played,
  std::string date{};                    ///< and when, in any form.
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
  std::string event{};                   ///< Where it was played,
  std::string date{};                    ///< and when, as the file has it.
  bool assumes_rules = false;  ///< The file leaves some rule open, so the reader's own is taken.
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

template <class G>
int recorded_repetitions(const G& game) {
  return std::max(hooks_of(game).repetitions, 2);
}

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
  if (words[1] != "1" && words[1] != "2" && words[1] != "3")
    fail_at_line(reader.number(), "the record has version " + in_quotes(words[1]) +
                                      ", but this program reads versions 1 to 3");
}

// In the order of `GameResult::Cause`.
inline constexpr std::array<std::string_view, 6> cause_names{
    "", "resignation", "time", "forfeit", "agreement", "repetition"};

// `0-1`, and then any lead and any cause: `0-1 -64 resignation`.
inline std::string format_record_result(const GameResult& result) {
  std::string text = format_result(result.sign);
  if (result.lead) text.append(" ").append(format_lead(*result.lead));
  text.append(" ").append(cause_names[static_cast<std::size_t>(result.cause)]);
  return std::string(trim(text));
}

inline GameResult read_record_result(std::string_view text, std::size_t line) {
  const std::string lower = lower_case(text);
  const auto words = split_words(lower);
  std::optional<GameResult> result = words.empty() ? std::nullopt : parse_result(words[0]);
  for (std::size_t index = 1; result && index < words.size(); ++index) {
    const auto cause = std::ranges::find(cause_names, words[index]);
    if (cause != cause_names.end()) {
      result->cause = static_cast<GameResult::Cause>(cause - cause_names.begin());
      continue;
    }
    result->lead = parse_decimal(words[index]);
    if (!result->lead) result.reset();
  }
  if (!result) fail_at_line(line, in_quotes(text) + " is not a result");
  return *result;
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
  } else if (field == "first" || field == "second") {
    record.players[field == "first" ? 0 : 1] = value;
  } else if (field == "event") {
    record.event = value;
  } else if (field == "date") {
    record.date = value;
  } else if (field == "result") {
    record.result = read_record_result(value, number);
  } else if (field == "repetitions" && parse_integer(value).value_or(0) >= 2) {
    record.repetitions = parse_integer(value).value_or(2);
  } else if (field == "move" && value.size() <= 100) {
    record.moves.emplace_back(value);
    record.lines.push_back(number);
  } else if (field != "end") {
    fail_at_line(number, in_quotes(line) + " is not part of a record");
  }
  return field == "end";
}

// It names the earliest version of the format that has all of the record's lines.
inline std::string record_head(const Record& record) {
  const bool named = !(record.players[0] + record.players[1] + record.event + record.date).empty();
  if (named) return std::string(record_mark) + " 3\n";
  return std::string(record_mark) + (record.result || record.repetitions != 2 ? " 2\n" : " 1\n");
}

}  // namespace detail

/// The record's text. It has version 1 of the format, unless it needs a line of a later one.
inline std::string format_record(const Record& record) {
  std::string text = detail::record_head(record);
  const auto write = [&](std::string_view field, std::string_view value) {
    if (!value.empty())
      text.append(field).append(" ").append(detail::printable(value)).append("\n");
  };
  write("game", record.game);
  write("rules", record.rules);
  write("first", record.players[0]);
  write("second", record.players[1]);
  write("event", record.event);
  write("date", record.date);
  if (record.repetitions != 2) write("repetitions", std::to_string(record.repetitions));
  write("start", record.start);
  for (const std::string& move : record.moves) write("move", move);
  if (record.result) write("result", detail::format_record_result(*record.result));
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
                       .start_text = record.start,
                       .result = record.result};
  const auto note_damage = [&](std::string_view fault) {
    const std::size_t index = played.moves.size();
    const bool from_file = index < record.lines.size();
    played.damage = std::string(from_file ? "line " : "move ")
                        .append(std::to_string(from_file ? record.lines[index] : index + 1))
                        .append(": ")
                        .append(fault);
    played.result.reset();
  };
  try {
    for (PositionOf<G> position = played.start; const std::string& move : record.moves)
      position = game.apply(position, played.moves.emplace_back(parse_move(game, position, move)));
  } catch (const InputError& error) {
    note_damage(error.what());
  }
  if (const std::string fault = detail::cut_at_repetition(game, played); !fault.empty())
    note_damage(fault);
  // A game that was drawn under a stricter rule than today's stays drawn.
  if (record.repetitions < hooks_of(game).repetitions && played.damage.empty() && !played.result &&
      detail::first_repetition(game, played, record.repetitions) == played.moves.size())
    played.result = {.cause = GameResult::Cause::repetition};
  return played;
}

/// The record of a game, with a result only where the moves do not show it. The caller adds the
/// game's name and its rules.
template <NotatedGame G>
Record record_of(const G& game, const PlayedGame<G>& played) {
  Record record{.start = played.start_text, .repetitions = detail::recorded_repetitions(game)};
  for (const MoveOf<G>& move : played.moves) record.moves.emplace_back(game.format_move(move));
  if (result_of(game, played) != detail::result_by_rules(game, played))
    record.result = result_of(game, played);
  return record;
}

}  // namespace damier
