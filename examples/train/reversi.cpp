// Trains Reversi's pattern weights. Endings are solved exactly; each generation's searches carry
// that knowledge further back towards the opening.
#include <array>
#include <cmath>
#include <damier/games/reversi/pattern_reversi.hpp>
#include <damier/search/engine.hpp>
#include <iostream>
#include <memory>

#include "common/files.hpp"
#include "train/embed.hpp"
#include "train/linear_model.hpp"
#include "train/self_play.hpp"

namespace app {
namespace {

using damier::PatternReversi;
using damier::Reversi;
namespace patterns = damier::detail::reversi;

struct Plan {
  int games;
  int depth;
  int solved_empties;
  float foresight;  // Falls as the searches come to be worth more than the games' results.
};

constexpr std::array<Plan, 7> schedule{{{30'000, 2, 10, 1.0F},
                                        {60'000, 2, 10, 0.95F},
                                        {100'000, 3, 10, 0.9F},
                                        {150'000, 4, 12, 0.85F},
                                        {200'000, 4, 12, 0.8F},
                                        {200'000, 4, 12, 0.75F},
                                        {120'000, 6, 13, 0.7F}}};
constexpr int generations_fitted = 4;
constexpr std::size_t batch_size = 2000;

const Plan& plan_of(int generation) {
  return schedule.at(static_cast<std::size_t>(generation - 1));
}

// Random moves, all at first and then a few, show the search the lopsided positions that it meets.
template <class G>
GameMaker game_maker(const G& game, const Plan& plan) {
  const damier::Options options{.table_megabytes = 1, .pruning = damier::Pruning::selective};
  return [engine = std::make_shared<damier::Engine<G>>(game, options),
          plan](damier::Random& random) {
    PlayedGame played;
    const std::size_t random_plies = 4 + random.below(14);
    for (Reversi::Position position = Reversi::start(); !Reversi::outcome(position);) {
      const bool solved = Reversi::moves_left(position) <= plan.solved_empties;
      const auto result =
          solved ? engine->solve(position) : engine->search(position, {.depth = plan.depth});
      const bool explored = played.size() < random_plies || random.chance(solved ? 0.15 : 0.05);
      const int move = explored ? random.pick(Reversi::legal_moves(position)) : result.line.front();
      played.push_back(
          {static_cast<std::int16_t>(move), static_cast<std::int16_t>(result.score), explored});
      position = Reversi::apply(position, move);
    }
    return played;
  };
}

struct Sample {
  Reversi::Squares own;
  Reversi::Squares other;
  float label;

  Reversi::Position position() const { return {own, other, damier::Player::first}; }
};

using Phases = std::array<DataSet<Sample>, patterns::phase_count>;

Phases load_samples(const TrainOptions& options, int newest) {
  Phases phases;
  for (int number = std::max(1, newest - generations_fitted + 1); number <= newest; ++number) {
    Generation(options, number, plan_of(number).games, batch_size)
        .read([&](const PlayedGame& game, bool held_out) {
          const auto labels = blend_labels(game, plan_of(number).foresight,
                                           [](int score) { return static_cast<float>(score); });
          Reversi::Position position = Reversi::start();
          for (std::size_t step = 0; step < game.size(); ++step) {
            phases[patterns::phase_of(Reversi::moves_left(position))].add(
                {position.own(), position.other(), labels[step]}, held_out);
            position = Reversi::apply(position, game[step].move);
          }
        });
  }
  return phases;
}

struct PatternModel {
  std::vector<std::uint32_t> twins = patterns::first_twins();

  void terms(const Sample& sample, std::vector<Term>& terms) const {
    terms.resize(patterns::feature_count);
    Term* next = terms.data();
    patterns::visit_features(patterns::Views::of(sample.own, sample.other).mover, sample.own,
                             sample.other, Reversi::legal_moves(sample.position()).size(),
                             [&](std::size_t feature) { (next++)->weight = twins[feature]; });
  }
  static float prediction(float sum) { return sum; }
};

// From the end backwards. Each phase starts from the weights of the last, and so inherits what it
// has too few samples to learn.
patterns::Weights fit_weights(Phases& phases, damier::Random& random) {
  patterns::Weights weights;
  const PatternModel model;
  LinearFit fit(model, patterns::weights_per_phase);
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    fit.fit(phases[phase].fitted, phase == 0 ? 8 : 4, 0.004F, random);
    for (std::size_t at = 0; at < patterns::weights_per_phase; ++at) {
      weights.values[phase * patterns::weights_per_phase + at] = static_cast<std::int16_t>(
          std::lround(fit.weights()[model.twins[at]] * patterns::units_per_disc));
    }
    std::cout << "  phase " << phase << ": " << phases[phase].fitted.size()
              << " positions, held-out error "
              << damier::detail::format_fixed(fit.error(phases[phase].held_out), 2) << " discs\n"
              << std::flush;
  }
  return weights;
}

// The spread of a deep search around its forecast, over held-out positions.
int forecast_error(damier::Engine<PatternReversi>& engine, const std::vector<Sample>& samples,
                   std::size_t wanted, int depth, bool to_the_end) {
  double sum = 0;
  std::size_t count = 0;
  for (const Sample& sample : samples) {
    const int empties = Reversi::moves_left(sample.position());
    if (to_the_end ? empties != depth : empties <= depth || empties > 54) continue;
    engine.clear();
    const int shallow =
        engine.search(sample.position(), {.depth = patterns::forecast_depth(depth, to_the_end)})
            .score;
    const auto deep = to_the_end ? engine.solve(sample.position())
                                 : engine.search(sample.position(), {.depth = depth});
    sum += std::pow(deep.score - shallow, 2);
    if (++count == wanted) break;
  }
  return count == 0 ? 0
                    : static_cast<int>(std::lround(std::sqrt(sum / static_cast<double>(count)) *
                                                   patterns::units_per_disc));
}

// Earlier generations only need the depths at which their successors play.
void measure_forecasts(patterns::Weights& weights, const Phases& phases, double scale,
                       bool thorough) {
  damier::Engine engine(PatternReversi(patterns::write_weights(weights)));
  const auto wanted = static_cast<std::size_t>(std::clamp(150 * scale, 1.0, 1000.0));
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    for (int depth = 3; depth <= (thorough ? patterns::deepest_measured : 6); ++depth) {
      weights.search_errors[phase][static_cast<std::size_t>(depth)] =
          forecast_error(engine, phases[phase].held_out, wanted, depth, false);
    }
  }
  for (int empties = 10; thorough && empties <= patterns::most_empties_measured; ++empties) {
    weights.ending_errors[static_cast<std::size_t>(empties)] =
        forecast_error(engine, phases[patterns::phase_of(empties)].held_out, wanted, empties, true);
  }
}

}  // namespace

void train_reversi(const TrainOptions& options) {
  const int last = last_generation(options, schedule.size());
  std::string weight_file;
  for (int number = 1; number <= last; ++number) {
    const Generation generation(options, number, plan_of(number).games, batch_size);
    if (!std::filesystem::exists(generation.weights_path())) {
      const auto new_maker = [&] {
        return number == 1 ? game_maker(Reversi(), plan_of(number))
                           : game_maker(PatternReversi(weight_file), plan_of(number));
      };
      if (!generation.play(new_maker)) return;
      std::cout << "generation " << number << '\n';
      damier::Random random(options.seed);
      Phases phases = load_samples(options, number);
      patterns::Weights weights = fit_weights(phases, random);
      measure_forecasts(weights, phases, options.scale, number == last);
      write_file(generation.weights_path(), patterns::write_weights(weights));
    }
    weight_file = read_file(generation.weights_path(), 64);
  }
  write_file(options.folder / "shipped_weights.hpp",
             embedding_header("damier::detail::reversi", weight_file));
}

}  // namespace app
