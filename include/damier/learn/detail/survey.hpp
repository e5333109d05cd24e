// Plays random games, to choose how a new network is to look at a game.
#pragma once

#include <cmath>
#include <damier/core/any_game.hpp>
#include <damier/core/repetition.hpp>
#include <damier/nnue/model.hpp>
#include <set>

namespace damier::detail::learn {

// Calls `visit(position, is_over)` for each position of random games, until it has had so many.
template <class Visitor>
void visit_random_games(const AnyGame& game, int positions, Visitor visit) {
  Random random;
  for (int round = 0; round < 2000 && positions > 0; ++round) {
    AnyPosition position = game.start();
    for (int ply = 0; ply < 1000; ++ply, --positions) {
      const bool is_over = game.outcome(position).has_value();
      visit(position, is_over);
      if (is_over) break;
      position = game.apply(position, random_move(game, position, random));
    }
  }
}

// The characters that a grid shows. Weights of version 2 hold what just these games find.
inline std::string survey_pieces(const AnyGame& game) {
  const std::string start = cells_of(game, game.start());
  std::string pieces = ".";
  Random random;
  for (int round = 0, plies = 0; round < 500 && plies < 20'000; ++round) {
    AnyPosition position = game.start();
    for (int ply = 0; ply < 1000 && !game.outcome(position); ++ply, ++plies) {
      const std::string cells = cells_of(game, position);
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (start[cell] != '#' && cells[cell] != '\n' &&
            pieces.find(cells[cell]) == std::string::npos)
          pieces += cells[cell];
      }
      position = game.apply(position, random_move(game, position, random));
    }
  }
  std::sort(pieces.begin() + 1, pieces.end());
  return pieces;
}

// The outlook of every network in a file of version 2.
inline Outlook plain_outlook(const AnyGame& game) {
  if (!learns_from_grid(game)) return {};
  return {game.rows(), game.columns(), survey_pieces(game)};
}

// Whether each piece has a counterpart, and the next seat sees the start just as the first does.
inline bool starts_alike(const AnyGame& game, const Outlook& outlook, int way) {
  const std::string start = cells_of(game, game.start());
  const View first(start.size(), outlook.pieces);
  const View next = next_view(game, first, outlook, way);
  for (const char piece : outlook.pieces.substr(1)) {
    if (next.digit(piece) == 0) return false;
  }
  for (std::size_t cell = 0; cell < start.size(); ++cell) {
    const char there = start[next.places[cell]];
    if ((there == '#') != (start[cell] == '#') || first.digit(there) != next.digit(start[cell]))
      return false;
  }
  return next.digits != first.digits;
}

// An empty board looks alike every way, though Hex's players join different sides. So this takes
// the way in which the second seat's wins look most like those of the first. The rules need not
// be quite symmetrical, since each seat keeps its own head.
inline std::optional<int> survey_turn(const AnyGame& game, const Outlook& outlook) {
  std::vector<int> ways;
  for (int way = 0; way < count_ways(outlook.rows, outlook.columns); ++way) {
    if (starts_alike(game, outlook, way)) ways.push_back(way);
  }
  if (ways.size() < 2) return ways.empty() ? std::nullopt : std::optional(ways.front());

  const Windows windows(outlook, cells_of(game, game.start()));
  std::array<std::vector<Board>, 2> won;
  visit_random_games(game, 60'000, [&](const AnyPosition& position, bool is_over) {
    if (!is_over) return;
    const SeatValues<AnyGame> payoffs = *final_values(game, position);
    if (payoffs[0] != payoffs[1])
      won[payoffs[0] > payoffs[1] ? 0 : 1].emplace_back(cells_of(game, position));
  });
  const auto frequencies = [&](const std::vector<Board>& boards, const View& view) {
    std::vector<std::uint32_t> features;
    for (const Board& board : boards) windows.list(board, view, features);
    std::vector<double> shares(windows.feature_count());
    for (const std::uint32_t feature : features)
      shares[feature] += 1 / static_cast<double>(boards.size());
    return shares;
  };
  const View first(windows.start().size(), outlook.pieces);
  const std::vector<double> wanted = frequencies(won[0], first);
  return std::ranges::min(ways, {}, [&](int way) {
    const std::vector<double> found = frequencies(won[1], next_view(game, first, outlook, way));
    return std::transform_reduce(found.begin(), found.end(), wanted.begin(), 0.0, std::plus(),
                                 [](double one, double other) { return std::pow(one - other, 2); });
  });
}

// What the moves of random games do to the grid.
struct Habits {
  bool only_places = true;
  bool pieces_stay = true;
  // Summed over the positions that have a move.
  std::ptrdiff_t positions = 0;
  std::ptrdiff_t moves = 0;
  std::ptrdiff_t empty_cells = 0;
  std::ptrdiff_t replaced_pieces = 0;

  explicit Habits(const AnyGame& game) {
    std::string before;
    visit_random_games(game, 2000, [&](const AnyPosition& position, bool is_over) {
      const std::string cells = cells_of(game, position);
      for (std::size_t cell = 0; cell < before.size(); ++cell) {
        if (before[cell] == '.' || before[cell] == cells[cell]) continue;
        only_places = false;
        pieces_stay = pieces_stay && cells[cell] != '.';
        replaced_pieces += cells[cell] != '.' ? 1 : 0;
      }
      before = is_over ? "" : cells;
      if (is_over) return;
      ++positions;
      moves += std::ssize(game.legal_moves(position));
      empty_cells += std::ranges::count(cells, '.');
    });
  }

  // As in Connect Four or Reversi. Which cells are open is then hard to see through small windows.
  bool closes_most_cells() const { return pieces_stay && 2 * moves < empty_cells; }
  bool turns_many_pieces() const { return replaced_pieces > positions; }
};

