// Replays games into samples. Only the moves are kept, so memory does not depend on the game.
#pragma once

#include <damier/core/any_game.hpp>
#include <damier/learn/detail/any_fitter.hpp>
#include <damier/learn/detail/games.hpp>
#include <damier/nnue/features.hpp>

namespace damier::detail::learn {

class Sampler {
 public:
  Sampler(const Features<AnyGame>& features, Random random)
      : game_(features.game()), features_(features), random_(random) {}

  // About `count` positions of random games, shuffled; or fewer, where they are large.
  const Samples& draw(const std::vector<const Episode*>& games, std::size_t count) {
    samples_.all.clear();
    samples_.numbers.clear();
    for (std::size_t tries = 0;
         tries < count && samples_.all.size() < count && samples_.numbers.size() < (1 << 22);
         ++tries)
      replay(*games[random_.below(games.size())]);
    random_.shuffle(samples_.all);
    return samples_;
  }

 private:
  void replay(const Episode& played) {
    AnyPosition position = game_.start();
    for (const Step& step : played) {
      if (game_.outcome(position)) fail();
      const auto moves = game_.legal_moves(position);
      const auto move_at = [&](std::int16_t place) -> const AnyMove& {
        if (static_cast<std::size_t>(place) >= moves.size()) fail();
        return moves[static_cast<std::size_t>(place)];
      };
      // The positions of one game are much alike.
      if (step.labelled != 0 && random_.chance(0.5)) {
        add_value(position, step);
        if (step.best != Step::none && features_.shape().moves > 0 && random_.chance(0.5)) {
          add_order(position, move_at(step.best), game_.plausible_moves(position));
        }
      }
      position = game_.apply(position, move_at(step.played));
    }
  }

  [[noreturn]] static void fail() {
    throw InputError("the folder's games do not follow these rules");
  }

  std::uint32_t used() const { return static_cast<std::uint32_t>(samples_.numbers.size()); }

  void add_value(const AnyPosition& position, const Step& step) {
    const std::uint32_t first = used();
    features_.list(position, samples_.numbers);
    samples_.all.push_back({static_cast<float>(step.label) / label_scale,
                            static_cast<std::uint32_t>(features_.phase(position)), first,
                            used() - first, 0});
  }

  void add_order(const AnyPosition& position, const AnyMove& best,
                 const std::vector<AnyMove>& moves) {
    const auto add = [&](const AnyMove& move) {
      const std::uint32_t count = used();
      samples_.numbers.push_back(0);
      features_.list(position, move, samples_.numbers);
      samples_.numbers[count] = used() - count - 1;
      ++samples_.all.back().moves;
    };
    add(best);
    for (const AnyMove& move : moves) {
      if (!(move == best)) add(move);
    }
  }

  const AnyGame& game_;
  const Features<AnyGame>& features_;
  Random random_;
  Samples samples_;
};

}  // namespace damier::detail::learn
