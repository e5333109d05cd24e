// What `match`, the referee and `standings` share: a game's row, and its way onto the page.
#pragma once

#include <damier/cli/detail/commands/setup.hpp>
#include <damier/cli/detail/scoreboard.hpp>
#include <damier/core/detail/files.hpp>
#include <damier/core/notation.hpp>
#include <damier/play/match.hpp>
#include <damier/play/openings.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace damier::detail::cli {

template <class G>
using Openings = std::vector<std::vector<MoveOf<G>>>;

// None, without a path.
template <class G>
Openings<G> load_openings(const G& game, const std::string& path) {
  if (path.empty()) return {};
  return read_with(path, [&](std::istream& file) { return read_openings(game, file); });
}

// Both games of an opening go to one shard, so that any shard alone is fair.
inline bool owns_game(Shard shard, int number) {
  return shard.owns(static_cast<std::size_t>(number - 1) / 2);
}

template <class G>
std::string rules_cell(const Setup<G>& setup) {
  return std::string(trim(printable(setup.program.name + " " + setup.rules)));
}

// The two sides share `max_margin` discs, as the margin says. A forfeit loses them all.
template <class G>
void count_discs([[maybe_unused]] const G& game, [[maybe_unused]] const PositionOf<G>& last,
                 [[maybe_unused]] GameRow& row) {
  if constexpr (HasMargin<G>) {
    const Score all = game.max_margin();
    const Score margin = row.reason == "rules" ? std::abs(game.outcome(last).value_or(0)) : all;
    row.discs = {(all + row.result * margin) / 2, (all - row.result * margin) / 2};
  }
}

template <class G>
GameRow row_of(const Setup<G>& setup, const MatchGame<MoveOf<G>>& played, const std::string& first,
               const std::string& second) {
  const G& game = setup.game;
  GameRow row{played.number, first,         second,
              played.result, played.reason, format_moves(game, played.moves)};
  const PositionOf<G> last = apply_all(game, game.start(), played.moves);
  count_discs(game, last, row);
  row.rules = rules_cell(setup);
  if (played.reason == "rules") return row;
  const bool on_move = (game.to_move(last) == Player::first) == (played.result < 0);
  row.fault = (on_move ? "at move " + std::to_string(played.moves.size() + 1) : "at the start") +
              ": " + played.message;
  return row;
}

// Throws `InputError` for moves that the game does not allow.
template <class G>
Replay replay_of(const G& game, const GameRow& row) {
  Replay replay{.on_grid = HasGrid<G>};
  if constexpr (HasGrid<G>) replay.labels = labels_of(game);
  const auto show = [&]([[maybe_unused]] const PositionOf<G>& position) {
    if constexpr (HasGrid<G>) {
      replay.boards.push_back(pieces_of(game, position));
    } else if constexpr (HasFormatPosition<G>) {
      std::istringstream drawing(std::string(game.format_position(position)));
      replay.boards.emplace_back();
      for (std::string line; std::getline(drawing, line);) replay.boards.back().push_back(line);
    }
  };
  PositionOf<G> position = game.start();
  show(position);
  for (const MoveOf<G>& move : damier::parse_moves(game, position, row.moves)) {
    replay.moves.emplace_back(game.format_move(move));
    show(position = game.apply(position, move));
  }
  return replay;
}

// Without boards.
inline Replay bare_replay(const GameRow& row) {
  const auto moves = split_words(row.moves);
  return {{moves.begin(), moves.end()}};
}

// None, without `--html`. Where `replay` throws `InputError`, the page shows only the moves.
inline std::unique_ptr<ReportPage> page_for(const Arguments& arguments, const std::string& name,
                                            bool overwrite, const ReportPage::Replayer& replay) {
  if (arguments.match.html.empty()) return nullptr;
  require_writable(arguments.match.html, overwrite);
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
  return std::make_unique<ReportPage>(arguments.match.html, "A tournament of " + name, guarded);
}

// The setup must outlive the result.
template <class G>
std::unique_ptr<ReportPage> page_for(const Setup<G>& setup, const Arguments& arguments,
                                     bool overwrite) {
  return page_for(arguments, setup.program.name, overwrite,
                  [&](const GameRow& row) { return replay_of(setup.game, row); });
}

}  // namespace damier::detail::cli
