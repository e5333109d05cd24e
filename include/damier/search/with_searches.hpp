// Compiles the hot loops for one game, and puts them behind `AnyEngine`.
#pragma once

#include <damier/search/any_engine.hpp>
#include <damier/search/detail/textbook.hpp>
#include <damier/search/engine.hpp>
#include <damier/search/mcts.hpp>
#include <damier/search/perft.hpp>
#include <damier/search/retrograde.hpp>

namespace damier {
namespace detail {

template <class Interface, class Own>
class SearchOf : public Interface {
 public:
  explicit SearchOf(Own own) : own_(std::move(own)) {}

  AnyResult search(const AnyPosition& position, const Limits& limits,
                   const AnySearch::Report& report) final {
    return convert<AnyResult>(own_.search(convert<typename Own::Position>(position), limits,
                                          convert<typename Own::Report>(report)));
  }
  void clear() final { own_.clear(); }
  void set_earlier(const EarlierPositions& earlier) final { own_.set_earlier(earlier); }
  void reseed(std::uint64_t seed) final { own_.reseed(seed); }

 protected:
  Own own_;
};

template <class Own>
class EngineOf final : public SearchOf<AnyEngine, Own> {
  using Position = typename Own::Position;

 public:
  using SearchOf<AnyEngine, Own>::SearchOf;

  AnyResult search_among(const AnyPosition& position, const std::vector<AnyMove>& moves,
                         const Limits& limits, const AnySearch::Report& report) override {
    return convert<AnyResult>(this->own_.search_among(
        convert<Position>(position), convert<std::vector<typename Own::Move>>(moves), limits,
        convert<typename Own::Report>(report)));
  }

  std::vector<AnyResult> best_lines(const AnyPosition& position, int count, const Limits& limits,
                                    const AnyEngine::LinesReport& report) override {
    return convert<std::vector<AnyResult>>(this->own_.best_lines(
        convert<Position>(position), count, limits, convert<typename Own::LinesReport>(report)));
  }

  std::vector<AnyResult> solve_moves(const AnyPosition& position, int count, const Limits& limits,
                                     Proof proof, const AnySearch::Report& report) override {
    return convert<std::vector<AnyResult>>(this->own_.solve_moves(
        convert<Position>(position), count, limits, proof, convert<typename Own::Report>(report)));
  }
};

template <class G>
class ValuesOf final : public AnyValues {
 public:
  ValuesOf(const G& game, std::size_t megabytes, const Tablebase* tablebase)
      : own_(game, megabytes, tablebase) {}

  std::vector<AnyResult> solve(const AnyPosition& position, int count,
                               const Limits& limits) override {
    return convert<std::vector<AnyResult>>(
        own_.solve(convert<PositionOf<G>>(position), count, limits));
  }
  std::vector<AnyResult> look_up(const AnyPosition& position, int count) const override {
    return convert<std::vector<AnyResult>>(own_.look_up(convert<PositionOf<G>>(position), count));
  }
  void clear() override { own_.clear(); }

 private:
  ValueTable<G> own_;
};

// With `G` as `AnyGame` itself, these are the loops of the quick build, in one set for each kind of
// game.
template <class G, class E = DefaultEvaluator, bool ByPayoffs = HasPayoffs<G>>
class SearchesOf final : public Searches {
  using OwnEngine = std::conditional_t<ByPayoffs, PayoffEngine<G, E>, Engine<G, E>>;
  using OwnMcts = std::conditional_t<ByPayoffs, PayoffMcts<G, E>, Mcts<G, E>>;

 public:
  explicit SearchesOf(E evaluator = {}) : evaluator_(std::move(evaluator)) {}

  std::unique_ptr<AnyEngine> engine(const AnyGame& game, const Options& options) const override {
    return std::make_unique<EngineOf<OwnEngine>>(OwnEngine(convert<G>(game), options, evaluator_));
  }

