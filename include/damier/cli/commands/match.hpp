// `match`: two settings of the engine, or outside engines, against each other.
#pragma once

#include <damier/app/setup.hpp>
#include <damier/cli/commands/book.hpp>
#include <damier/cli/detail/settings.hpp>
#include <damier/play/entrant.hpp>
#include <damier/play/openings.hpp>
#include <damier/referee/outside.hpp>
#include <damier/referee/pairing.hpp>
#include <damier/report/seat_standings.hpp>
#include <deque>
#include <map>

namespace damier::detail::app {

inline Openings openings_for(const Setup& setup, const Arguments& arguments) {
  const AnyGame& game = setup.game;
  const MatchArguments& match = arguments.match;
  if (arguments.position && !match.openings.empty())
    throw InputError("give --openings or --position, not both");
  if (arguments.position) {
    const std::vector<AnyMove> opening = damier::parse_moves(
        game, game.start(), setup.given ? setup.position_text(arguments) : *arguments.position);
    if (ends_the_game(game, opening)) throw InputError("--position: this opening ends the game");
    return {opening};
  }
  if (!match.openings.empty()) return load_openings(setup, arguments);
  // Dice vary the games by themselves, and a random start may spoil a puzzle.
  const int plies = match.opening_plies.value_or(game.hooks().chance || game.seats() == 1 ? 0 : 4);
  const auto count = static_cast<std::size_t>(std::min((match.games + 1) / 2, 2000));
  return balanced_openings(game, count, plies, arguments.engine.seed.value_or(0));
}

// An outside engine is told the same limits as ours. It only loses on time if it is far too late.
inline ClientTerms terms_of(const Settings& settings) {
  const std::optional<Seconds> time =
      settings.limits.time ? settings.limits.time : settings.game_time;
  return {.move_time = time ? 2 * *time + Seconds(1) : Seconds(600),
          .limits = settings.limits,
          .game_time = settings.game_time,
          .megabytes = std::max<std::size_t>(settings.options.table_megabytes, 1),
          .threads = settings.options.threads};
}

inline void require_playable(const AnyGame& game, const Arguments& arguments) {
  const MatchArguments& match = arguments.match;
  const int most = game.seats() == 1 ? max_seats : game.seats();
  if (std::ssize(match.engines) > most)
    throw InputError("--engine: a match has " +
                     (most == 2 ? "two" : "at most " + std::to_string(most)) + " engines");
  if (match.hypotheses && arguments.shard.count > 1)
    throw InputError("--sprt needs every game, so it cannot go with --shard");
  if (match.hypotheses && game.hooks().seats)
    throw InputError("--sprt tests a lead in Elo, but seats have payoffs and no wins and losses");
  refuse_page_of_seats(game.hooks().seats, arguments);
}

inline void play_for_payoffs(const Setup& setup, const Arguments& arguments,
                             const std::vector<Entrant<AnyGame>>& entrants,
                             const std::vector<std::string>& names, const Openings& openings,
                             const MatchOptions& options) {
  const AnyGame& game = setup.game;
  SeatScoreboard scoreboard(names, static_cast<std::size_t>(game.seats()),
                            options.games / static_cast<int>(arguments.shard.count), arguments.tsv);
  // Matches with other seeds have other dice, so their rounds have other names.
  const std::string seed = options.seed == 0 ? "" : "s" + std::to_string(options.seed) + "r";
  int repeats = 0;
  play_rounds(game, entrants, openings, options, [&](const MatchGame<AnyMove>& played) {
    SeatRow row{played.number,
                seed + std::to_string(played.round),
                {},
                played.payoffs,
                played.reason,
                played.forfeiter,
                format_moves(game, played.moves),
                played.message,
                rules_cell(setup)};
    for (const std::size_t entrant : played.seating) row.names.push_back(names[entrant]);
    scoreboard.add(row);
    repeats += played.repeats != 0 ? 1 : 0;
  });
  scoreboard.finish(options.stop.stop_requested());
  if (repeats > 0) {
    warn(std::to_string(repeats) +
         " games repeat an earlier one move for move, so the intervals "
         "are too narrow: give more openings");
  }
}

inline int run_match(const Setup& setup, const Arguments& arguments) {
  const MatchArguments& match = arguments.match;
  const AnyGame& game = setup.game;
  require_playable(game, arguments);
  const auto openings = openings_for(setup, arguments);
  const Interruption interruption;
  const Protocols protocols(game, setup.program.protocols);
  std::vector<std::string> names;
  Launcher launcher;
  std::deque<Outside> outside;
  // Keeps a solved game for the other engines that have the same weights.
  std::map<std::string, AnyComputer> solved;
  const auto enter = [&](const EngineArguments& engine, const Settings& settings) {
    names.push_back(engine.name);
    if (engine.outside) {
      Outside& program =
          outside.emplace_back(engine.name, protocols.prefixes(), terms_of(settings));
      protocols.check(program, !openings.empty() && !openings[0].empty());
      names.back() = program.name;
      return protocols.entrant(program, launcher);
    }
    const auto alike = solved.find(engine.weights);
    AnyComputer computer = alike != solved.end()
                               ? alike->second.with_settings(settings)
                               : AnyComputer(engine.weights == arguments.engine.weights
                                                 ? game
                                                 : setup.with_weights(engine.weights),
                                             settings);
    computer.prepare();
    if (computer.knows_every_position() || game.hooks().payoffs())
      solved.insert_or_assign(engine.weights, computer.with_settings(settings));
    return entrant(std::move(computer));
  };
  std::vector<Entrant<AnyGame>> entrants;
  int threads = 1;
  std::size_t megabytes = 0;
  for (const EngineArguments& engine : match.engines) {
    const Settings settings = settings_for(Job::match, setup, engine, interruption.token());
    threads = std::max(threads, settings.options.threads);
    megabytes += settings.options.table_megabytes;
    entrants.push_back(enter(engine, settings));
  }
  names = distinct_names(names);
  const MatchOptions options{
      .games = match.games,
      .parallel = match.parallel.value_or(std::max(core_count() / threads, 1)),
      .seed = arguments.engine.seed.value_or(0),
      .hypotheses = match.hypotheses,
      .plays =
          [&](int number) {
            return owns_game(arguments.shard, number, games_a_round(game.seats(), entrants.size()));
          },
      .stop = interruption.token()};
  require_memory(megabytes * static_cast<std::size_t>(options.parallel));
  if (game.hooks().seats) {
    play_for_payoffs(setup, arguments, entrants, names, openings, options);
    return interruption.status();
  }
  const auto page = page_for(setup, arguments, arguments.overwrite);
  Scoreboard scoreboard(names, match.games / static_cast<int>(arguments.shard.count), arguments.tsv,
                        page.get(), game.hooks().chance);
  const Tally tally = play_match<AnyGame>(
      game, entrants[0], entrants[1], openings, options, [&](const auto& played) {
        const std::size_t first = played.number % 2 == 0 ? 1 : 0;
        scoreboard.add(row_of(setup, played, names[first], names[1 - first]));
      });
  const auto verdict = match.hypotheses ? sequential_test(tally, *match.hypotheses) : std::nullopt;
  scoreboard.finish(verdict ? 0 : match.games, interruption.status() != 0);
  scoreboard.warn_of_repeats();
  if (match.hypotheses) {
    const double lead =
        verdict.value_or(false) ? match.hypotheses->stronger : match.hypotheses->weaker;
    warn(verdict ? "sequential test: the lead of " + names[0] + " is nearer " +
                       format_lead(lead).substr(lead > 0 ? 1 : 0) + " Elo"
                 : "sequential test: undecided");
  }
  return interruption.status();
}

}  // namespace damier::detail::app
