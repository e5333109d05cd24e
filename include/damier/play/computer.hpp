// A computer player for any game: an algorithm, a level and a budget.
#pragma once

#include <algorithm>
#include <array>
#include <damier/play/clock.hpp>
#include <damier/play/settings.hpp>
#include <damier/search/detail/textbook.hpp>
#include <damier/search/engine.hpp>
#include <damier/search/mcts.hpp>
#include <damier/search/minimax.hpp>
#include <damier/search/retrograde.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace damier {

namespace detail {

struct Level {
  int depth;
  std::uint64_t nodes;
  double slip_chance;        // A slip is a move that looks good, played without a look ahead:
  std::size_t slip_choices;  // one of this many.
};

inline constexpr std::array<Level, max_level - 1> levels{{{1, 2'000, 0.9, 12},
                                                          {1, 2'000, 0.5, 6},
                                                          {2, 2'000, 0.3, 5},
                                                          {3, 2'000, 0.2, 4},
                                                          {4, 2'000, 0.13, 4},
                                                          {5, 3'000, 0.08, 4},
                                                          {7, 6'000, 0.05, 4},
                                                          {9, 12'000, 0.027, 4},
                                                          {14, 25'000, 0.012, 4}}};

template <class T>
void cap(std::optional<T>& limit, T most) {
  limit = std::min(limit.value_or(most), most);
}

template <class G>
inline constexpr bool has_small_table = HasNumbering<G> && !HasMargin<G>;

}  // namespace detail

/// Plays one side, and keeps what it has learnt from move to move.
template <CheckedGame G>
class Computer {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  /// Hears of the search as it deepens.
  using Report = std::function<void(const Result<Move>&)>;

  /// `progress` hears the fraction done while a `Retrograde` table is built.
  /// Throws `std::invalid_argument` for a setting out of range.
  explicit Computer(G game, Settings settings = {},
                    const std::function<void(double)>& progress = {})
      : Computer(std::move(game), std::move(settings), progress, nullptr) {}

  /// Another player of the same game. They share any `Retrograde` table, which is slow to make.
  Computer with_settings(Settings settings) const {
    return {game_, std::move(settings), {}, table_};
  }

  /// The rules.
  const G& game() const { return game_; }
  /// What it was given.
  const Settings& settings() const { return settings_; }

  /// Whether it plays from a `Retrograde` table, and so needs no search.
  bool knows_every_position() const { return table_ != nullptr; }

  /// Forgets the last game, and winds up the clock.
  void new_game() {
    clock_ = settings_.game_time;
    if (engine_) engine_->clear();
    if (mcts_) mcts_->clear();
  }

  /// From here on, it plays as a new computer with this seed would.
  void reseed(std::uint64_t seed) {
    random_ = Random(seed);
    if (engine_) engine_->reseed(seed);
    if (mcts_) mcts_->reseed(seed);
    new_game();
  }

  /// Chooses a move within its settings. A forced move is played at once.
  Result<Move> think(const Position& position) { return think(position, settings_.limits); }

  /// The same, with other limits for this move.
  Result<Move> think(const Position& position, Limits limits, const Report& report = {}) {
    const detail::Stopwatch stopwatch;
    if (clock_)
      limits = within_clock(limits, *clock_, detail::moves_to_think_about(game_, position));
    Result<Move> result = choose(position, std::move(limits), report);
    if (clock_) *clock_ -= stopwatch.elapsed();
    return result;
  }

 private:
  using Table = std::conditional_t<detail::has_small_table<G>, Retrograde<G>, bool>;

  Computer(G game, Settings settings, [[maybe_unused]] const std::function<void(double)>& progress,
           [[maybe_unused]] const std::shared_ptr<const Table>& table)
      : game_(std::move(game)),
        settings_(std::move(settings)),
        clock_(settings_.game_time),
        random_(settings_.options.seed.value_or(0)) {
    detail::require_range("the level", settings_.level, 1, max_level);
    if (settings_.algorithm == Algorithm::mcts) mcts_.emplace(game_, settings_.options);
    if (settings_.algorithm != Algorithm::alphabeta) return;
    if constexpr (detail::has_small_table<G>) {
      if (game_.position_count() <= max_retrograde_positions)
        table_ = table ? table : std::make_shared<const Table>(game_, progress);
    }
    if (table_) return;
    engine_.emplace(game_, settings_.options);
    engine_->search(game_.start(), {.depth = 0});  // The game fills its own tables off the clock.
  }

  Result<Move> choose(const Position& position, Limits limits, const Report& report) {
    if (const auto outcome = game_.outcome(position))
      return {.score = detail::final_score<G>(*outcome), .exact = true};
    if (settings_.algorithm == Algorithm::random)
      return just(random_.pick(game_.legal_moves(position)));
    if (settings_.level < max_level) {
      const detail::Level& level = detail::levels[static_cast<std::size_t>(settings_.level) - 1];
      if (random_.chance(level.slip_chance)) return slip(position, level.slip_choices);
      detail::cap(limits.depth, level.depth);
      detail::cap(limits.nodes, level.nodes);
    }
    if constexpr (detail::has_small_table<G>) {
      if (table_) return table_->best(position, random_.next());
    }
    if (engine_ ? detail::forced_moves(game_, position).size() == 1
                : game_.legal_moves(position).size() == 1) {
      detail::cap(limits.depth, 1);
    }
    if (engine_) return engine_->search(position, limits, report);
    if (mcts_) return mcts_->search(position, limits, report);
    if (settings_.algorithm == Algorithm::static_value) detail::cap(limits.depth, 1);
    return detail::textbook_search(game_, position, detail::Textbook::minimax, 1, limits, {},
                                   report);
  }

  static Result<Move> just(Move move) { return {.move = move, .line = {move}}; }

  // One of the moves that look best at first sight. Nobody overlooks a move that wins on the spot.
  Result<Move> slip(const Position& position, std::size_t choices) {
    std::vector<Move> moves = detail::to_vector<G>(game_.legal_moves(position));
    random_.shuffle(moves);
    const auto first_sight = [&](Move move) {
      const Position child = game_.apply(position, move);
      return detail::Ply(game_, position, child).for_parent(minimax(game_, child, 0));
    };
    detail::sort_best_first(moves, first_sight);
    const bool wins =
        first_sight(moves[0]) > 0 && detail::is_distance(game_, first_sight(moves[0]));
    return just(moves[wins ? 0 : random_.below(std::min(choices, moves.size()))]);
  }

  G game_;
  Settings settings_;
  std::optional<Seconds> clock_;
  Random random_;
  std::optional<Engine<G>> engine_;
  std::optional<Mcts<G>> mcts_;
  std::shared_ptr<const Table> table_;
};

}  // namespace damier
