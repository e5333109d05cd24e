// Trains Reversi's pattern weights. Endings are solved exactly; each generation's searches carry
// that knowledge further back towards the opening.
#include <array>
#include <cmath>
#include <damier/core/detail/files.hpp>
#include <damier/games/reversi/pattern_reversi.hpp>
#include <damier/search/engine.hpp>
#include <iostream>
#include <memory>

#include "train/embed.hpp"
#include "train/pattern_network.hpp"
#include "train/self_play.hpp"

namespace app {
namespace {

using damier::PatternReversi;
using damier::Reversi;

struct Plan {
  int games;
  int depth;
  int solved_empties;
  float foresight;  // Falls as the searches come to be worth more than the games' results.
  bool close;       // Passes over the random moves that would decide a game.
  int epochs;
};

constexpr std::array<Plan, 7> schedule{{{30'000, 2, 10, 1.0F, false, 3},
                                        {60'000, 2, 10, 0.95F, false, 2},
                                        {100'000, 3, 10, 0.9F, false, 2},
                                        {160'000, 4, 12, 0.8F, false, 2},
                                        {160'000, 4, 12, 0.75F, true, 2},
                                        {160'000, 4, 13, 0.7F, false, 2},
                                        {120'000, 6, 14, 0.7F, true, 6}}};
constexpr int close_margin = 12;
constexpr int generations_fitted = 4;
constexpr std::size_t batch_size = 2000;
constexpr std::size_t shared_plies = 4;  // Every game has these positions, so they are left out.

const Plan& plan_of(int generation) {
  return schedule.at(static_cast<std::size_t>(generation - 1));
}

template <class G>
std::optional<int> random_move(const G& game, const Reversi::Position& position, bool close,
                               damier::Random& random) {
  for (int draw = 0; draw < 4; ++draw) {
    const int move = random.pick(Reversi::legal_moves(position));
    if (!close || std::abs(game.evaluate(Reversi::apply(position, move))) <= close_margin)
      return move;
  }
  return std::nullopt;
}

// Random moves, all at first and then a few, show the search the lopsided positions that it meets.
template <class G>
GameMaker game_maker(const G& game, const Plan& plan) {
  const damier::Options options{.table_megabytes = 1, .pruning = damier::Pruning::selective};
  return
      [engine = std::make_shared<damier::Engine<G>>(game, options), plan](damier::Random& random) {
        PlayedGame played;
        const std::size_t random_plies = (plan.close ? 8 : 4) + random.below(14);
        for (Reversi::Position position = Reversi::start(); !Reversi::outcome(position);) {
          const bool solved = Reversi::moves_left(position) <= plan.solved_empties;
          const auto result =
              solved ? engine->solve(position) : engine->search(position, {.depth = plan.depth});
          const bool explores = played.size() < random_plies || random.chance(solved ? 0.15 : 0.05);
          const std::optional<int> explored =
              explores ? random_move(engine->game(), position, plan.close, random) : std::nullopt;
          const int move = explored.value_or(result.line.front());
          played.push_back({static_cast<std::int16_t>(move),
                            static_cast<std::int16_t>(result.score), explored.has_value()});
          position = Reversi::apply(position, move);
        }
        return played;
      };
}

struct Samples {
  std::vector<BoardSample> fitted;
  std::array<std::vector<BoardSample>, patterns::phase_count> held_out;
};

Samples load_samples(const TrainOptions& options, int newest) {
  Samples samples;
  for (int number = std::max(1, newest - generations_fitted + 1); number <= newest; ++number) {
    Generation(options, number, plan_of(number).games, batch_size)
        .read([&](const PlayedGame& game, bool held_out) {
          const auto labels = blend_labels(game, plan_of(number).foresight,
                                           [](int score) { return static_cast<float>(score); });
          Reversi::Position position = Reversi::start();
          for (std::size_t step = 0; step < game.size(); ++step) {
            const BoardSample sample{position.own(), position.other(), labels[step]};
            auto& list =
                held_out ? samples.held_out[patterns::phase_of(sample.empties())] : samples.fitted;
            if (step >= shared_plies) list.push_back(sample);
            position = Reversi::apply(position, game[step].move);
          }
        });
  }
  return samples;
}

// Of the evaluation as it is played, in whole discs.
void print_errors(const patterns::Weights& weights, const Samples& samples) {
  const patterns::PatternEvaluator evaluate(weights);
  for (std::size_t phase = 0; phase < patterns::phase_count; ++phase) {
    const double error = root_mean_square(samples.held_out[phase], [&](const BoardSample& sample) {
      return sample.label - static_cast<float>(evaluate(sample.position()));
    });
    std::cout << "  phase " << phase << ": held-out error "
              << damier::detail::format_fixed(error, 2) << " discs\n"
              << std::flush;
  }
}

// The spread of a deep search around its forecast, over held-out positions.
int forecast_error(damier::Engine<PatternReversi>& engine, const std::vector<BoardSample>& samples,
                   std::size_t wanted, int depth, bool to_the_end) {
  double sum = 0;
  std::size_t count = 0;
  for (const BoardSample& sample : samples) {
    const int empties = sample.empties();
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
void measure_forecasts(patterns::Weights& weights, const Samples& samples, double scale,
                       bool thorough) {
  damier::Engine engine(PatternReversi(patterns::write_weights(weights)));
  const auto wanted = static_cast<std::size_t>(std::clamp(150 * scale, 1.0, 1000.0));
  for (std::size_t phase = 0; phase < patterns::phase_count; ++phase) {
    for (int depth = 3; depth <= (thorough ? patterns::deepest_measured : 6); ++depth) {
      weights.search_errors[phase][static_cast<std::size_t>(depth)] =
          forecast_error(engine, samples.held_out[phase], wanted, depth, false);
    }
  }
  for (int empties = 10; thorough && empties <= patterns::most_empties_measured; ++empties) {
    weights.ending_errors[static_cast<std::size_t>(empties)] = forecast_error(
        engine, samples.held_out[patterns::phase_of(empties)], wanted, empties, true);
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
      damier::Random random(options.seed);
      Samples samples = load_samples(options, number);
      std::cout << "generation " << number << ": fitting " << samples.fitted.size()
                << " positions\n"
                << std::flush;
      PatternNetwork network(random);
      network.fit(samples.fitted, plan_of(number).epochs, random);
      patterns::Weights weights = network.weights();
      print_errors(weights, samples);
      measure_forecasts(weights, samples, options.scale, number == last);
      write_file(generation.weights_path(), patterns::write_weights(weights));
    }
    weight_file = read_file(generation.weights_path(), 64);
  }
  write_file(options.folder / "shipped_weights.hpp",
             embedding_header("damier::detail::reversi", weight_file));
}

}  // namespace app
