// A computer player for any game: an algorithm, a level and a budget.
#pragma once

#include <algorithm>
#include <damier/play/book.hpp>
#include <damier/play/clock.hpp>
#include <damier/play/detail/levels.hpp>
#include <damier/play/detail/searchers.hpp>
#include <damier/play/settings.hpp>
#include <damier/search/detail/textbook.hpp>
#include <damier/search/minimax.hpp>
#include <damier/search/retrograde.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace damier {

namespace detail {

template <class G>
inline constexpr bool has_small_table = HasNumbering<G> && !HasMargin<G>;

// A numbering may give one index to both sides to move, which a repetition tells apart.
template <class G>
bool numbers_each_identity(const G& game) {
  Random random;
  PositionOf<G> position = game.start();
  for (int ply = 0; ply < 200; ++ply) {
    if (identity_of(game, game.position_at(game.index_of(position))) != identity_of(game, position))
      return false;
    position = game.outcome(position) ? game.start()
                                      : game.apply(position, random_move(game, position, random));
  }
  return true;
}

}  // namespace detail

/// Plays one side, and keeps what it has learnt from move to move.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
class Computer {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using HeldGame = G;
  /// Hears of the search as it deepens.
  using Report = std::function<void(const Result<Move>&)>;

  /// `progress` hears the fraction done while a `Retrograde` table is built.
  /// Throws `std::invalid_argument` for a setting out of range.
  explicit Computer(std::type_identity_t<G> game, Settings settings = {},
                    const std::function<void(double)>& progress = {})
    requires std::same_as<E, DefaultEvaluator>
      : Computer(std::move(game), std::move(settings), {}, progress, nullptr) {}

  /// With any evaluator in place of the game's, as `Engine` takes it. Under `Algorithm::mcts` it
  /// takes the place of rollouts.
  template <std::same_as<E> Given>
  Computer(std::type_identity_t<G> game, Settings settings, Given evaluator)
      : Computer(std::move(game), std::move(settings), std::move(evaluator), {}, nullptr) {}

  /// Another player of the same game. They share any `Retrograde` table, which is slow to make.
  Computer with_settings(Settings settings) const {
    return {game_, std::move(settings), evaluator_, {}, table_};
  }

  /// The rules.
  const G& game() const { return game_; }
  /// What it was given.
  const Settings& settings() const { return settings_; }

  /// The algorithm in use: never `automatic`.
  Algorithm algorithm() const {
    if (settings_.algorithm != Algorithm::automatic) return settings_.algorithm;
    return searchers_->mcts ? Algorithm::mcts : Algorithm::alphabeta;
  }

  /// Whether it plays from a `Retrograde` table, and so needs no search.
  bool knows_every_position() const { return table_ != nullptr; }

  /// Forgets the last game, and winds up the clock.
  void new_game() {
    clock_ = settings_.game_time;
    searchers_->for_each([](auto& searcher) { searcher.clear(); });
    set_earlier({});
  }

  /// From here on, it plays as a new computer with this seed would.
  void reseed(std::uint64_t seed) {
    random_ = Random(seed);
    searchers_->for_each([&](auto& searcher) { searcher.reseed(seed); });
    new_game();
  }

  /// As `Engine::set_earlier`: tells it of the game so far, where a repetition is a draw.
  void set_earlier([[maybe_unused]] const EarlierPositions& earlier) {
    if constexpr (HasRepetition<G>) {
      searchers_->for_each([&](auto& searcher) { searcher.set_earlier(earlier); });
      if (!earlier.gives_same_values(earlier_)) table_after_earlier_.reset();
      earlier_ = earlier;
    }
  }

  /// Searches the opponent's position on another thread, off the clock, so that its own next search
  /// starts ahead. It returns at once. Any call that changes the computer ends the pondering.
  void ponder(const Position& position) {
    if (settings_.level == max_level) searchers_->ponder(position);
  }

  /// Ends any pondering.
  void stop_pondering() { searchers_->stop_pondering(); }

  /// Chooses a move within its settings. A forced move is played at once.
  Result<Move> think(const Position& position) { return think(position, settings_.limits); }

  /// The same, with other limits for this move. If they hold only a stop token, the limits of its
  /// settings stay. A stop token of its settings always does.
  Result<Move> think(const Position& position, Limits limits, const Report& report = {}) {
    return on_the_clock(position, std::move(limits),
                        [&](const Limits& left) { return choose(position, left, report); });
  }

