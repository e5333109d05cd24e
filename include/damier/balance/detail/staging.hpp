// What `balance` settles before its games: where they start and are cut off, and who plays them.
#pragma once

#include <damier/balance/detail/arena.hpp>
#include <damier/balance/options.hpp>
#include <damier/play/detail/mistake.hpp>
#include <damier/play/luck_review.hpp>

namespace damier::detail::balancing {

// The mean length of a few random games, or nothing if none ends.
inline std::optional<double> usual_length(const AnyGame& game, Course course) {
  course.most_plies = 20'000;
  Ratio length;
  for (std::size_t seed = 0, plies = 0; seed < 32 && plies < 100'000; ++seed) {
    const GameSummary played = searches_of(game).random_games(game, course, seed, 1).games.front();
    if (played.finished) length.add(played.plies);
    plies += played.finished ? played.plies : course.most_plies;
  }
  const std::optional<Estimate> mean = length.estimate(0);
  return mean ? std::optional(mean->value) : std::nullopt;
}

// Throws `InputError` for a bad start.
inline Course course_from(const AnyGame& game, const std::string& start) {
  const PlayedGame<AnyGame> behind =
      start.empty() ? PlayedGame<AnyGame>{game.start()} : game_behind(game, start);
  Course course{apply_all(game, behind.start, behind.moves), earlier_in(game, behind), 0};
  if (course.earlier.outcome(game, course.start))
    throw InputError("the game is over before its first move");
  return course;
}

inline bool has_limit(const Settings& settings) {
  return settings.limits.is_bounded() || settings.game_time;
}

inline Stage stage_for(const AnyGame& game, Course course, const BalanceOptions& options) {
  Settings settings = options.settings;
  settings.limits.stop = options.stop;
  settings.options.threads = 1;
  // A computer that turns out to know every position needs no more.
  if (!has_limit(settings)) settings.limits.time = Seconds(0.02);
  double mistake = 0;
  if (settings.algorithm != Algorithm::random)
    mistake = game.hooks().payoffs() ? usual_payoff_mistake(game) : usual_mistake(game);
  Stage stage{game, std::move(course), AnyComputer(game, settings), mistake, options.stop};
  stage.model.prepare(std::max(options.time / 6, Seconds(2)));
  return stage;
}

inline Settings with_nodes(Settings settings, std::uint64_t nodes) {
  settings.limits = {.nodes = nodes, .stop = settings.limits.stop};
  settings.game_time.reset();
  return settings;
}

// The round number of nodes at which a game takes about `time`.
inline std::uint64_t nodes_for(Seconds time, const Arena& arena, const Settings& settings) {
  constexpr double least = 16;
  constexpr double most = 1'000'000;
  double nodes = least;
  for (bool found = false; !found;) {
    double games = 0;
    double searches = 0;
    double searched_nodes = 0;
    const double cost = arena.self_play(0, {8, 4 * time.count()},
                                        with_nodes(settings, static_cast<std::uint64_t>(nodes)),
                                        [&](const Lot& lot) {
                                          ++games;
                                          searches += lot.searches;
                                          searched_nodes += lot.searched_nodes;
                                        });
    // A search that ends by itself has no use for more.
    if (games == 0 || nodes >= most || (nodes > 1000 && searched_nodes < searches * nodes / 16))
      break;
    const double room = time.count() * games / cost;
    found = room < 3;
    nodes = std::clamp(nodes * (found ? room : std::min(room / 1.5, 16.0)), least, most);
  }
  const double unit = std::pow(10, std::floor(std::log10(nodes / 2)));
  return static_cast<std::uint64_t>(std::llround(std::round(nodes / unit) * unit));
}

}  // namespace damier::detail::balancing
