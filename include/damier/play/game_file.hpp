// Files of games, in whatever form: one of a game's `GameFormat`s, or lists of moves.
#pragma once

#include <damier/core/detail/defaults.hpp>
#include <damier/play/record.hpp>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

namespace damier {

/// What `read_games` reads.
struct GameFile {
  std::string contents;          ///< As they are on the disk.
  std::filesystem::path path{};  ///< For a format that keeps more in the files beside it.
  std::string start{};           ///< For `parse_position`: where a bare list of moves starts.
};

namespace detail {

// The same lines in UTF-8, each with one kind of end.
inline std::string text_of(const std::string& contents, bool keep_comments) {
  std::istringstream input(contents);
  std::string text;
  for (LineReader reader(input); const auto line = reader.next();)
    text.append(is_comment(*line) && !keep_comments ? "" : *line).append("\n");
  return text;
}

// Text has no zero byte, unless it is UTF-16, and then it starts with a byte order mark.
inline bool is_binary(std::string_view contents) {
  return contents.substr(0, 4096).find('\0') != std::string_view::npos &&
         !contents.starts_with("\xff\xfe") && !contents.starts_with("\xfe\xff");
}

struct NumberedLine {
  std::size_t number;
  std::string_view text;
};

// Those of `text_of` that are not blank, trimmed.
inline std::vector<NumberedLine> lines_of(std::string_view text) {
  std::vector<NumberedLine> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
    if (const auto line = trim(text.substr(0, end)); !line.empty()) lines.push_back({number, line});
    text.remove_prefix(end);
  }
  return lines;
}

// What a stream has left. For a format's reader, that is the result of `text_of`.
inline std::string rest_of(std::istream& input) {
  return {std::istreambuf_iterator<char>(input), {}};
}

template <class G>
const GameFormat<G>* format_of(const std::vector<GameFormat<G>>& formats,
                               const std::string& contents) {
  for (const GameFormat<G>& format : formats) {
    if (format.read_bytes && format.recognises(contents)) return &format;
  }
  if (formats.empty() || is_binary(contents)) return nullptr;
  const std::string text = text_of(contents, false);
  for (const GameFormat<G>& format : formats) {
    if (!format.read_bytes && format.recognises(text)) return &format;
  }
  return nullptr;
}

// `1. h8 i9 2. h9 1-0` is `h8 i9 h9`.
inline std::string without_numbering(std::string_view line) {
  auto words = split_words(line);
  const auto is_result = [](std::string_view word) {
    return word.find_first_not_of("0123456789+-/*") == std::string_view::npos &&
           word.find_first_of("+-*") != std::string_view::npos;
  };
  if (!words.empty() && is_result(words.back())) words.pop_back();
  std::string moves;
  for (std::string_view word : words) {
    const std::size_t digits = word.find_first_not_of("0123456789");
    if (digits > 0 && digits < word.size() && word[digits] == '.')
      word.remove_prefix(std::min(word.find_first_not_of('.', digits), word.size()));
    moves.append(word).append(" ");
  }
  return moves;
}

// Only a game with margins has counts for a result: in another, `11-15` is more likely a move.
template <class G>
std::optional<GameResult> result_in(const G& game, std::string_view word) {
  const std::optional<GameResult> result = parse_result(word);
  return result && (has_margin(game) || !result->lead) ? result : std::nullopt;
}

// Adds a line's moves, up to any fault, which becomes the game's damage.
template <class G>
void play_line(const G& game, const NumberedLine& line, PlayedGame<G>& played,
               PositionOf<G>& position) {
  std::vector<MoveOf<G>> moves;
  // A game's own moves may look like numbering, so the line is first tried as it is.
  for (const std::string& text : {std::string(line.text), without_numbering(line.text)}) {
    try {
      moves = damier::parse_moves(game, position, text);
      played.damage.clear();
      if (text != line.text) played.result = result_in(game, split_words(line.text).back());
      break;
    } catch (const InputError& error) {
      played.damage = "line " + std::to_string(line.number) + ": " + error.what();
      if (const auto* list = dynamic_cast<const BadMoveList<MoveOf<G>>*>(&error))
        moves = list->moves_before;
    }
  }
  played.moves.insert(played.moves.end(), moves.begin(), moves.end());
  position = apply_all(game, position, moves);
}

template <class G>
PlayedGame<G> play_lines(const G& game, PlayedGame<G> played,
                         const std::vector<NumberedLine>& lines) {
  PositionOf<G> position = played.start;
  for (const NumberedLine& line : lines) {
    if (played.damage.empty()) play_line(game, line, played, position);
  }
  if (const std::string fault = cut_at_repetition(game, played); !fault.empty()) {
    played.damage = "line " + std::to_string(lines.front().number) + ": move " +
                    std::to_string(played.moves.size() + 1) + ": " + fault;
  }
  return played;
}

// Whether most lines can start a game, but cannot follow the line before.
template <class G>
bool has_a_game_a_line(const G& game, const PlayedGame<G>& empty,
                       const std::vector<NumberedLine>& lines) {
  const std::size_t tried = std::min<std::size_t>(lines.size(), 100);
  std::size_t fresh = 0;
  for (std::size_t index = 1; index < tried; ++index) {
    if (play_lines(game, empty, {lines[index]}).moves.size() >= 3 &&
        !play_lines(game, empty, {lines[index - 1], lines[index]}).damage.empty())
      ++fresh;
  }
  return 2 * fresh >= tried;
}

template <class G>
void read_move_lists(const G& game, const std::string& text, const std::string& start,
                     const std::function<void(const StoredGame<G>&)>& visit) {
  const std::vector<NumberedLine> lines = lines_of(text);
  if (lines.empty()) throw InputError("there is no game in it");
  const PlayedGame<G> empty{.start = damier::parse_position(game, start), .start_text = start};
  const PlayedGame<G> whole = play_lines(game, empty, lines);
  if (whole.damage.empty() || !has_a_game_a_line(game, empty, lines))
    return visit({.line = lines.front().number, .played = whole});
  for (const NumberedLine& line : lines) {
    StoredGame<G> stored{.line = line.number, .played = play_lines(game, empty, {line})};
    const std::string& damage = stored.played.damage;
    if (!damage.empty()) stored.refusal = damage.substr(damage.find(": ") + 2);
    visit(stored);
  }
}

// For `parse_position`. Throws `InputError` for a set-up that the notation cannot express.
template <class G>
const std::string& start_text_of([[maybe_unused]] const G& game, const PlayedGame<G>& played) {
  if constexpr (HasKey<G>) {
    if (played.start_text.empty() && game.key(played.start) != game.key(game.start()))
      throw InputError("the game starts from a set-up that cannot be written as moves");
  }
  return played.start_text;
}

template <class G>
InputError unknown_kind(const std::vector<GameFormat<G>>& formats, const std::string& why) {
  std::string message = "this is not a kind of file that I read; I read records, lists of moves";
  for (const GameFormat<G>& format : formats) message.append(", ").append(format.name);
  if (!why.empty()) message.append(" (as a list of moves, ").append(why).append(")");
  return InputError{message};
}

// Whether the text starts with something that the game knows for a move, though a bad one.
template <class G>
bool starts_with_a_move(const G& game, const PositionOf<G>& start, std::string_view text) {
  const std::string moves = without_numbering(lines_of(text).front().text);
  try {
    if (!trim(moves).empty()) damier::parse_move(game, start, split_words(moves).front());
  } catch (const IllegalMove& error) {
    return error.reason() != Refusal::unreadable && error.reason() != Refusal::not_legal;
  } catch (const InputError&) {
    return false;
  }
  return false;
}

inline std::string ends_too_early(const std::string& result, std::size_t moves) {
  return "it may be cut short: its result is " + result + ", but the game is not over after its " +
         counted(moves, "move");
}

template <class G>
void warn_of_contradiction(const G& game, StoredGame<G>& stored) {
  if (!stored.refusal.empty() || !stored.played.result || !stored.warning.empty() ||
      stored.played.result->cause != GameResult::Cause::unstated)
    return;
  const auto by_rules = result_by_rules(stored.game ? *stored.game : game, stored.played);
  // Only a whole game has a margin, though some formats need one of 1 for any win.
  const double lead = stored.played.result->lead.value_or(0);
  if (!by_rules && has_margin(game) && std::abs(lead) > 1 && stored.played.damage.empty())
    stored.warning = ends_too_early(format_lead(lead), stored.played.moves.size());
  if (by_rules && by_rules->sign != stored.played.result->sign) {
    stored.warning = "the file's result is " + format_result(stored.played.result->sign) +
                     ", but its moves give " + format_result(by_rules->sign);
  }
}

// With a title of its names, its event and its date.
template <class G>
StoredGame<G> with_title(StoredGame<G> stored) {
  const auto& [black, white] = stored.players;
  stored.title = black.empty() && white.empty() ? "" : black + " (black) against " + white;
  for (const std::string& part : {stored.event, stored.date})
    stored.title.append(stored.title.empty() || part.empty() ? "" : ", ").append(part);
  return stored;
}

}  // namespace detail