  /// The same, among some of the legal moves, at full strength and without the book. Throws
  /// `std::invalid_argument` unless one of them is legal.
  Result<Move> think_among(const Position& position, const std::vector<Move>& moves, Limits limits,
                           const Report& report = {}) {
    const std::vector<Move> legal = detail::legal_among(game_, position, moves);
    return on_the_clock(position, std::move(limits), [&](const Limits& left) {
      if (searchers_->engine && !searchers_->mcts)
        return searchers_->engine->search_among(position, legal, left, report);
      const std::vector<Result<Move>> lines = best_lines(position, INT32_MAX, left);
      return *std::ranges::find_if(lines, [&](const Result<Move>& line) {
        return detail::contains(legal, line.line.front());
      });
    });
  }

  /// The best `count` moves with their scores, best first, at full strength and without the book.
  /// Unless it has a `Retrograde` table or an engine, each move gets a share of the limits.
  std::vector<Result<Move>> best_lines(
      const Position& position, int count, Limits limits,
      const std::function<void(const std::vector<Result<Move>>&)>& report = {}) {
    detail::require_range("the number of lines", count, 1, INT32_MAX);
    stop_pondering();
    if (game_.outcome(position)) return {think(position)};
    const detail::EitherStop stop(limits.stop, settings_.limits.stop);
    if (!limits.is_bounded()) limits = settings_.limits;
    limits.stop = stop.token();
    if (searchers_->engine && !searchers_->mcts)
      return searchers_->engine->best_lines(position, count, limits, report);
    const std::size_t moves = game_.legal_moves(position).size();
    Limits share{.depth = limits.depth, .stop = limits.stop};
    if (limits.time) share.time = *limits.time / static_cast<double>(moves);
    if (limits.nodes) share.nodes = *limits.nodes / moves;
    const auto judge = [&](const Position& child, const Limits&) {
      if (earlier_.draws(game_, child)) return Result<Move>{.score = draw, .exact = true};
      return game_.outcome(child) ? think(child) : search(child, share, {});
    };
    // To its children, the position itself is an earlier one.
    const EarlierPositions before = earlier_;
    EarlierPositions after = before;
    after.add(game_, position);
    set_earlier(after);
    const auto lines = detail::rank_by_children(game_, position, count, {}, judge);
    set_earlier(before);
    return lines;
  }

 private:
  using Table = std::conditional_t<detail::has_small_table<G>, Retrograde<G>, bool>;

  Computer(std::type_identity_t<G> game, Settings settings, E evaluator,
           [[maybe_unused]] const std::function<void(double)>& progress,
           [[maybe_unused]] const std::shared_ptr<const Table>& table)
      : game_(std::move(game)),
        evaluator_(std::move(evaluator)),
        settings_(std::move(settings)),
        clock_(settings_.game_time),
        random_(settings_.options.seed.value_or(0)) {
    detail::require_range("the level", settings_.level, 1, max_level);
    Options options = settings_.options;
    if (settings_.algorithm == Algorithm::mcts)
      searchers_->mcts.emplace(game_, options, evaluator_);
    if (settings_.algorithm != Algorithm::alphabeta && settings_.algorithm != Algorithm::automatic)
      return;
    if constexpr (detail::has_small_table<G>) {
      if (game_.position_count() <= max_retrograde_positions)
        table_ = table ? table : std::make_shared<const Table>(game_, progress);
    }
    if (table_) return;
    if (settings_.algorithm == Algorithm::automatic && !detail::has_evaluation<E>(game_)) {
      options.table_megabytes -= options.table_megabytes / 2;
      searchers_->mcts.emplace(game_, options, evaluator_);
    }
    // The game fills its own tables off the clock.
    searchers_->engine.emplace(game_, options, evaluator_).search(game_.start(), {.depth = 0});
  }

  template <class Task>
  Result<Move> on_the_clock(const Position& position, Limits limits, Task task) {
    const detail::Stopwatch stopwatch;
    stop_pondering();
    const detail::EitherStop stop(limits.stop, settings_.limits.stop);
    if (!limits.is_bounded()) limits = settings_.limits;
    limits.stop = stop.token();
    if (clock_)
      limits = within_clock(limits, *clock_, detail::moves_to_think_about(game_, position));
    Result<Move> result = task(limits);
    if (clock_) *clock_ -= stopwatch.elapsed();
    return result;
  }

