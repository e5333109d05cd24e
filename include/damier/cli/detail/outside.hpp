// An outside engine as one side of a match: `PROTOCOL[NAME=VALUE,...]:COMMAND`.
#pragma once

#include <atomic>
#include <damier/cli/detail/command_line.hpp>
#include <damier/cli/detail/process.hpp>
#include <damier/cli/detail/system.hpp>
#include <damier/protocols/ugi_client.hpp>
#include <memory>
#include <mutex>

namespace damier::detail::cli {

// Starts the programs of one match or tournament.
class Launcher {
 public:
  std::unique_ptr<ClientLink> start([[maybe_unused]] const std::vector<std::string>& command,
                                    [[maybe_unused]] const StopToken& stop) {
#ifdef _WIN32
    throw std::domain_error("outside engines cannot be run on Windows");
#else
    const std::scoped_lock lock(forking_);
    return std::make_unique<Process>(command, stop);
#endif
  }

 private:
  std::mutex forking_;
};

struct Outside {
  Outside(const std::string& text, ClientTerms common) : terms(std::move(common)) {
    const std::size_t open = text.find_first_of(":[");
    const std::size_t colon =
        open != std::string::npos && text[open] == '[' ? text.find("]:", open) + 1 : open;
    if (colon != std::string::npos && colon > 0)
      command = split_command_line(text.substr(colon + 1));
    if (command.empty())
      throw InputError("--engine: " + in_quotes(text) + " is not PROTOCOL:COMMAND");
    prefix = text.substr(0, open);
    terms.name = command[0];
    for (std::size_t at = open + 1; at + 1 < colon;) {
      const std::string option = text.substr(at, std::min(text.find(',', at), colon - 1) - at);
      at += option.size() + 1;
      const std::size_t equals = option.find('=');
      if (equals == std::string::npos)
        throw InputError("--engine: " + in_quotes(option) + " is not NAME=VALUE");
      terms.options.emplace_back(trim(option.substr(0, equals)), trim(option.substr(equals + 1)));
    }
#ifndef _WIN32
    if (!is_runnable(command[0]))
      warn("warning: cannot run " + command[0] + ", so it will lose its games");
#endif
  }

  std::string prefix;
  std::vector<std::string> command;
  ClientTerms terms;
  std::atomic<std::int64_t> microseconds = 0;  // Spent on its moves.
};

// UGI and UCI come after `protocols`. The other arguments must outlive the result.
template <class G>
Entrant<G> entrant_for(const G& game, Outside& engine, std::vector<ClientProtocol<G>> protocols,
                       bool with_openings, Launcher& launcher) {
  protocols.push_back(ugi_client<G>("ugi"));
  protocols.push_back(ugi_client<G>("uci"));
  std::string known;
  for (const ClientProtocol<G>& protocol : protocols) {
    known.append(known.empty() ? "" : ", ").append(protocol.prefix);
    if (protocol.prefix != engine.prefix) continue;
    if (protocol.check) protocol.check(game, engine.terms, with_openings);
    return [&, connect = protocol.connect](Player side, std::uint64_t) -> Mover<G> {
      return [&, mover = connect(game, launcher.start(engine.command, engine.terms.limits.stop),
                                 engine.terms, side)](const PositionOf<G>& position,
                                                      const std::vector<MoveOf<G>>& moves) {
        const Stopwatch stopwatch;
        const MoveOf<G> move = mover(position, moves);
        engine.microseconds += static_cast<std::int64_t>(1e6 * stopwatch.elapsed().count());
        return move;
      };
    };
  }
  throw InputError("--engine: " + in_quotes(engine.prefix) +
                   " is not a protocol of this game, which has " + known);
}

}  // namespace damier::detail::cli
