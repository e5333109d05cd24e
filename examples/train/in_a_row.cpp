// Trains N-in-a-row's weights on freestyle gomoku: values from the results of searches and games,
// and priorities from the moves that the searches chose.
#include <cmath>
#include <damier/core/detail/files.hpp>
#include <damier/games/in_a_row.hpp>
#include <damier/search/engine.hpp>
#include <iostream>
#include <memory>

#include "train/embed.hpp"
#include "train/in_a_row_samples.hpp"
#include "train/network.hpp"
#include "train/self_play.hpp"

namespace app {
namespace {

using namespace gomoku;

struct Plan {
  int games;
  std::uint64_t nodes;
};

constexpr std::array<Plan, 4> schedule{{{3000, 1000}, {4000, 1200}, {6000, 1500}, {7000, 2000}}};
constexpr int generations_fitted = 3;
constexpr std::size_t batch_size = 250;
constexpr float priority_scale = 100;  // A lead of this much makes a move e times as likely.

Generation generation_of(const TrainOptions& options, int number) {
  return {options, number, schedule.at(static_cast<std::size_t>(number - 1)).games, batch_size};
}

// Where the first generation starts: the plain evaluation's points.
shapes::Weights untrained_weights() {
  shapes::Weights weights{};
  for (std::size_t shape = 0; shape < shapes::shape_count; ++shape) {
    const int points = shapes::points_of(static_cast<shapes::Shape>(shape));
    weights.as_mover[shape][0] = (points > 1 ? 20 : 16) * points;
    weights.as_waiter[shape][0] = 16 * points;
    weights.attack_priority[shape] = 3 * points;
    weights.defence_priority[shape] = 2 * points;
  }
  return weights;
}

// Games open with a few random stones around some cell, and have a random move now and then.
GameMaker game_maker(const InARow& game, const Plan& plan) {
  const damier::Options options{.table_megabytes = 1, .pruning = damier::Pruning::selective};
  return [engine = std::make_shared<damier::Engine<InARow>>(game, options), game,
          plan](damier::Random& random) {
    PlayedGame played;
    const std::size_t random_plies = 2 + random.below(6);
    for (InARow::Position position = game.start();
         !InARow::outcome(position) && played.size() < 120;) {
      const bool opening = played.size() < random_plies;
      const auto result = engine->search(position, {.nodes = opening ? 0 : plan.nodes});
      const bool explored = opening || random.chance(0.03);
      const int move = explored ? random.pick(game.plausible_moves(position)) : result.line.front();
      played.push_back(
          {static_cast<std::int16_t>(move), static_cast<std::int16_t>(result.score), explored});
      if (damier::is_win(result.score) && damier::plies_to_end(result.score) <= 3) break;
      position = game.apply(position, move);
    }
    return played;
  };
}

// Each feature has a weight for both sides, and one more for the side to move. Features of an empty
// board have no second weight, so that they cancel whatever its size.
struct ValueModel {
  std::array<float, 2 * crossing_features> scales{};  // These even out common and rare features.

  explicit ValueModel(const std::vector<ValueSample>& samples) {
    std::array<double, 2 * crossing_features> squares{};
    for (const ValueSample& sample : samples) {
      for (std::size_t weight = 0; weight < squares.size(); ++weight)
        squares[weight] += std::pow(amount(sample, weight), 2);
    }
    for (std::size_t weight = 0; weight < squares.size(); ++weight) {
      scales[weight] = static_cast<float>(
          1 / std::sqrt(0.3 + squares[weight] / static_cast<double>(samples.size() + 1)));
    }
    for (unsigned bare = 0; bare < 81; ++bare) {
      const auto shape = [bare](unsigned place) {
        return static_cast<shapes::Shape>(bare / place % 3);
      };
      shapes::visit_features({shape(1), shape(3), shape(9), shape(27)},
                             [&](std::size_t feature) { scales[crossing_features + feature] = 0; });
    }
  }

  static int amount(const ValueSample& sample, std::size_t weight) {
    return weight < crossing_features ? sample.own[weight] - sample.other[weight]
                                      : sample.own[weight - crossing_features];
  }

