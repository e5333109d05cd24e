// Reversi games in the Generic Game Format.
#pragma once

#include <damier/core/lines.hpp>
#include <damier/formats/reversi/draft.hpp>
#include <damier/games/reversi.hpp>
#include <damier/search/limits.hpp>
#include <functional>
#include <istream>
#include <map>
#include <string>

namespace damier {

/// One game of a GGF file.
struct GgfGame {
  std::map<std::string, std::string> tags{};  ///< All but the moves: `PB`, `PW`, `TI` and so on.
  PlayedGame<Reversi> played{};               ///< Passes that the file leaves out are put in.
  std::array<Seconds, 2> time_used{};         ///< By black and by white.
};

namespace detail::reversi {

// `D3`, or `PA` for a pass.
inline std::string format_ggf_move(Reversi::Move move) {
  return upper_case(Reversi::format_move(move).substr(0, 2));
}

inline Reversi::Position read_ggf_board(std::string_view value) {
  const auto words = split_words(value);
  const std::string size = printable(words.empty() ? "" : words[0].substr(0, 3));
  if (size != "8") throw InputError("a board of " + size + "x" + size + " is not supported");
  value = trim(value).substr(1);
  return take_board(value);
}

// The size, then letters. Synchro (s), a random start (r) and a wished colour (b, w) leave the
// rules as they are. Komi (k) only shifts the final margin, so the same moves are best.
inline void require_usual_rules(std::string_view type) {
  const auto refuse = [&](const std::string& variant) {
    throw InputError("the type " + in_quotes(type) + " is " + variant + ", which is not supported");
  };
  const std::string letters = lower_case(type);
  if (letters.find('a') != std::string::npos) refuse("anti-Othello");
  for (std::size_t at = 0; at < letters.size();) {
    const std::size_t end =
        std::min(letters.find_first_not_of("0123456789", at + 1), letters.size());
    const std::string part = letters.substr(at, end - at);
    at = end;
    const std::string size = is_digit(part[0]) ? part : part.substr(1);
    if (std::string_view("srbwk ").find(part[0]) == std::string_view::npos && !is_digit(part[0]))
      refuse("an unknown variant");
    // Ntest writes a size of 0 where nobody chose one. The board itself then tells.
    if (part[0] == 'r' || size.empty() || size == "8" || size == "0") continue;
    if (size == "88") refuse("the octagon");
    throw InputError(std::string("a board of ")
                         .append(size)
                         .append("x")
                         .append(size)
                         .append(" is not supported"));
  }
}

// `[[hours:]minutes:]seconds`, or 0 if it is not that.
inline Seconds read_ggf_time(std::string_view text) {
  double seconds = 0;
  for (const std::string_view part : split_words(text.substr(0, text.find_first_of("/,")), ":")) {
    seconds = 60 * seconds + parse_decimal(part).value_or(0);
  }
  return Seconds(seconds >= 0 && seconds < 1e9 ? seconds : 0);
}

// `square/evaluation/seconds`. A pass may be left out.
inline void add_ggf_move(GgfGame& game, Reversi::Position& position, Player player,
                         std::string_view value) {
  const auto play = [&](Reversi::Move move) {
    game.played.moves.push_back(move);
    position = Reversi::apply(position, move);
  };
  const std::string_view square = trim(value.substr(0, value.find('/')));
  if (Reversi::outcome(position) && is_pass(square)) return;
  if (Reversi::to_move(position) != player && must_pass(position)) play(Reversi::pass);
  const Reversi::Move move = Reversi::parse_move(position, square);
  if (Reversi::to_move(position) != player)
    throw InputError(in_quotes(square) + " is played out of turn");
  play(move);
  if (std::ranges::count(value, '/') == 2) {
    game.time_used[static_cast<std::size_t>(player)] +=
        read_ggf_time(value.substr(value.rfind('/') + 1));
  }
}

inline constexpr std::array<std::pair<std::string_view, GameResult::Cause>, 3> ggf_causes{
    {{":r", GameResult::Cause::resignation},
     {":t", GameResult::Cause::time},
     {":s", GameResult::Cause::agreement}}};

// Black's margin, and then any cause: `-64.00:r`.
inline std::optional<GameResult> read_ggf_result(std::string_view value) {
  const std::string text = lower_case(trim(value));
  const auto lead = parse_decimal(trim(std::string_view(text).substr(0, text.find(':'))));
  if (!lead) return std::nullopt;
  GameResult result = result_of_lead(*lead);
  for (const auto& [mark, cause] : ggf_causes) {
    if (text.ends_with(mark)) result.cause = cause;
  }
  return result;
}

// The format needs a margin. Where none is known, a game that was given up counts as a wipe-out,
// and any other win as one disc, which no board can give.
inline std::string format_ggf_result(const GameResult& result) {
  const bool given_up = result.cause != GameResult::Cause::unstated;
  const double lead = result.lead.value_or(result.sign * (given_up ? 64 : 1));
  for (const auto& [mark, cause] : ggf_causes) {
    if (cause == result.cause)
      return std::string(lead > 0 ? "+" : "").append(format_fixed(lead, 2)).append(mark);
  }
  return format_lead(lead);
}

// Stands for an event that is not known.
inline constexpr std::string_view ggf_own_place = "damier";

// The format has no escapes, so a name loses whatever would end it. The clock is a long one, since
// an engine that is given the game takes `TI[0]` to mean that it has no time.
template <class G>
std::string format_ggf_game(const StoredGame<G>& stored, const std::optional<GameResult>& result) {
  const auto tag = [](const char* name, std::string_view given) {
    std::string value = printable(given);
    std::ranges::replace_if(value, [](char c) { return c == '[' || c == ']' || c == ';'; }, ' ');
    return std::string(name).append("[").append(value).append("]");
  };
  const PlayedGame<G>& played = stored.played;
  std::string board = format_board(played.start);
  std::ranges::replace(board, 'X', '*');
  std::string text =
      "(;GM[Othello]" + tag("PC", stored.event.empty() ? ggf_own_place : stored.event) +
      (stored.date.empty() ? "" : tag("DT", stored.date)) + tag("PB", stored.players[0]) +
      tag("PW", stored.players[1]) + "RE[" + (result ? format_ggf_result(*result) : "?") +
      "]TI[999:00]TY[8]BO[8 " + board + "]";
  Player mover = Reversi::to_move(played.start);
  for (const Reversi::Move move : played.moves) {
    text.append(mover == Player::first ? "B[" : "W[").append(format_ggf_move(move)).append("]");
    mover = opponent(mover);
  }
  return text + ";)";
}

}  // namespace detail::reversi

/// Reads one game, from `(;` to `;)`. A bad move or a cut ends the moves, and is told in
/// `played.damage`. Throws `InputError` for anything but Othello on a board of 8×8, such as
/// anti-Othello. Komi is left in the tag `KM`.
inline GgfGame parse_ggf(std::string_view text) {
  if (text.find("(;") == std::string_view::npos) throw InputError("a GGF game starts with '(;'");
  text.remove_prefix(text.find("(;") + 2);
  GgfGame game;
  std::optional<Reversi::Position> position;
  while (game.played.damage.empty() && !(text = detail::trim(text)).starts_with(";)")) {
    const std::size_t open = text.find('[');
    const std::size_t close = text.find(']', open);
    if (close == std::string_view::npos) {
      game.played.damage = "the game is cut short";
      break;
    }
    const std::string tag = detail::upper_case(detail::trim(text.substr(0, open)));
    const std::string_view value = text.substr(open + 1, close - open - 1);
    text.remove_prefix(close + 1);
    if (const std::string name = detail::lower_case(detail::trim(value));
        tag == "GM" && name != "othello" && name != "reversi")
      throw InputError("the game is " + detail::in_quotes(value) + ", not Othello");
    if (tag == "TY") detail::reversi::require_usual_rules(value);
    if (tag == "RE") game.played.result = detail::reversi::read_ggf_result(value);
    if (tag == "BO" && !position)
      position = game.played.start = detail::reversi::read_ggf_board(value);
    if (tag != "B" && tag != "W") {
      game.tags[tag] = value;
      continue;
    }
    if (!position) break;
    try {
      detail::reversi::add_ggf_move(game, *position, tag == "B" ? Player::first : Player::second,
                                    value);
    } catch (const InputError& error) {
      game.played.damage =
          "move " + std::to_string(game.played.moves.size() + 1) + ": " + error.what();
    }
  }
  if (!position) throw InputError("the game has no board (BO) before its moves");
  return game;
}

/// Calls `visit` with the text of each game in a file, and the line on which it starts.
/// Throws `InputError` for a game, or a gap between games, of over 1 MB.
inline void split_ggf(std::istream& input,
                      const std::function<void(std::string_view, std::size_t)>& visit) {
  detail::LineReader reader(input);
  std::string game;
  std::size_t first_line = 0;
  std::size_t length = 0;
  bool in_value = false;
  const auto finish = [&] {
    if (!game.empty()) visit(game, first_line);
    game.clear();
    length = 0;
    in_value = false;
  };
  while (const auto line = reader.next()) {
    length += line->size() + 1;
    if (length > max_line_length)
      detail::fail_at_line(reader.number(), "no game ends within the limit of 1 MB");
    for (std::size_t at = 0; at < line->size(); ++at) {
      const std::string_view rest = std::string_view(*line).substr(at);
      // A game that was cut within a value must not swallow the next.
      if (rest.starts_with(in_value ? "(;GM[" : "(;")) {
        finish();
        first_line = reader.number();
      } else if (game.empty()) {
        continue;
      }
      game += rest.front();
      in_value = rest.front() == '[' || (in_value && rest.front() != ']');
      if (!in_value && game.ends_with(";)")) finish();
    }
  }
  finish();
}

/// GGF, for `Program::formats`.
template <std::derived_from<Reversi> G>
GameFormat<G> ggf_format() {
  const auto read = [](const G&, std::istream& input, const auto& visit) {
    split_ggf(input, [&](std::string_view text, std::size_t line) {
      StoredGame<G> stored{.line = line};
      try {
        GgfGame game = parse_ggf(text);
        stored.players = {game.tags["PB"], game.tags["PW"]};
        if (game.tags["PC"] != detail::reversi::ggf_own_place) stored.event = game.tags["PC"];
        stored.date = game.tags["DT"];
        stored.played = {game.played.start, game.played.moves, game.played.damage,
                         detail::reversi::start_text_of(game.played.start), game.played.result};
        if (detail::parse_decimal(game.tags["KM"]).value_or(0) != 0)
          stored.warning = "the scores leave out this game's komi of " + game.tags["KM"];
      } catch (const InputError& error) {
        stored.refusal = error.what();
      }
      visit(detail::with_title(stored));
    });
  };
  return {"GGF", [](std::string_view text) { return text.find("(;") != std::string_view::npos; },
          read,
          [](const G& game, const StoredGame<G>& stored) {
            return detail::reversi::format_ggf_game(stored, result_of(game, stored.played));
          }};
}

/// The game as one line of GGF.
inline std::string format_ggf(const PlayedGame<Reversi>& played) {
  return detail::reversi::format_ggf_game<Reversi>(
      {.played = played, .players = {"black", "white"}}, played.result);
}

}  // namespace damier
