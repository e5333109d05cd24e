// The files in which gomoku and renju players keep their games: Piskvork's psq, and SGF.
#pragma once

#include <damier/formats/sgf.hpp>
#include <damier/games/in_a_row.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace damier {
namespace detail::in_a_row {

// A game as either file has it.
struct Written {
  InARowRules rules;
  bool rule_is_stated = false;
  std::array<std::vector<Cell>, 2> set_up{};
  Player first_mover = Player::first;
  std::vector<Cell> moves{};
  std::string remark{};  // Why they end early.
  std::optional<GameResult> result{};
};

// The same stones as moves in turn, if they can have been played so.
inline std::string as_moves(const InARow& game, const Written& written) {
  const auto& [black, white] = written.set_up;
  if (black.size() != white.size() + static_cast<std::size_t>(written.first_mover)) return "";
  std::vector<int> moves;
  InARow::Position position = game.start();
  for (std::size_t ply = 0; ply < black.size() + white.size(); ++ply) {
    moves.push_back(game.move_at(written.set_up[ply % 2][ply / 2]));
    if (!game.legal_moves(position).has(moves.back())) return "";
    position = game.apply(position, moves.back());
  }
  return format_moves(game, moves);
}

inline void replay(const InARow& model, const Written& written, StoredGame<InARow>& stored) {
  if (written.rules != model.rules())
    stored.game = std::make_shared<const InARow>(model.with_rules(written.rules));
  const InARow& game = stored.game ? *stored.game : model;
  InARow::Position position =
      game.set_up(written.set_up[0], written.set_up[1], written.first_mover);
  stored.played = {
      .start = position, .start_text = as_moves(game, written), .result = written.result};
  stored.warning = written.remark;
  const auto forfeit = [&](const std::string& why) {
    const bool by_black = InARow::to_move(position) == Player::first;
    stored.warning = why + (by_black ? ", so black lost there" : ", so white lost there");
    stored.played.result = {.sign = by_black ? -1 : 1, .cause = GameResult::Cause::forfeit};
  };
  for (const Cell cell : written.moves) {
    const std::string place = "move " + std::to_string(stored.played.moves.size() + 1) + ": ";
    const auto explain = [&](Refusal why) {
      return place + IllegalMove(game.format_cell(cell), why).what();
    };
    if (InARow::outcome(position)) {
      stored.warning = explain(Refusal::game_over) + ", and is left out with the rest";
      return;
    }
    if (game.stone_at(position, cell)) {
      // A judge writes down the move that forfeits, and then nothing more.
      if (stored.played.moves.size() + 1 == written.moves.size()) {
        forfeit(explain(Refusal::taken));
        return;
      }
      throw InputError(explain(Refusal::taken));
    }
    if (const auto foul = game.foul_at(position, cell);
        foul && InARow::to_move(position) == Player::first) {
      forfeit(explain(*foul));
      return;
    }
    if (!game.legal_moves(position).has(game.move_at(cell)))
      throw InputError(explain(Refusal::not_legal));
    stored.played.moves.push_back(game.move_at(cell));
    position = game.apply(position, game.move_at(cell));
  }
}

// `read` gives the `Written`, or throws.
template <class Read>
StoredGame<InARow> store(const InARow& model, StoredGame<InARow> stored, Read read) {
  try {
    Written written = read();
    replay(model, written, stored);
    stored.assumes_rules = !written.rule_is_stated;
    // Play that goes on past a longer line shows which rule it had.
    const std::size_t moves = stored.played.moves.size();
    if (moves == written.moves.size() || written.rule_is_stated || written.rules.exact ||
        written.rules.renju)
      return stored;
    StoredGame<InARow> exact = stored;
    written.rules.exact = true;
    written.remark = "play goes on after a longer line, so it is read under --exact";
    replay(model, written, exact);
    return exact.played.moves.size() > moves ? exact : stored;
  } catch (const InputError& error) {
    stored.refusal = error.what();
    return stored;
  }
}

inline InARowRules with_size(InARowRules rules, std::string_view size) {
  const auto sides = split_words(size, "xX:");
  const auto columns = sides.empty() ? std::nullopt : parse_integer(sides.front());
  const auto rows = sides.empty() ? std::nullopt : parse_integer(sides.back());
  if (!rows || !columns || sides.size() > 2) throw InputError(in_quotes(size) + " is not a size");
  rules.rows = *rows;
  rules.columns = *columns;
  return validated(rules);
}

inline bool starts_psq(const NumberedLine& line) {
  return lower_case(line.text.substr(0, 9)) == "piskvorky";
}

// `x,y,milliseconds` from 1; the time may be missing.
inline std::optional<Cell> psq_move(std::string_view line) {
  const auto words = split_words(line, ",;");
  if (words.size() < 2 || !parse_integer<short>(words[0]) || !parse_integer<short>(words[1]))
    return std::nullopt;
  return Cell{parse_integer(words[1]).value_or(0) - 1, parse_integer(words[0]).value_or(0) - 1};
}

// Gomocup's judge ends a file with the result and the league, as in `2,Renju`.
inline void read_psq_league(std::string_view line, std::span<const NumberedLine> moves,
                            Written& written) {
  const std::size_t comma = line.find_first_of(",;");
  const auto winner = parse_integer(trim(line.substr(0, comma)));
  if (comma == std::string_view::npos || !winner || *winner < 0 || *winner > 2) return;
  const std::string league = lower_case(line.substr(comma + 1));
  const auto has = [&](std::string_view word) { return league.find(word) != std::string::npos; };
  if (has("caro")) throw InputError("its rule is caro, which is not supported");
  written.rule_is_stated = has("renju") || has("standard") || has("free") || has("fast");
  if (written.rule_is_stated) {
    written.rules.align = 5;
    written.rules.renju = has("renju");
    written.rules.exact = has("standard") && !has("renju");
  }
  if (*winner == 0) {
    written.result = GameResult{};
    return;
  }
  // The judge numbers the engines, and the first of them moves first after the opening, whose
  // stones took no time. So after an odd number of those, 1 is white.
  const auto opening =
      static_cast<std::size_t>(std::ranges::find_if(moves,
                                                    [](const NumberedLine& move) {
                                                      const auto words =
                                                          split_words(move.text, ",;");
                                                      return words.size() < 3 || words[2] != "0";
                                                    }) -
                               moves.begin());
  const bool swapped = opening % 2 == 1 && opening < moves.size();
  written.result = {.sign = (*winner == 1) != swapped ? 1 : -1};
}

// In a game with a result, a last move off the board is a forfeit.
inline void read_psq_moves(std::span<const NumberedLine> moves, Written& written) {
  for (const NumberedLine& line : moves) {
    const Cell cell = psq_move(line.text).value_or(Cell{});
    if (std::min(cell.row, cell.column) >= 0 && cell.row < written.rules.rows &&
        cell.column < written.rules.columns) {
      written.moves.push_back(cell);
      continue;
    }
    const std::string fault = IllegalMove(line.text, Refusal::off_board).what();
    if (!written.result || &line != &moves.back()) fail_at_line(line.number, fault);
    written.remark = fault + ", which lost the game";
    written.result = {.sign = moves.size() % 2 == 0 ? 1 : -1, .cause = GameResult::Cause::forfeit};
  }
}

// Whether the last of these lines is only the start of a move: where all the others have a time,
// `12,1` may be cut from `12,13,840`. A lone 0 is the tail's code.
inline bool ends_within_a_move(std::span<const NumberedLine> moves) {
  const auto is_timed = [](const NumberedLine& line) {
    return split_words(line.text, ",;").size() > 2;
  };
  if (moves.size() < 2 || !std::ranges::all_of(moves.first(moves.size() - 1), is_timed))
    return false;
  const std::string_view last = moves.back().text;
  return !is_timed(moves.back()) && last != "0" &&
         last.find_first_not_of("0123456789,;") == std::string_view::npos;
}

// The head, the moves, and then perhaps two names, in the order of the head's players.
inline StoredGame<InARow> read_psq_game(const InARow& model, std::span<const NumberedLine> lines) {
  const auto head = split_words(lines[0].text.substr(9), ",;");
  std::size_t end = 1;
  while (end < lines.size() && psq_move(lines[end].text)) ++end;
  StoredGame<InARow> stored{.line = lines[0].number};
  if (end + 1 < lines.size() && !parse_integer(lines[end].text)) {
    stored.players = {std::string(lines[end].text), std::string(lines[end + 1].text)};
    if (head.size() > 2 && head[2] == "1") std::swap(stored.players[0], stored.players[1]);
  }
  const bool is_cut = end + 1 >= lines.size() && ends_within_a_move(lines.subspan(1));
  if (is_cut) end = lines.size() - 1;
  stored = store(model, with_title(stored), [&] {
    if (model.rules().gravity) throw InputError("a psq file has no gravity");
    // A move after the tail's first line means that this was a damaged move.
    if (end + 1 < lines.size() && psq_move(lines[end + 1].text))
      fail_at_line(lines[end].number, in_quotes(lines[end].text) + " is not a move");
    Written written{with_size(model.rules(), head.empty() ? "" : head[0])};
    const std::span<const NumberedLine> moves = lines.subspan(1, end - 1);
    if (end < lines.size() && !is_cut) read_psq_league(lines.back().text, moves, written);
    read_psq_moves(moves, written);
    return written;
  });
  // An engine's first move may take no time either, so the board is surer than the judge's number.
  if (!stored.refusal.empty()) return stored;
  if (result_by_rules(stored.game ? *stored.game : model, stored.played)) {
    stored.played.result.reset();
  } else if (is_cut) {
    stored.played.damage = "the game is cut short, within move " + std::to_string(end);
  } else if (end == lines.size() && stored.warning.empty()) {
    stored.warning = "it may be cut short: the game is not over, and no line follows its moves";
  }
  return stored;
}

// Renju is also filed as Go and as Chinese chess. Little Golem names its game only in the event.
inline void require_five_in_a_row(const SgfGame& sgf) {
  const std::string game = sgf.raw("GM");
  const std::string event = lower_case(sgf.raw("EV"));
  const std::string named = event.substr(0, event.find_first_of(".0123456789"));
  if (game.empty() && (named == "hex" || named == "go" || named == "connect" || named == "reversi"))
    throw InputError("its event, " + in_quotes(event) + ", is of another game");
  if (!game.empty() && game != "4" && !((game == "1" || game == "5") && sgf.raw("SZ") == "15"))
    throw InputError("its game is GM[" + printable(game.substr(0, 20)) + "], and gomoku is GM[4]");
  if (!sgf.whole) throw InputError("it is cut short");
}

// Gomocup's numbers, or words.
inline void read_sgf_rule(const std::string& rule, Written& written) {
  const auto has = [&](std::string_view word) { return rule.find(word) != std::string::npos; };
  if (rule == "8" || rule == "9" || has("caro"))
    throw InputError("its rule is caro, which is not supported");
  const bool renju = rule == "2" || rule == "4" || has("renju") || has("rif");
  const bool exact = rule == "1" || has("exact") || has("standard");
  written.rule_is_stated = renju || exact || rule == "0" || has("free") || has(" in a row");
  if (!written.rule_is_stated) return;
  written.rules.renju = renju;
  written.rules.exact = exact && !renju;
  written.rules.gravity = has("gravity");
  written.rules.align = has(" in a row") ? parse_integer(split_words(rule)[0]).value_or(5) : 5;
}

inline std::string format_sgf_rule(const InARowRules& rules) {
  if (rules.align == 5 && !rules.gravity)
    return std::to_string((rules.exact ? 1 : 0) + (rules.renju ? 4 : 0));
  return std::to_string(rules.align) + " in a row" + (rules.gravity ? ", gravity" : "") +
         (rules.exact ? ", exact" : "");
}

inline Written read_sgf_game(const InARowRules& given, const SgfGame& sgf) {
  require_five_in_a_row(sgf);
  Written written{.rules = given, .first_mover = sgf.first_mover(), .result = sgf.result()};
  read_sgf_rule(lower_case(sgf.raw("RU")), written);
  const InARowRules& rules = written.rules =
      sgf.raw("SZ").empty() ? validated(written.rules) : with_size(written.rules, sgf.raw("SZ"));
  std::vector pieces(static_cast<std::size_t>(rules.rows),
                     std::string(static_cast<std::size_t>(rules.columns), '.'));
  set_up_from_sgf(sgf, pieces);
  for (int row = rules.rows; row-- > 0;) {
    for (int column = 0; const char piece : pieces[static_cast<std::size_t>(row)]) {
      if (piece != '.') written.set_up[piece == 'X' ? 0 : 1].push_back({row, column});
      ++column;
    }
  }
  Player mover = written.first_mover;
  for (const SgfGame::Property& property : sgf.properties) {
    const std::string value = lower_case(trim(property.value));
    if (!property.mover() || value == "swap" || value == "resign") continue;
    const std::string place = "move " + std::to_string(written.moves.size() + 1) + ": ";
    if (value.empty() || value == "pass" || (value == "tt" && rules.rows < 20)) {
      written.remark = place + "a pass, which these rules lack, is left out with the rest";
      break;
    }
    if (property.mover() != std::exchange(mover, opponent(mover)))
      throw InputError(place + in_quotes(value) + " is played out of turn");
    written.moves.push_back(read_sgf_point(property.value, rules.rows, rules.columns));
  }
  return written;
}

inline std::string format_sgf_game(const InARow& game, const StoredGame<InARow>& stored) {
  const std::string size =
      std::to_string(game.columns()) +
      (game.rows() == game.columns() ? "" : std::string(":").append(std::to_string(game.rows())));
  return format_sgf(
      game, stored,
      "GM[4]" + sgf_property("SZ", size) + sgf_property("RU", format_sgf_rule(game.rules())),
      [&](int move) { return std::optional(game.cell_of(move)); });
}

}  // namespace detail::in_a_row

