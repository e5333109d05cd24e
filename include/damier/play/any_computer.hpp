// A computer player for any game: an algorithm, a level and a budget.
#pragma once

#include <algorithm>
#include <damier/core/detail/payoff_guess.hpp>
#include <damier/play/book.hpp>
#include <damier/play/clock.hpp>
#include <damier/play/detail/levels.hpp>
#include <damier/play/detail/searchers.hpp>
#include <damier/play/settings.hpp>
#include <damier/search/detail/child_ranking.hpp>
#include <damier/search/minimax.hpp>
#include <damier/search/tablebase.hpp>

namespace damier {

/// Plays one side of a game that `with_searches` has made, and keeps what it has learnt from move
/// to move.
class AnyComputer {
 public:
  /// Hears of the search as it deepens.
  using Report = std::function<void(const AnyResult&)>;

  /// `progress` hears the fraction done while a `Retrograde` table is built.
  /// Throws `std::invalid_argument` for a setting out of range.
  explicit AnyComputer(AnyGame game, Settings settings = {},
                       const std::function<void(double)>& progress = {})
      : AnyComputer(std::move(game), std::move(settings), progress, {}) {}

  /// Another player of the same game. They share any `Retrograde` table, which is slow to make.
  AnyComputer with_settings(Settings settings) const {
    AnyComputer other(game_, std::move(settings), {}, table_);
    other.whole_ = whole_;
    other.use_whole_game();
    return other;
  }

  /// With chance or seats, `Algorithm::automatic` at full level, and no limit on depth or nodes:
  /// tries to solve the whole game now, off the clock, in at most 200 MB and this time. It then
  /// plays perfectly, and so does any computer made from it by `with_settings`.
  void prepare(Seconds most = Seconds(10)) {
    if (wants_whole_game() && !std::exchange(whole_->tried, true)) {
      auto values = detail::searches_of(game_).values(game_, 200, nullptr);
      try {
        if (!values->solve(game_.start(), 1, {.time = most, .stop = settings_.limits.stop}).empty())
          whole_->values = std::move(values);
      } catch (const std::length_error&) {
        return;
      }
    }
    use_whole_game();
  }

  /// The rules.
  const AnyGame& game() const { return game_; }
  /// What it was given.
  const Settings& settings() const { return settings_; }

  /// The algorithm in use: never `automatic`.
  Algorithm algorithm() const {
    if (settings_.algorithm != Algorithm::automatic) return settings_.algorithm;
    return searchers_->mcts ? Algorithm::mcts : Algorithm::alphabeta;
  }

  /// Whether it plays from a `Retrograde` table or a `ValueTable`, and so needs no search.
  bool knows_every_position() const { return table_ != nullptr || searchers_->whole != nullptr; }

  /// Forgets the last game, and winds up the clock.
  void new_game() {
    clock_ = settings_.game_time;
    searchers_->clear();
    set_earlier({});
  }

  /// From here on, it plays as a new computer with this seed would.
  void reseed(std::uint64_t seed) {
    random_ = Random(seed);
    searchers_->for_each([&](auto& searcher) { searcher.reseed(seed); });
    new_game();
  }

  /// As `Engine::set_earlier`: tells it of the game so far, where a repetition is a draw.
  void set_earlier(const EarlierPositions& earlier) {
    if (game_.hooks().repetitions == 0) return;
    searchers_->for_each([&](auto& searcher) { searcher.set_earlier(earlier); });
    if (!earlier.gives_same_values(earlier_)) table_after_earlier_ = {};
    earlier_ = earlier;
  }

  /// Searches the opponent's position on another thread, off the clock, so that its own next search
  /// starts ahead. It returns at once. Any call that changes the computer ends the pondering.
  void ponder(const AnyPosition& position) {
    if (settings_.level == max_level) searchers_->ponder(position);
  }

  /// Ends any pondering.
  void stop_pondering() { searchers_->stop_pondering(); }

  /// Chooses a move within its settings. A forced move is played at once. Before a roll there is no
  /// move, but only a value.
  AnyResult think(const AnyPosition& position) { return think(position, settings_.limits); }

  /// The same, with other limits for this move. If they hold only a stop token, the limits of its
  /// settings stay. A stop token of its settings always does.
  AnyResult think(const AnyPosition& position, Limits limits, const Report& report = {}) {
    return on_the_clock(position, std::move(limits),
                        [&](const Limits& left) { return choose(position, left, report); });
  }

  /// The same, among some of the legal moves, at full strength and without the book. Throws
  /// `std::invalid_argument` unless one of them is legal.
  AnyResult think_among(const AnyPosition& position, const std::vector<AnyMove>& moves,
                        Limits limits, const Report& report = {}) {
    const std::vector<AnyMove> legal = detail::legal_among(game_, position, moves);
    return on_the_clock(position, std::move(limits), [&](const Limits& left) {
      if (searchers_->engine && !searchers_->mcts && !searchers_->values)
        return searchers_->engine->search_among(position, legal, left, report);
      const std::vector<AnyResult> lines = best_lines(position, INT32_MAX, left);
      return *std::ranges::find_if(
          lines, [&](const AnyResult& line) { return detail::contains(legal, line.line.front()); });
    });
  }