  std::unique_ptr<AnySearch> mcts(const AnyGame& game, const Options& options) const override {
    return std::make_unique<SearchOf<AnySearch, OwnMcts>>(
        OwnMcts(convert<G>(game), options, evaluator_));
  }

  std::uint64_t perft(const AnyGame& game, const AnyPosition& position, int depth) const override {
    return damier::perft(convert<G>(game), convert<PositionOf<G>>(position), depth);
  }

  GameBatch random_games(const AnyGame& game, const Course& course, std::uint64_t first_seed,
                         std::size_t count) const override {
    return detail::random_games(convert<G>(game), convert<PositionOf<G>>(course.start), course,
                                first_seed, count);
  }

  AnyResult textbook(const AnyGame& game, const AnyPosition& position, Textbook kind,
                     int first_depth, const Limits& limits,
                     const AnySearch::Report& report) const override {
    const auto& rules = convert<G>(game);
    const auto& root = convert<PositionOf<G>>(position);
    const auto own_report = convert<typename OwnEngine::Report>(report);
    if constexpr (ByPayoffs) {
      return convert<AnyResult>(
          textbook_payoffs(rules, root, kind, first_depth, limits, evaluator_, own_report));
    } else {
      return convert<AnyResult>(
          textbook_search(rules, root, kind, first_depth, limits, evaluator_, own_report));
    }
  }

  std::unique_ptr<AnyValues> values([[maybe_unused]] const AnyGame& game,
                                    [[maybe_unused]] std::size_t megabytes,
                                    [[maybe_unused]] const Tablebase* tablebase) const override {
    if constexpr (ByPayoffs)
      return std::make_unique<ValuesOf<G>>(convert<G>(game), megabytes, tablebase);
    return nullptr;
  }

 private:
  E evaluator_;
};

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

template <class G>
SolvedGame solve_whole(const AnyGame& any, const EarlierPositions& earlier,
                       const std::function<void(double)>& progress) {
  const Untrained<G>& game = untrained(any.as<G>());
  if (game.position_count() > max_retrograde_positions) return {};
  if (place_of(game, game.start()) > place_of(game, game.position_at(game.position_count() - 1)))
    return {};
  if constexpr (HasRepetition<G>) {
    if (!earlier.empty() && !numbers_each_identity(game)) return {};
  }
  const auto table = std::make_shared<const Retrograde<Untrained<G>>>(
      game, progress, max_retrograde_positions, earlier);
  return [table](const AnyPosition& position, std::uint64_t seed) {
    return convert<AnyResult>(table->best(position.as<PositionOf<G>>(), seed));
  };
}

template <class G>
std::shared_ptr<const Searches> with_any_table(std::shared_ptr<Searches> searches) {
  if constexpr (HasNumbering<Untrained<G>> && !HasMargin<G> && !HasPayoffs<G>)
    searches->solve_whole = solve_whole<G>;
  return searches;
}

template <class G, class E = DefaultEvaluator>
std::shared_ptr<const Searches> searches_for(const E& evaluator = {}) {
  return with_any_table<G>(std::make_shared<SearchesOf<G, E>>(evaluator));
}

}  // namespace detail

/// The game as an `AnyGame` that can be searched at full speed, with any evaluator in place of its
/// own.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
AnyGame with_searches(const G& game, const E& evaluator = {}) {
  if constexpr (std::same_as<G, AnyGame> && std::same_as<E, DefaultEvaluator>) {
    return game;
  } else if constexpr (std::same_as<E, DefaultEvaluator>) {
    return {AnyGame(game).rules(), detail::searches_for<G>()};
  } else {
    return AnyGame(AnyGame(game).rules(), detail::searches_for<G>(evaluator))
        .with_evaluation([evaluator](const AnyPosition& position) {
          return static_cast<Score>(evaluator(detail::convert<PositionOf<G>>(position)));
        });
  }
}

}  // namespace damier
