// The hooks for `train`. A game with a grid needs none of them.
#pragma once

#include <concepts>
#include <cstdint>
#include <damier/core/game.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace damier {

/// What a network may know of a position, in place of the grid.
///
///     int feature_count();
///     MoveList<int, N> features(Position);  // or any container: those that hold, from 0. One that
///                                           // is listed twice counts twice
template <class G>
concept HasFeatures = requires(const G game, const PositionOf<G> position) {
  { game.feature_count() } -> std::integral;
  { game.features(position) } -> detail::RangeOf<std::size_t>;
};

/// `feature_parts(int feature)`: numbers, from 0, of the weights that add up to the feature's own.
/// Features that share a part learn from each other. It costs nothing in play. Only features that
/// are always worth the same may share their first.
template <class G>
concept HasFeatureParts = HasFeatures<G> && requires(const G game) {
  { game.feature_parts(0) } -> detail::RangeOf<std::size_t>;
};

/// What orders the moves, with one weight for each feature. Without it, the network learns a weight
/// for each `Move`, which depends on the position. With chance or seats, no order is learnt.
///
///     int move_feature_count();
///     MoveList<int, N> move_features(Position, Move);
template <class G>
concept HasMoveFeatures =
    HasFeatures<G> && requires(const G game, const PositionOf<G> position, const MoveOf<G> move) {
      { game.move_feature_count() } -> std::integral;
      { game.move_features(position, move) } -> detail::RangeOf<std::size_t>;
    };

/// `std::vector<Features> all_move_features(Position, const std::vector<Move>&)`: `move_features`
/// for each of these moves. It speeds up training where the moves of one position share work.
template <class G>
concept HasAllMoveFeatures =
    HasMoveFeatures<G> &&
    requires(const G game, const PositionOf<G> position, const std::vector<MoveOf<G>> moves) {
      { game.all_move_features(position, moves).front() } -> detail::RangeOf<std::size_t>;
    };

/// The network's size, and how self-play goes: `static constexpr Learning learning{.width = 32};`.
struct Learning {
  int width = 64;           ///< The numbers in each feature's row: 16, 32 or 64.
  bool byte_rows = false;   ///< They have 8 bits, not 16, and their sums are read as they are.
  int phases = 0;           ///< With `int phase(Position)`, from 0: each gets its own last layers.
  std::string_view name{};  ///< Lets one set of weights serve all rules and sizes of this name.
  std::uint64_t nodes = 0;  ///< For each move of self-play. With 0, they rise as it learns.
  int solved_moves = 0;     ///< The last `moves_left` are solved, for exact labels.
  int random_plies = 16;    ///< A game opens with up to so many random moves.
  /// TD(λ): how much of a label comes from the rest of its game. It is 0.8 unless given, or 0.7
  /// with dice or seats.
  std::optional<double> lambda{};
  double scale = 1;          ///< Multiplies the length of each generation.
  bool orders_moves = true;  ///< Whether an order of moves is learnt too.
};

/// `static constexpr Learning learning`: see `Learning`.
template <class G>
concept HasLearning = std::same_as<decltype(G::learning), const Learning>;

/// `G with_weights(std::string_view file)`: the same game, evaluated by the contents of a weight
/// file. `Trainable` adds it to any game. One with its own can follow its features from move to
/// move.
template <class G>
concept HasWithWeights = requires(const G game, std::string_view file) {
  { game.with_weights(file) } -> std::same_as<G>;
};

namespace detail {

template <class G>
inline constexpr Learning learning_of{};
template <HasLearning G>
inline constexpr Learning learning_of<G> = G::learning;

}  // namespace detail
}  // namespace damier
