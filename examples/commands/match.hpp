// `match`: two settings of the engine against each other.
#pragma once

#include <damier/play/entrant.hpp>
#include <damier/play/openings.hpp>

#include "commands/pairing.hpp"
#include "commands/setup.hpp"
#include "common/settings.hpp"

namespace app {

template <class G>
Openings<G> openings_for(const G& game, const Arguments& arguments) {
  const MatchArguments& match = arguments.match;
  if (arguments.position && !match.openings.empty())
    throw damier::InputError("give --openings or --position, not both");
  if (arguments.position) return {damier::parse_moves(game, game.start(), *arguments.position)};
  if (!match.openings.empty()) return load_openings(game, match.openings);
  const auto count = static_cast<std::size_t>(std::min((match.games + 1) / 2, 2000));
  return damier::balanced_openings(game, count, match.opening_plies,
                                   arguments.engine.seed.value_or(0));
}

template <class G>
int run_match(SetupMaker<G> make, const Arguments& arguments) {
  const MatchArguments& match = arguments.match;
  if (match.hypotheses && arguments.shard.count > 1)
    throw damier::InputError("--sprt needs every game, so it cannot go with --shard");
  const G game = make(arguments).game;
  const auto openings = openings_for(game, arguments);
  const Interruption interruption;
  const auto names = distinct_names({match.engines[0].name, match.engines[1].name});
  std::vector<damier::Computer<G>> computers;
  int threads = 1;
  std::size_t megabytes = 0;
  for (const EngineArguments& engine : match.engines) {
    Arguments own = arguments;
    own.engine.weights = engine.weights;
    const damier::Settings settings = settings_for(Job::match, engine, interruption.token());
    threads = std::max(threads, settings.options.threads);
    megabytes += settings.options.table_megabytes;
    const G rules = engine.weights == arguments.engine.weights ? game : make(own).game;
    // Only a game without weights has a table to share.
    computers.push_back(!computers.empty() && computers[0].knows_every_position()
                            ? computers[0].with_settings(settings)
                            : damier::Computer<G>(rules, settings));
  }
  const std::array contenders{Contender<G>{names[0], damier::entrant(std::move(computers[0]))},
                              Contender<G>{names[1], damier::entrant(std::move(computers[1]))}};
  const damier::MatchOptions options{
      .games = match.games,
      .parallel = match.parallel.value_or(std::max(core_count() / threads, 1)),
      .seed = arguments.engine.seed.value_or(0),
      .hypotheses = match.hypotheses,
      .stop = interruption.token()};
  require_memory(megabytes * static_cast<std::size_t>(options.parallel));
  Scoreboard scoreboard(names, std::max(match.games / static_cast<int>(arguments.shard.count), 1),
                        arguments.tsv);
  const damier::Tally tally = play_pairing(game, contenders[0], contenders[1], openings, options,
                                           arguments.shard, 0, scoreboard);
  scoreboard.finish();
  if (match.hypotheses) {
    const auto verdict = damier::sequential_test(tally, *match.hypotheses);
    const double lead =
        verdict.value_or(false) ? match.hypotheses->stronger : match.hypotheses->weaker;
    warn(verdict ? "sequential test: the lead of " + names[0] + " is nearer " +
                       damier::detail::format_fixed(lead, 0) + " Elo"
                 : "sequential test: undecided");
  }
  return interruption.status();
}

}  // namespace app