  void terms(const ValueSample& sample, std::vector<Term>& terms) const {
    for (std::uint32_t weight = 0; weight < scales.size(); ++weight) {
      if (const int count = amount(sample, weight); count != 0)
        terms.push_back({weight, scales[weight] * static_cast<float>(count)});
    }
    terms.push_back({static_cast<std::uint32_t>(scales.size()) + sample.initiative});
  }
  static float slope(std::size_t unit, float sum) {
    return static_cast<float>(shapes::double_slope(unit, sum)) / 2;
  }
};

struct ChoiceModel {
  static void terms(const ChoiceSample& sample, std::vector<Term>& terms) {
    for (std::size_t index = 0; index < 4; ++index) {
      shapes::visit_features(shapes::unpack(sample.crossings[index]), [&](std::size_t feature) {
        terms.push_back({static_cast<std::uint32_t>(index % 2 * crossing_features + feature),
                         index < 2 ? 1.0F : -1.0F});
      });
    }
  }
  static float prediction(float sum) { return 1 / (1 + std::exp(-sum)); }
};

shapes::Weights fit_weights(Samples& samples, damier::Random& random) {
  const ValueModel model(samples.values.fitted);
  NetworkFit<ValueModel, shapes::unit_count> values(
      model, model.scales.size() + shapes::initiative_count, random);
  LinearFit choices(ChoiceModel{}, 2 * crossing_features);
  values.fit(samples.values.fitted, 25, 0.002F, random);
  choices.fit(samples.choices.fitted, 5, 0.002F, random);
  std::cout << "  " << samples.values.fitted.size() << " positions, held-out error "
            << damier::detail::format_fixed(values.error(samples.values.held_out), 3)
            << " of a result and "
            << damier::detail::format_fixed(choices.error(samples.choices.held_out), 3)
            << " of a choice\n"
            << std::flush;
  const auto value = [&](std::size_t input, std::size_t unit) {
    const float scale = input < model.scales.size() ? model.scales[input] : 1;
    return static_cast<int>(
        std::lround(values.weights()[input][unit] * scale * shapes::weight_scale));
  };
  const auto priority = [&](std::size_t weight) {
    return static_cast<int>(std::lround(choices.weights()[weight] * priority_scale));
  };
  shapes::Weights weights;
  for (std::size_t feature = 0; feature < crossing_features; ++feature) {
    weights.attack_priority[feature] = priority(feature);
    weights.defence_priority[feature] = priority(crossing_features + feature);
    for (std::size_t unit = 0; unit < shapes::unit_count; ++unit) {
      weights.as_waiter[feature][unit] = value(feature, unit);
      weights.as_mover[feature][unit] =
          value(feature, unit) + value(crossing_features + feature, unit);
      if (feature < shapes::initiative_count)
        weights.initiative[feature][unit] = value(model.scales.size() + feature, unit);
    }
  }
  return weights;
}

}  // namespace

void train_in_a_row(const TrainOptions& options) {
  std::string weight_file = shapes::write_weights(untrained_weights());
  for (int number = 1; number <= last_generation(options, schedule.size()); ++number) {
    const Generation generation = generation_of(options, number);
    if (!std::filesystem::exists(generation.weights_path())) {
      const InARow game({}, weight_file);
      if (!generation.play(
              [&] { return game_maker(game, schedule[static_cast<std::size_t>(number - 1)]); }))
        return;
      std::cout << "generation " << number << '\n';
      Sampler sampler(game);
      for (int fitted = std::max(1, number - generations_fitted + 1); fitted <= number; ++fitted) {
        generation_of(options, fitted).read([&](const PlayedGame& played, bool held_out) {
          sampler.add_game(played, held_out);
        });
      }
      damier::Random random(options.seed);
      write_file(generation.weights_path(),
                 shapes::write_weights(fit_weights(sampler.samples, random)));
    }
    weight_file = read_file(generation.weights_path(), 64);
  }
  write_file(options.folder / "shipped_weights.hpp",
             embedding_header("damier::detail::in_a_row", weight_file));
}

}  // namespace app