// Small windows are learnt sooner. But where a move only places a piece, the aim is often a line.
// With more than two seats, squares have too many patterns for the games that can be played. Where
// pieces both move and are turned over, a move changes so many windows that lines cost too much.
inline Layout choose_layout(const AnyGame& game, const Habits& habits) {
  if (game.seats() > 2) return Layout::threes;
  if (game.hooks().board_style == BoardStyle::hexagons) return Layout::rhombi_and_threes;
  if (habits.only_places) return Layout::squares_and_fours;
  const bool churns = habits.turns_many_pieces() && !habits.pieces_stay && !game.hooks().payoffs();
  return churns ? Layout::squares : Layout::squares_and_threes;
}

// Whether most moves can be told from their siblings by their marks.
inline bool have_own_marks(const AnyGame& game) {
  std::size_t moves = 0;
  std::size_t distinct = 0;
  visit_random_games(game, 300, [&](const AnyPosition& position, bool is_over) {
    if (is_over) return;
    const Board board(cells_of(game, position));
    std::set<Marks> seen;
    for (const AnyMove& move : game.legal_moves(position)) {
      const Board child(cells_of(game, game.apply(position, move)));
      seen.insert(find_marks(board, child, seat_to_move(game, position)));
      ++moves;
    }
    distinct += seen.size();
  });
  return 4 * distinct > 3 * moves;
}

// An evaluation's unit is the game's own, so it is set against its usual size.
inline std::optional<int> survey_own_unit(const AnyGame& game) {
  if (!has_own_evaluation(game)) return std::nullopt;
  if (game.hooks().seats) return 1;
  if (has_margin(game)) return unit_of(game);
  double squares = 0;
  int count = 0;
  visit_random_games(game, 5000, [&](const AnyPosition& position, bool is_over) {
    if (is_over) return;
    squares += std::pow(own_evaluation(game, position), 2);
    ++count;
  });
  if (squares == 0) return std::nullopt;
  return std::max(static_cast<int>(std::sqrt(squares / count)), 1);
}

// With seats: how far the payoffs lie from the game's own guess, or else from their mean.
inline void survey_payoffs(const AnyGame& game, Outlook& outlook) {
  std::vector<double> misses;
  SeatValues<AnyGame> guess{};
  if (!game.outcome(game.start())) guess = base_payoffs(game, outlook, game.start());
  visit_random_games(game, 20'000, [&](const AnyPosition& position, bool is_over) {
    if (!is_over) return;
    const Payoffs payoffs = *game.payoffs(position);
    for (std::size_t seat = 0; seat < payoffs.size(); ++seat)
      misses.push_back(payoffs[seat] - guess[seat]);
  });
  const auto count = static_cast<double>(std::max<std::size_t>(misses.size(), 1));
  const double mean = outlook.own_unit ? 0 : std::reduce(misses.begin(), misses.end()) / count;
  double squares = 0;
  for (const double miss : misses) squares += std::pow(miss - mean, 2) / count;
  if (!std::isfinite(squares))
    throw std::logic_error("a payoff is not a number: `check` shows where");
  outlook.unit_power = squares > 0 ? static_cast<int>(std::lround(std::log2(squares) / 2)) : 0;
  const double centre = std::clamp(std::ldexp(mean, -*outlook.unit_power), -1e9, 1e9);
  if (std::lround(centre) != 0) outlook.centre = static_cast<int>(std::lround(centre));
}

inline void survey_grid(const AnyGame& game, Outlook& outlook) {
  const Hooks& hooks = game.hooks();
  const Habits habits(game);
  outlook.layout = choose_layout(game, habits);
  if (game.seats() > 1) outlook.turn = survey_turn(game, outlook);
  // With dice or seats the sums are made afresh, so each window costs more.
  outlook.reads_neighbourhoods = !hooks.payoffs();
  outlook.marks_moves = hooks.learning.orders_moves && !hooks.payoffs() && have_own_marks(game);
  outlook.shows_open_cells = !hooks.chance && habits.closes_most_cells();
}

inline Outlook survey(const AnyGame& game) {
  Outlook outlook = plain_outlook(game);
  if (!game.rules()->runs_network) {
    if (outlook.has_grid()) survey_grid(game, outlook);
    outlook.own_unit = survey_own_unit(game);
  }
  if (game.hooks().seats) survey_payoffs(game, outlook);
  return outlook;
}

// The most features that a position of random play has.
inline std::size_t most_features_met(const Features<AnyGame>& features) {
  std::size_t most = 0;
  Features<AnyGame>::List found;
  visit_random_games(features.game(), 200, [&](const AnyPosition& position, bool is_over) {
    found.clear();
    if (!is_over) features.list(position, found);
    most = std::max(most, found.size());
  });
  return most;
}

// Where a game of self-play is cut off. Most games must reach their end, or nothing would tell the
// network who wins; but one that can wander for ever must not take all the time. A puzzle with dice
// may last far longer when it is played well.
inline std::size_t longest_game(const AnyGame& game) {
  constexpr std::size_t least = 400;
  constexpr std::size_t most = 20'000;
  if (game.seats() == 1 && game.hooks().chance) return most;
  Random random;
  std::vector<std::size_t> lengths;
  for (int round = 0; round < 9; ++round) {
    AnyPosition position = game.start();
    EarlierPositions earlier;
    std::size_t plies = 0;
    for (; plies < most && !earlier.outcome(game, position); ++plies) {
      earlier.add(game, position);
      position = game.apply(position, random_move(game, position, random));
    }
    if (plies < most) lengths.push_back(plies);
  }
  std::ranges::sort(lengths);
  return lengths.empty() ? least : std::clamp(2 * lengths[lengths.size() / 2], least, most);
}

}  // namespace damier::detail::learn