/// Calls `visit` for each game of a file, in the first of the formats that recognises it. Any other
/// file is moves, with or without their numbers: one game over all its lines, or else one a line.
/// A bad game has a `refusal`, or `played.damage`. Throws `InputError` for a file of some other
/// kind, or if the rest cannot be read.
template <NotatedGame G>
void read_games(const G& game, const std::type_identity_t<std::vector<GameFormat<G>>>& formats,
                const GameFile& file,
                const std::type_identity_t<std::function<void(const StoredGame<G>&)>>& visit) {
  const GameFormat<G>* const format = detail::format_of(formats, file.contents);
  if (format == nullptr) {
    if (detail::is_binary(file.contents)) throw detail::unknown_kind(formats, "");
    const std::string text = detail::text_of(file.contents, false);
    return detail::read_move_lists<G>(game, text, file.start, [&](StoredGame<G> stored) {
      if (stored.played.moves.empty() && stored.refusal.empty()) {
        if (detail::starts_with_a_move(game, stored.played.start, text))
          throw InputError(stored.played.damage);
        throw detail::unknown_kind(formats, stored.played.damage);
      }
      stored.assumes_rules = true;
      detail::warn_of_contradiction(game, stored);
      visit(stored);
    });
  }
  bool any = false;
  const auto pass_on = [&](StoredGame<G> stored) {
    any = true;
    if (!stored.played.damage.empty())
      stored.played.damage.insert(0, "line " + std::to_string(stored.line) + ": ");
    detail::warn_of_contradiction(game, stored);
    visit(stored);
  };
  if (format->read_bytes) {
    format->read_bytes(game, file.contents, file.path, pass_on);
  } else {
    std::istringstream input(detail::text_of(file.contents, format->keeps_comments));
    format->read(game, input, pass_on);
  }
  if (!any) throw InputError("there is no game in it");
}

}  // namespace damier