  /// The best `count` moves with their scores, best first, at full strength and without the book.
  /// Unless it has a `Retrograde` table or an engine, each move gets a share of the limits.
  std::vector<AnyResult> best_lines(
      const AnyPosition& position, int count, Limits limits,
      const std::function<void(const std::vector<AnyResult>&)>& report = {}) {
    detail::require_range("the number of lines", count, 1, INT32_MAX);
    stop_pondering();
    if (game_.outcome(position)) return {think(position)};
    const detail::EitherStop stop(limits.stop, settings_.limits.stop);
    if (!limits.is_bounded()) limits = settings_.limits;
    limits.stop = stop.token();
    if (auto exact = searchers_->solve_if_small(position, count, limits); !exact.empty())
      return exact;
    if (game_.hooks().payoffs() && (count == 1 || game_.is_chance(position))) {
      return {search(position, limits, [&](const AnyResult& line) {
        if (report) report({line});
      })};
    }
    if (searchers_->engine && !searchers_->mcts)
      return searchers_->engine->best_lines(position, count, limits, report);
    const std::size_t moves = game_.legal_moves(position).size();
    Limits share{.depth = limits.depth, .stop = limits.stop};
    if (limits.time) share.time = *limits.time / static_cast<double>(moves);
    if (limits.nodes) share.nodes = *limits.nodes / moves;
    const auto judge = [&](const AnyPosition& child, const Limits&) {
      if (earlier_.draws(game_, child)) return AnyResult{.score = draw, .exact = true};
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
  AnyComputer(AnyGame game, Settings settings, const std::function<void(double)>& progress,
              const detail::SolvedGame& table)
      : game_(std::move(game)),
        settings_(std::move(settings)),
        clock_(settings_.game_time),
        random_(settings_.options.seed.value_or(0)),
        searchers_(std::make_unique<detail::Searchers>(game_)) {
    detail::require_range("the level", settings_.level, 1, max_level);
    if (settings_.tablebase) settings_.options.tablebase = settings_.tablebase.get();
    Options options = settings_.options;
    if (settings_.algorithm == Algorithm::mcts) searchers_->mcts = make_mcts(game_, options);
    if (settings_.algorithm != Algorithm::alphabeta && settings_.algorithm != Algorithm::automatic)
      return;
    if (game_.hooks().payoffs()) {
      make_payoff_searchers(options);
      return;
    }
    if (const auto solve_whole = detail::searches_of(game_).solve_whole;
        solve_whole != nullptr && !has_start_stored())
      table_ = table ? table : solve_whole(game_, {}, progress);
    if (table_) return;
    if (settings_.algorithm == Algorithm::automatic && !game_.hooks().evaluate) {
      options.table_megabytes -= options.table_megabytes / 2;
      searchers_->mcts = make_mcts(game_, options);
    }
    searchers_->engine = make_engine(game_, options);
    searchers_->engine->search(game_.start(),
                               {.depth = 0});  // The game fills its own tables off the clock.
  }

  void make_payoff_searchers(Options options) {
    const bool automatic = settings_.algorithm == Algorithm::automatic;
    if (automatic && options.pruning != Pruning::minimax) {
      searchers_->values =
          detail::searches_of(game_).values(game_, options.table_megabytes / 2, options.tablebase);
      options.table_megabytes -= options.table_megabytes / 2;
    }
    if (automatic && detail::prefers_mcts(game_)) {
      searchers_->mcts = make_mcts(game_, options);
    } else {
      searchers_->engine = make_engine(game_, options);
    }
  }

  bool wants_whole_game() const {
    return searchers_->values && game_.hooks().key && settings_.level == max_level &&
           !settings_.limits.depth && !settings_.limits.nodes && !has_start_stored();
  }

  bool has_start_stored() const {
    return !detail::known_lines(game_, settings_.options, game_.start(), 1).empty();
  }

  void use_whole_game() { searchers_->whole = wants_whole_game() ? whole_->values.get() : nullptr; }

  template <class Task>
  AnyResult on_the_clock(const AnyPosition& position, Limits limits, Task task) {
    const detail::Stopwatch stopwatch;
    stop_pondering();
    const detail::EitherStop stop(limits.stop, settings_.limits.stop);
    if (!limits.is_bounded()) limits = settings_.limits;
    limits.stop = stop.token();
    if (clock_)
      limits = within_clock(limits, *clock_, detail::moves_to_think_about(game_, position));
    AnyResult result = task(limits);
    if (clock_) *clock_ -= stopwatch.elapsed();
    return result;
  }

  AnyResult choose(const AnyPosition& position, Limits limits, const Report& report) {
    if (const auto outcome = game_.outcome(position)) {
      if (!game_.hooks().payoffs())
        return {.score = detail::final_score(game_, *outcome), .exact = true};
      return detail::payoff_result(game_, position, *detail::final_values(game_, position), true);
    }
    if (game_.is_chance(position)) return best_lines(position, 1, limits).front();
    if (settings_.book) {
      if (const auto known = settings_.book->moves(game_, position, earlier_); !known.empty()) {
        AnyResult result = random_.pick(known);
        result.exact = false;
        return result;
      }
    }
    if (settings_.algorithm == Algorithm::random)
      return just(random_.pick(detail::some_moves(game_, position)));
    if (settings_.level < max_level) {
      const detail::Level& level = detail::levels[static_cast<std::size_t>(settings_.level) - 1];
      if (random_.chance(level.slip_chance)) return slip(position, level.slip_choices);
      detail::cap(limits.depth, level.depth);
      detail::cap(limits.nodes, level.nodes);
    }
    const bool knows_forced = searchers_->engine && !game_.hooks().payoffs();
    if ((knows_forced ? game_.forced_moves(position) : game_.legal_moves(position)).size() == 1) {
      detail::cap(limits.depth, 1);
      if (game_.hooks().payoffs()) detail::cap(limits.nodes, std::uint64_t{16});
    }
    if (auto exact = searchers_->solve_if_small(position, 1, limits); !exact.empty())
      return exact.front();
    return search(position, std::move(limits), report);
  }

  AnyResult search(const AnyPosition& position, Limits limits, const Report& report) {
    if (table_) return look_up(position, std::move(limits));
    if (searchers_->engine || searchers_->mcts) return searchers_->search(position, limits, report);
    if (settings_.algorithm == Algorithm::static_value) detail::cap(limits.depth, 1);
    return detail::searches_of(game_).textbook(game_, position, detail::Textbook::minimax, 1,
                                               limits, report);
  }

  // A repetition can spoil a win that the shared table knows, but never a draw.
  AnyResult look_up(const AnyPosition& position, Limits limits) {
    AnyResult known = table_(position, random_.next());
    if (known.score == draw || earlier_.gives_same_values({}) || earlier_.draws(game_, position))
      return known;
    if (!table_after_earlier_)
      table_after_earlier_ = detail::searches_of(game_).solve_whole(game_, earlier_, {});
    if (table_after_earlier_) return table_after_earlier_(position, random_.next());
    const auto engine = make_engine(game_, settings_.options);
    engine->set_earlier(earlier_);
    detail::cap(limits.nodes, std::uint64_t{20'000'000});
    return engine->solve(position, limits);
  }

  static AnyResult just(const AnyMove& move) { return {.move = move, .line = {move}}; }

  // One of the moves that look best at first sight. Nobody overlooks a move that wins on the spot.
  AnyResult slip(const AnyPosition& position, std::size_t choices) {
    std::vector<AnyMove> moves = game_.legal_moves(position);
    random_.shuffle(moves);
    if (game_.hooks().payoffs()) {
      const std::vector<AnyResult> ranked = at_first_sight(position, moves);
      const bool wins = game_.seats() > 1 && ranked[0].exact && ranked[0].value > 0;
      return just(ranked[wins ? 0 : random_.below(std::min(choices, moves.size()))].line.front());
    }
    const auto first_sight = [&](const AnyMove& move) {
      const AnyPosition child = game_.apply(position, move);
      return detail::Ply(game_, position, child).for_parent(minimax(game_, child, 0));
    };
    detail::sort_best_first(moves, first_sight);
    const bool wins =
        first_sight(moves[0]) > 0 && detail::is_distance(game_, first_sight(moves[0]));
    return just(moves[wins ? 0 : random_.below(std::min(choices, moves.size()))]);
  }

  std::vector<AnyResult> at_first_sight(const AnyPosition& position,
                                        const std::vector<AnyMove>& moves) const {
    const DefaultEvaluator evaluator;
    const detail::PayoffGuess guess(game_, evaluator);
    std::vector<AnyResult> ranked;
    for (const AnyMove& move : moves) {
      const AnyPosition child = game_.apply(position, move);
      const auto payoffs = detail::final_values(game_, child);
      ranked.push_back(detail::payoff_result(game_, position, payoffs ? *payoffs : guess(child),
                                             payoffs.has_value(), {move}));
    }
    detail::sort_by_value(ranked, [](const AnyResult& result) { return result.value; });
    return ranked;
  }

  AnyGame game_;

  Settings settings_;
  std::optional<Seconds> clock_;
  Random random_;
  std::unique_ptr<detail::Searchers> searchers_;
  detail::SolvedGame table_;
  std::shared_ptr<detail::WholeGame> whole_ = std::make_shared<detail::WholeGame>();
  EarlierPositions earlier_;
  detail::SolvedGame table_after_earlier_;
};

}  // namespace damier
