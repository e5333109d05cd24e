// The referee's round robin.
#pragma once

#include <damier/cli/detail/commands/pairing.hpp>
#include <damier/cli/detail/commands/setup.hpp>
#include <damier/cli/detail/interruption.hpp>
#include <damier/cli/detail/outside.hpp>
#include <damier/console/detail/default_view.hpp>
#include <damier/protocols/line_client.hpp>
#include <deque>
#include <iostream>

namespace damier::detail::cli {

// An engine that can be told a time is told a little less than it may take.
inline ClientTerms referee_terms(const EngineArguments& engine, const StopToken& stop) {
  const Seconds most(std::min(engine.milliseconds.value_or(5000) / 1000, 1e8));
  return {.move_time = most,
          .limits = {.depth = engine.depth,
                     .time = std::max(0.9 * most - Seconds(0.02), most / 4),
                     .stop = stop},
          .megabytes = engine.megabytes};
}

template <class G>
int run_tournament(const Setup<G>& setup, const Arguments& arguments) {
  const G& game = setup.game;
  const MatchArguments& match = arguments.match;
  if (match.commands.size() < 2 || match.commands.size() > 40)
    throw InputError("--engine: give from 2 to 40");
  const Openings<G> openings = load_openings(game, match.openings);
  const ConsoleView<G> view = completed(setup.view({}, arguments), game, {});
  std::vector<ClientProtocol<G>> protocols = setup.program.protocols;
  protocols.push_back(line_client<G>(view.pass, view.write));
  const Interruption interruption;
  const auto names = distinct_names(match.commands);
  Launcher launcher;
  std::deque<Outside> engines;
  std::vector<Contender<G>> contenders;
  for (const std::string& text : match.commands) {
    Outside& engine =
        engines.emplace_back(text, referee_terms(arguments.engine, interruption.token()));
    contenders.push_back({names[contenders.size()],
                          entrant_for(game, engine, protocols, !openings.empty(), launcher)});
  }
  const auto pairs = static_cast<int>(names.size() * (names.size() - 1) / 2);
  Scoreboard scoreboard(names,
                        std::max(pairs * match.games / static_cast<int>(arguments.shard.count), 1),
                        arguments.tsv);
  const MatchOptions options{
      .games = match.games, .parallel = match.parallel.value_or(1), .stop = interruption.token()};
  int earlier = 0;
  for (std::size_t one = 0; one < names.size(); ++one) {
    for (std::size_t other = one + 1; other < names.size(); ++other, earlier += match.games) {
      play_pairing(game, contenders[one], contenders[other], openings, options, arguments.shard,
                   earlier, scoreboard);
    }
  }
  scoreboard.finish();
  if (!arguments.tsv) scoreboard.warn_of_repeats();  // Else `standings` will.
  for (std::size_t index = 0; index < names.size() && !arguments.tsv; ++index) {
    std::cout << (index == 0 ? "\n" : "") << names[index] << " thought for "
              << format_fixed(static_cast<double>(engines[index].microseconds) / 1e6, 1) << " s\n";
  }
  flush_output();
  return interruption.status();
}

}  // namespace damier::detail::cli
