// Turns what the games show into flaws.
#pragma once

#include <damier/balance/detail/figures.hpp>
#include <damier/balance/detail/players.hpp>
#include <damier/balance/detail/usage.hpp>

namespace damier::detail::balancing {

inline Flaw endless_games(const Outcomes& outcomes, int plies, const SampleGame& game) {
  return {Flaw::Kind::endless,
          with_commas(outcomes.cut_off) + " of " + count_of(outcomes.games, "game") + " of " +
              game.players + " did not end within " + count_of(plies, "move") + ".",
          game, game.moves.size()};
}

inline Flaw unused_moves(const AnyGame& game, const std::vector<MoveUse::Offer>& unused) {
  std::vector<std::string> names;
  for (const MoveUse::Offer& offer : unused) {
    if (game.hooks().format_move) names.push_back(game.format_move(offer.move));
  }
  return {Flaw::Kind::unused_move,
          "The computer never plays " + counted(unused.size(), "move") +
              " that it is often offered" + list_choices(": ", names, " and ") +
              (names.size() > 13 ? "" : "."),
          *unused.front().game, unused.front().step};
}

// As the game's own moves would name it.
inline std::string name_of(const AnyGame& game, Labels labels, Cell cell) {
  if (labels == Labels::from_top) return format_cell(cell);
  if (labels == Labels::from_bottom) return format_cell({game.rows() - 1 - cell.row, cell.column});
  return "row " + std::to_string(cell.row + 1) + " column " + std::to_string(cell.column + 1);
}

inline Flaw unused_cells(const AnyGame& game, const std::vector<Cell>& unused, int games,
                         const SampleGame& sample) {
  const Labels labels = game.hooks().format_move ? labels_of(game) : Labels::none;
  std::vector<std::string> names;
  names.reserve(unused.size());
  for (const Cell cell : unused) names.push_back(name_of(game, labels, cell));
  return {Flaw::Kind::unused_cell,
          counted(unused.size(), "cell") + (unused.size() == 1 ? " is" : " are") +
              " never used in " + count_of(games, "game") + list_choices(": ", names, " and ") +
              (names.size() > 13 ? "" : "."),
          sample, sample.moves.size()};
}

// It may be level, and is surely not far behind.
inline bool is_as_good_as_search(const Tally& tally) {
  const Estimate score = estimate_of(tally);
  return tally.games() > 0 && score.low >= 0.4 && score.high >= 0.5;
}

inline Flaw strong_rule(SimpleRule rule, const Tally& tally, SampleGame game) {
  game.players = name_of(rule) + " in " + game.players + ", against the computer";
  return {Flaw::Kind::simple_rule,
          "A simple rule is as good as search: " + name_of(rule) + " scores " +
              spell_share(estimate_of(tally)) + " against the computer.",
          game, game.moves.size()};
}

}  // namespace damier::detail::balancing
