// A computer player that takes and gives a game's own positions and moves.
#pragma once

#include <damier/play/any_computer.hpp>
#include <damier/search/minimax.hpp>
#include <damier/search/retrograde.hpp>
#include <damier/search/with_searches.hpp>

namespace damier {

/// Plays one side. It is a typed front of `AnyComputer`, which documents each member. Its
/// constructors call `prepare`.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
class Computer {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using HeldGame = G;
  using Report = std::function<void(const Result<Move>&)>;
  using LinesReport = std::function<void(const std::vector<Result<Move>>&)>;

  explicit Computer(const std::type_identity_t<G>& game, Settings settings = {},
                    const std::function<void(double)>& progress = {})
    requires std::same_as<E, DefaultEvaluator>
      : any_(with_searches(game), std::move(settings), progress) {
    any_.prepare();
  }

  /// With any evaluator in place of the game's, as `Engine` takes it. Under `Algorithm::mcts` it
  /// takes the place of rollouts.
  template <std::same_as<E> Given>
  Computer(const std::type_identity_t<G>& game, Settings settings, const Given& evaluator)
      : any_(with_searches(game, evaluator), std::move(settings)) {
    any_.prepare();
  }

  Computer with_settings(Settings settings) const {
    return {std::in_place, any_.with_settings(std::move(settings))};
  }
  AnyComputer& any() { return any_; }
  const G& game() const { return detail::convert<G>(any_.game()); }
  const Settings& settings() const { return any_.settings(); }
  Algorithm algorithm() const { return any_.algorithm(); }
  bool knows_every_position() const { return any_.knows_every_position(); }

  void new_game() { any_.new_game(); }
  void reseed(std::uint64_t seed) { any_.reseed(seed); }
  void set_earlier(const EarlierPositions& earlier) { any_.set_earlier(earlier); }
  void ponder(const Position& position) { any_.ponder(boxed(position)); }
  void stop_pondering() { any_.stop_pondering(); }

  Result<Move> think(const Position& position) { return think(position, settings().limits); }

  Result<Move> think(const Position& position, Limits limits, const Report& report = {}) {
    return detail::convert<Result<Move>>(
        any_.think(boxed(position), std::move(limits), detail::convert<AnySearch::Report>(report)));
  }

  std::vector<Result<Move>> best_lines(const Position& position, int count, Limits limits,
                                       const LinesReport& report = {}) {
    return detail::convert<std::vector<Result<Move>>>(
        any_.best_lines(boxed(position), count, std::move(limits),
                        detail::convert<AnyEngine::LinesReport>(report)));
  }

 private:
  Computer(std::in_place_t /*tag*/, AnyComputer any) : any_(std::move(any)) {}

  static AnyPosition boxed(const Position& position) {
    return detail::convert<AnyPosition>(position);
  }

  AnyComputer any_;
};

template <CheckedGame G>
Computer(G) -> Computer<G>;
template <class G>
Computer(G, Settings) -> Computer<G>;
template <class G, class Third = DefaultEvaluator>
Computer(G, Settings, Third)
    -> Computer<G, std::conditional_t<Evaluator<Third, G>, Third, DefaultEvaluator>>;

}  // namespace damier
