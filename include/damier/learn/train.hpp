// Learning any game by self-play.
#pragma once

#include <damier/learn/detail/fitter.hpp>
#include <damier/learn/detail/trainer.hpp>
#include <damier/learn/evaluator.hpp>
#include <damier/learn/options.hpp>

namespace damier {

/// Plays a game against itself, fits a network to the results, and leaves `best.weights` in the
/// folder. Those play as the game was given, until a network has clearly beaten that. The game
/// needs a grid, or `features`. A later call goes on from there, however this one
/// ended. Throws `InputError` for a folder of another game or seed, and `std::runtime_error` if it
/// cannot be written.
template <CheckedGame G>
Training train(const G& game, const TrainOptions& options) {
  static_assert(detail::learn::Learnable<G>,
                "damier: to learn, a game needs `rows`, `columns` and `piece_at`, or else "
                "`feature_count` and `features`");
  if constexpr (HasWithWeights<G>) {
    return detail::learn::train_any(with_searches(game), options,
                                    detail::learn::make_fitter<detail::learn::NetworkOf<G>>);
  } else {
    return train(Trainable<G>(game), options);
  }
}

}  // namespace damier