  Result<Move> choose(const Position& position, Limits limits, const Report& report) {
    if (const auto outcome = game_.outcome(position))
      return {.score = detail::final_score<G>(*outcome), .exact = true};
    if (settings_.book) {
      if (const auto known = settings_.book->moves(game_, position, earlier_); !known.empty()) {
        Result<Move> result = random_.pick(known);
        result.exact = false;
        return result;
      }
    }
    if (settings_.algorithm == Algorithm::random)
      return just(random_.pick(game_.legal_moves(position)));
    if (settings_.level < max_level) {
      const detail::Level& level = detail::levels[static_cast<std::size_t>(settings_.level) - 1];
      if (random_.chance(level.slip_chance)) return slip(position, level.slip_choices);
      detail::cap(limits.depth, level.depth);
      detail::cap(limits.nodes, level.nodes);
    }
    if (searchers_->engine ? detail::forced_moves(game_, position).size() == 1
                           : game_.legal_moves(position).size() == 1) {
      detail::cap(limits.depth, 1);
    }
    return search(position, std::move(limits), report);
  }

  Result<Move> search(const Position& position, Limits limits, const Report& report) {
    if constexpr (detail::has_small_table<G>) {
      if (table_) return look_up(position, std::move(limits));
    }
    if (searchers_->engine || searchers_->mcts) return searchers_->search(position, limits, report);
    if (settings_.algorithm == Algorithm::static_value) detail::cap(limits.depth, 1);
    return detail::textbook_search(game_, position, detail::Textbook::minimax, 1, limits,
                                   evaluator_, report);
  }

  // A repetition can spoil a win that the shared table knows, but never a draw.
  Result<Move> look_up(const Position& position, [[maybe_unused]] Limits limits) {
    if constexpr (HasRepetition<G>) {
      if (!earlier_.gives_same_values({}) && !earlier_.draws(game_, position) &&
          table_->value(position) != draw) {
        if (detail::numbers_each_identity(game_)) {
          if (!table_after_earlier_) {
            table_after_earlier_ =
                std::make_shared<const Table>(game_, nullptr, max_retrograde_positions, earlier_);
          }
          return table_after_earlier_->best(position, random_.next());
        }
        Engine<G, E> engine(game_, settings_.options, evaluator_);
        engine.set_earlier(earlier_);
        detail::cap(limits.nodes, std::uint64_t{20'000'000});
        return engine.solve(position, limits);
      }
    }
    return table_->best(position, random_.next());
  }

  static Result<Move> just(Move move) { return {.move = move, .line = {move}}; }

  // One of the moves that look best at first sight. Nobody overlooks a move that wins on the spot.
  Result<Move> slip(const Position& position, std::size_t choices) {
    std::vector<Move> moves = detail::to_vector<G>(game_.legal_moves(position));
    random_.shuffle(moves);
    const auto first_sight = [&](Move move) {
      const Position child = game_.apply(position, move);
      return detail::Ply(game_, position, child).for_parent(minimax(game_, child, 0, evaluator_));
    };
    detail::sort_best_first(moves, first_sight);
    const bool wins =
        first_sight(moves[0]) > 0 && detail::is_distance(game_, first_sight(moves[0]));
    return just(moves[wins ? 0 : random_.below(std::min(choices, moves.size()))]);
  }

  G game_;
  E evaluator_;
  Settings settings_;
  std::optional<Seconds> clock_;
  Random random_;
  std::unique_ptr<detail::Searchers<G, E>> searchers_ = std::make_unique<detail::Searchers<G, E>>();
  std::shared_ptr<const Table> table_;
  EarlierPositions earlier_;
  std::shared_ptr<const Table> table_after_earlier_;
};

template <CheckedGame G>
Computer(G) -> Computer<G>;
template <class G>
Computer(G, Settings) -> Computer<G>;
template <class G, class Third = DefaultEvaluator>
Computer(G, Settings, Third)
    -> Computer<G, std::conditional_t<Evaluator<Third, G>, Third, DefaultEvaluator>>;

}  // namespace damier
