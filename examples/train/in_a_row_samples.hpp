// Turns games of N-in-a-row into samples to fit.
#pragma once

#include <cmath>
#include <damier/games/in_a_row.hpp>
#include <damier/search/detail/context.hpp>

#include "train/linear_model.hpp"
#include "train/self_play.hpp"

namespace app::gomoku {

namespace shapes = damier::detail::in_a_row;
using damier::InARow;
using shapes::crossing_features;

inline constexpr float foresight = 0.8F;

using Counts = std::array<std::int16_t, crossing_features>;

struct ValueSample {
  Counts own{};
  Counts other{};
  std::uint32_t initiative = 0;
  float label = 0;
};

// The move that was chosen, and one that was not: the mover's crossing and the opponent's on each.
struct ChoiceSample {
  std::array<shapes::PackedCrossing, 4> crossings{};
  float label = 1;
};

struct Samples {
  DataSet<ValueSample> values;
  DataSet<ChoiceSample> choices;
};

class Sampler {
 public:
  explicit Sampler(const InARow& game) : game_(game) {}

  void add_game(const PlayedGame& played, bool held_out) {
    const auto labels = blend_labels(played, foresight, [](int score) {
      return std::tanh(static_cast<float>(score) / shapes::score_scale);
    });
    InARow::Position position = game_.start();
    tracker_.reset(position);
    for (std::size_t ply = 0; ply < played.size(); ++ply) {
      const Step& step = played[ply];
      if (ply > 7 && position.other_wins.empty() &&
          !damier::is_decided(tracker_.appraise(position).score)) {
        samples.values.add(value_sample(position, labels[ply]), held_out);
        if (!step.explored && !damier::is_loss(step.score))
          add_choices(position, step.move, held_out);
      }
      const InARow::Position child = game_.apply(position, step.move);
      tracker_.push(position, step.move, child);
      position = child;
    }
  }

  Samples samples;

 private:
  ValueSample value_sample(const InARow::Position& position, float label) {
    const auto& board = tracker_.shapes();
    const damier::Player waiter = damier::opponent(position.mover);
    ValueSample sample{
        .initiative = static_cast<std::uint32_t>(shapes::initiative_of(
            board.totals(position.mover).strongest(), board.totals(waiter).strongest())),
        .label = label};
    for (const int cell : game_.legal_moves(position)) {
      shapes::visit_features(shapes::unpack(board.crossing(cell, position.mover)),
                             [&](std::size_t feature) { ++sample.own[feature]; });
      shapes::visit_features(shapes::unpack(board.crossing(cell, waiter)),
                             [&](std::size_t feature) { ++sample.other[feature]; });
    }
    return sample;
  }

  // Rivals are drawn mostly from the moves that already rank high, since those teach most.
  void add_choices(const InARow::Position& position, int chosen, bool held_out) {
    std::vector<int> rivals = damier::detail::to_vector<InARow>(tracker_.plausible_moves(position));
    std::erase(rivals, chosen);
    damier::detail::sort_best_first(rivals,
                                    [&](int move) { return tracker_.priority(position, move); });
    const auto& board = tracker_.shapes();
    const damier::Player waiter = damier::opponent(position.mover);
    for (std::size_t among = 4; among <= 64 && among <= 4 * rivals.size(); among *= 2) {
      const int rival = rivals[random_.below(std::min(among, rivals.size()))];
      samples.choices.add({{board.crossing(chosen, position.mover), board.crossing(chosen, waiter),
                            board.crossing(rival, position.mover), board.crossing(rival, waiter)}},
                          held_out);
    }
  }

  const InARow& game_;
  decltype(game_.evaluator().tracker()) tracker_ = game_.evaluator().tracker();
  damier::Random random_;
};

}  // namespace app::gomoku
