// What `match`, the referee and `standings` share: a game's row, and its way onto the page.
#pragma once

#include <damier/app/game_files.hpp>
#include <damier/core/detail/files.hpp>
#include <damier/core/notation.hpp>
#include <damier/play/match.hpp>
#include <damier/play/openings.hpp>
#include <damier/report/scoreboard.hpp>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace damier::detail::app {

using Openings = std::vector<std::vector<AnyMove>>;

// The different beginnings of a file's games. A bad one is named and skipped.
inline Openings openings_of_games(const Setup& setup, const Arguments& arguments,
                                  const GameFile& file) {
  constexpr std::size_t usual_plies = 8;
  const std::string& name = arguments.match.openings;
  const AnyGame& game = setup.game;
  GameChoice choice = arguments.choice;
  choice.plies = choice.plies.value_or(usual_plies);
  Openings openings;
  std::set<std::string> seen;
  for_chosen_games(setup.program, arguments, choice, file, [&](FiledGame filed) {
    std::string& refusal = filed.stored.refusal;
    try {
      if (!refusal.empty()) throw InputError(refusal);
      if (!filed.stored.played.damage.empty()) throw InputError(filed.stored.played.damage);
      if (filed.setup.rules != setup.rules) throw InputError("its rules are " + filed.setup.rules);
      const std::string text = setup.text_of(filed.stored.played);
      const std::vector<AnyMove> moves = damier::parse_moves(game, game.start(), text);
      if (ends_the_game(game, moves)) throw InputError("it is over by then");
      if (seen.insert(text).second) openings.push_back(moves);
    } catch (const InputError& error) {
      refusal = error.what();
      warn(name + ": " + filed.why_skipped());
    }
  });
  if (openings.empty()) throw InputError("there is no opening in it");
  if (!arguments.choice.plies) {
    warn(name + ": the first " + std::to_string(usual_plies) + " moves of its games give " +
         std::to_string(openings.size()) + " openings; --ply N takes more or fewer");
  }
  return openings;
}

// None, without `--openings`.
inline Openings load_openings(const Setup& setup, const Arguments& arguments) {
  const std::string& name = arguments.match.openings;
  if (name.empty()) return {};
  const GameFile file{read_file(name, 256), name};
  return with_error_source(name, [&] {
    const GameChoice& choice = arguments.choice;
    if (choice.plies || choice.last < SIZE_MAX || !choice.player.empty() ||
        format_of(setup.program.formats, file.contents) != nullptr ||
        !record_heads(file.contents).empty())
      return openings_of_games(setup, arguments, file);
    std::istringstream lines(file.contents);
    return read_openings(setup.game, lines);
  });
}

// All the games of an opening go to one shard, so that any shard alone is fair.
inline bool owns_game(Shard shard, int number, int games_a_round = 2) {
  return shard.owns(static_cast<std::size_t>((number - 1) / games_a_round));
}

inline std::string rules_cell(const Setup& setup) {
  return std::string(trim(printable(setup.program.name + " " + setup.rules)));
}

// The two sides share `max_margin` discs, as the margin says. A forfeit loses them all.
inline void count_discs(const AnyGame& game, const AnyPosition& last, GameRow& row) {
  if (!has_margin(game)) return;
  const Score all = game.max_margin();
  const Score margin = row.reason == "rules" ? std::abs(game.outcome(last).value_or(0)) : all;
  row.discs = {(all + row.result * margin) / 2, (all - row.result * margin) / 2};
}

inline GameRow row_of(const Setup& setup, const MatchGame<AnyMove>& played,
                      const std::string& first, const std::string& second) {
  const AnyGame& game = setup.game;
  GameRow row{played.number, first,         second,
              played.result, played.reason, format_moves(game, played.moves)};
  const AnyPosition last = apply_all(game, game.start(), played.moves);
  count_discs(game, last, row);
  row.rules = rules_cell(setup);
  if (played.reason == "rules") return row;
  const bool on_move = (game.to_move(last) == Player::first) == (played.result < 0);
  row.fault = (on_move ? "at move " + std::to_string(played.moves.size() + 1) : "at the start") +
              ": " + played.message;
  return row;
}

// The cell that a fault quotes, if the moves are named after cells.
inline std::optional<Cell> cell_in_fault(const AnyGame& game, Labels labels,
                                         const std::string& fault) {
  const std::size_t open = fault.find('\'');
  if (open == std::string::npos || (labels != Labels::from_top && labels != Labels::from_bottom))
    return std::nullopt;
  try {
    Cell cell = parse_cell(fault.substr(open + 1, fault.find('\'', open + 1) - open - 1),
                           game.rows(), game.columns());
    if (labels == Labels::from_bottom) cell.row = game.rows() - 1 - cell.row;
    return cell;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Throws `InputError` for moves that the game does not allow.
inline Replay replay_of(const AnyGame& game, const GameRow& row) {
  Replay replay = replay_of(game, game.start(), damier::parse_moves(game, game.start(), row.moves));
  if (row.reason == "illegal") replay.refused = cell_in_fault(game, replay.labels, row.fault);
  return replay;
}

// Without boards.
inline Replay bare_replay(const GameRow& row) {
  const auto moves = split_words(row.moves);
  return {{moves.begin(), moves.end()}};
}

inline void refuse_page_of_seats(bool has_seats, const Arguments& arguments) {
  if (has_seats && !arguments.match.html.empty())
    throw InputError("--html: the page shows wins and losses between two players, and no seats");
}

// None, without a path. Where `replay` throws `InputError`, the page shows only the moves.
inline std::unique_ptr<ReportPage> page_for(const fs::path& path, const std::string& name,
                                            bool overwrite, const ReportPage::Replayer& replay) {
  if (path.empty()) return nullptr;
  require_writable(path, overwrite);
  const auto guarded = [replay, warned = false](const GameRow& row) mutable {
    try {
      return replay(row);
    } catch (const InputError& error) {
      if (!std::exchange(warned, true)) {
        warn("warning: game " + std::to_string(row.number) +
             " has no board on the page, nor any like it: " + error.what());
      }
      return bare_replay(row);
    }
  };
  return std::make_unique<ReportPage>(path, "A tournament of " + name, guarded);
}

// The setup must outlive the result.
inline std::unique_ptr<ReportPage> page_for(const Setup& setup, const Arguments& arguments,
                                            bool overwrite) {
  return page_for(arguments.match.html, rules_cell(setup), overwrite,
                  [&](const GameRow& row) { return replay_of(setup.game, row); });
}

}  // namespace damier::detail::app