/// psq and SGF, for `read_games` and `Program::formats`. The file gives the size, and perhaps the
/// rule: see `StoredGame::game`.
inline std::vector<GameFormat<InARow>> in_a_row_formats() {
  using namespace detail::in_a_row;
  using Visit = std::function<void(const StoredGame<InARow>&)>;
  const auto is_psq = [](std::string_view text) {
    return std::ranges::any_of(detail::lines_of(text), starts_psq);
  };
  const auto read_psq = [](const InARow& game, std::istream& input, const Visit& visit) {
    const std::string text = detail::rest_of(input);
    const std::vector<detail::NumberedLine> lines = detail::lines_of(text);
    for (auto head = std::ranges::find_if(lines, starts_psq); head != lines.end();) {
      const auto next = std::find_if(head + 1, lines.end(), starts_psq);
      visit(read_psq_game(game, {std::exchange(head, next), next}));
    }
  };
  const auto read_sgf = [](const InARow& game, std::istream& input, const Visit& visit) {
    detail::SgfReader(detail::rest_of(input), [&](const detail::SgfGame& sgf) {
      visit(store(game,
                  detail::with_title<InARow>({.line = sgf.line,
                                              .players = sgf.players(),
                                              .event = sgf.text("EV"),
                                              .date = sgf.text("DT")}),
                  [&] { return read_sgf_game(game.rules(), sgf); }));
    }).run();
  };
  return {{"psq", is_psq, read_psq}, {"SGF", detail::is_sgf, read_sgf, format_sgf_game, true}};
}

}  // namespace damier
