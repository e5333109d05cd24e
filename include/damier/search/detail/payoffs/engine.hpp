// What `Engine` is for a game with chance or seats. Its members are documented there.
#pragma once

#include <damier/search/detail/child_ranking.hpp>
#include <damier/search/detail/payoffs/deepening.hpp>
#include <damier/search/value_table.hpp>

namespace damier::detail {

template <class G, class E>
class PayoffEngine {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using HeldGame = G;
  using Lines = std::vector<Result<Move>>;
  using Report = std::function<void(const Result<Move>&)>;
  using LinesReport = std::function<void(const Lines&)>;

  explicit PayoffEngine(G game, const Options& options = {}, E evaluator = {})
      : rules_(std::make_unique<Rules>(std::move(game), std::move(evaluator))),
        options_(validated(options)),
        values_(rules_->game, std::max(options.table_megabytes, usual_value_megabytes),
                options.tablebase) {
    Options share = options_;
    share.table_megabytes /= static_cast<std::size_t>(options_.threads);
    for (int thread = 0; thread < options_.threads && hooks_of(rules_->game).key; ++thread)
      caches_.emplace_back(share);
  }

  const G& game() const { return rules_->game; }

  Result<Move> search(const Position& position, const Limits& limits, const Report& report = {}) {
    return search_lines(position, 1, {}, limits, for_the_best(report)).front();
  }

  Result<Move> search_among(const Position& position, const std::vector<Move>& moves,
                            const Limits& limits, const Report& report = {}) {
    const std::vector<Move> legal = legal_among(game(), position, moves);
    return search_lines(position, 1, legal, limits, for_the_best(report)).front();
  }

  Lines best_lines(const Position& position, int count, const Limits& limits,
                   const LinesReport& report = {}) {
    require_range("the number of lines", count, 1, INT32_MAX);
    return search_lines(position, count, {}, limits, report);
  }

  // There is no quicker way to a weaker answer, so these three are the same.
  Result<Move> solve(const Position& position, const Limits& limits = {}) {
    return solve_moves(position, 1, limits).front();
  }
  Result<Move> solve_line(const Position& position, const Limits& limits = {}) {
    return solve(position, limits);
  }
  Result<Move> solve_weak(const Position& position, const Limits& limits = {}) {
    return solve(position, limits);
  }

  Lines solve_moves(const Position& position, int count, const Limits& limits = {},
                    Proof /*proof*/ = Proof::value, const Report& report = {}) {
    Lines lines = values_.solve(position, count, limits);
    if (lines.empty()) return {search(position, {.depth = 0})};
    for (const Result<Move>& line : lines) {
      if (report && line.exact) report(line);
    }
    return lines;
  }

  void clear() {
    for (auto& cache : caches_) cache.clear();
    values_.clear();
  }
  void set_earlier(const EarlierPositions& /*earlier*/) {}
  void reseed(std::uint64_t seed) { options_.seed = seed; }

 private:
  // They stay in one place when the engine moves, since the guess refers to the others.
  struct Rules {
    Rules(G given, E given_evaluator)
        : game(std::move(given)), evaluator(std::move(given_evaluator)) {}

    G game;
    E evaluator;
    PayoffGuess<G, E> guess{game, evaluator};
  };

  static LinesReport for_the_best(const Report& report) {
    return [&report](const Lines& lines) {
      if (report) report(lines.front());
    };
  }

  Lines search_lines(const Position& position, int count, const std::vector<Move>& moves,
                     const Limits& limits, const LinesReport& report) {
    if (Lines known = known_lines(game(), options_, position, count, moves); !known.empty()) {
      if (report) report(known);
      return known;
    }
    return PayoffDeepening<G, E>(game(), rules_->guess, PayoffMethod::engine, options_, caches_,
                                 limits, probe_for<G>(options_, position))
        .search(position, count, moves, 1, report);
  }

  std::unique_ptr<Rules> rules_;
  Options options_;
  std::vector<ValueCache<SeatValues<G>>> caches_;
  ValueTable<G> values_;
};

}  // namespace damier::detail
