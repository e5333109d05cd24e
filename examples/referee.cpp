// A round robin between outside programs.
#include <atomic>
#include <deque>
#include <iostream>
#include <memory>

#include "commands/pairing.hpp"
#include "common/games.hpp"
#include "referee/clients.hpp"
#include "referee/command_line.hpp"
#include "referee/line_client.hpp"

namespace app {
namespace {

using damier::InputError;

struct Outside {
  std::string protocol;
  OutsiderTerms terms;
  std::atomic<Clock::rep> thinking = 0;
};

template <class Task>
auto or_forfeit(Task task) {
  try {
    return task();
  } catch (const InputError& error) {
    throw damier::Forfeit("illegal", error.what());
  }
}

template <class Client, class G>
damier::Entrant<G> entrant_with(const G& game, Outside& engine) {
  return [&](damier::Player side, std::uint64_t) -> damier::Mover<G> {
    const auto client =
        or_forfeit([&] { return std::make_shared<Client>(game, engine.terms, side); });
    return [client, &engine](const auto& position, const auto& moves) {
      const auto start = Clock::now();
      const auto move = or_forfeit([&] { return client->choose(position, moves); });
      engine.thinking += (Clock::now() - start).count();
      return move;
    };
  };
}

template <class G>
damier::Entrant<G> entrant_for(const G& game, Outside& engine) {
  if (engine.protocol == "line") return entrant_with<LineClient<G>>(game, engine);
  if constexpr (std::same_as<G, Reversi>) {
    if (engine.protocol == "gtp") return entrant_with<GtpClient>(game, engine);
    if (engine.protocol == "nboard") return entrant_with<NBoardClient>(game, engine);
  } else if (engine.protocol == "gomocup") {
    if (game.rules().gravity || game.rules().align != 5)
      throw InputError("the Gomocup protocol is for five in a row, without gravity");
    return entrant_with<GomocupClient>(game, engine);
  }
  throw InputError("--engine: " + damier::detail::in_quotes(engine.protocol) +
                   " is not a protocol of this game: reversi has line, gtp and nboard, and "
                   "in_a_row has line and gomocup");
}

void read_engine(const std::string& text, const Arguments& arguments, Outside& engine) {
  const std::size_t colon = text.find(':');
  engine.protocol = text.substr(0, colon);
  if (colon != std::string::npos) engine.terms.command = split_command_line(text.substr(colon + 1));
  if (engine.terms.command.empty())
    throw InputError("--engine: " + damier::detail::in_quotes(text) + " is not PROTOCOL:COMMAND");
  if (!is_runnable(engine.terms.command[0]))
    warn("warning: cannot run " + engine.terms.command[0] + ", so it will lose its games");
  if (engine.protocol == "line" && !arguments.match.openings.empty())
    throw InputError("--openings: the line protocol has no way to set an opening");
  engine.terms.move_time = std::chrono::microseconds(
      static_cast<long long>(1000 * arguments.engine.milliseconds.value_or(5000)));
  engine.terms.depth = arguments.engine.depth.value_or(8);
  engine.terms.megabytes = arguments.engine.megabytes.value_or(0);
}

template <class G>
int run_tournament(const G& game, const Arguments& arguments) {
  const MatchArguments& match = arguments.match;
  if (match.commands.size() < 2 || match.commands.size() > 40)
    throw InputError("--engine: give from 2 to 40");
  const Openings<G> openings = load_openings(game, match.openings);
  const Interruption interruption;
  const auto names = distinct_names(match.commands);
  std::deque<Outside> engines;
  std::vector<Contender<G>> contenders;
  for (const std::string& text : match.commands) {
    read_engine(text, arguments, engines.emplace_back());
    engines.back().terms.stop = interruption.token();
    contenders.push_back({names[contenders.size()], entrant_for(game, engines.back())});
  }
  const auto pairs = static_cast<int>(names.size() * (names.size() - 1) / 2);
  Scoreboard scoreboard(names,
                        std::max(pairs * match.games / static_cast<int>(arguments.shard.count), 1),
                        arguments.tsv);
  const damier::MatchOptions options{
      .games = match.games, .parallel = match.parallel.value_or(1), .stop = interruption.token()};
  int earlier = 0;
  for (std::size_t one = 0; one < names.size(); ++one) {
    for (std::size_t other = one + 1; other < names.size(); ++other, earlier += match.games) {
      play_pairing(game, contenders[one], contenders[other], openings, options, arguments.shard,
                   earlier, scoreboard);
    }
  }
  scoreboard.finish();
  for (std::size_t index = 0; index < names.size() && !arguments.tsv; ++index) {
    const damier::Seconds thinking = Clock::duration(engines[index].thinking);
    std::cout << (index == 0 ? "\n" : "") << names[index] << " thought for "
              << damier::detail::format_fixed(thinking.count(), 1) << " s\n";
  }
  flush_output();
  return interruption.status();
}

}  // namespace
}  // namespace app

int main(int argc, char** argv) {
  return app::run_program(
      app::ProgramKind::referee, {argv + 1, argv + argc}, [](const app::Arguments& arguments) {
        if (arguments.game == "in_a_row")
          return app::run_tournament(damier::InARow(app::in_a_row_rules(arguments.rules)),
                                     arguments);
        if (arguments.game.empty() || arguments.game == "reversi")
          return app::run_tournament(damier::Reversi(), arguments);
        throw damier::InputError("--game: " + damier::detail::in_quotes(arguments.game) +
                                 " is not reversi or in_a_row");
      });
}
