// An outside engine as one side of a match: `NAME=PROTOCOL[OPTION=VALUE,...]:COMMAND`.
#pragma once

#include <atomic>
#include <damier/app/command_line.hpp>
#include <damier/protocols/ugi_client.hpp>
#include <damier/referee/process.hpp>
#include <damier/system/environment.hpp>
#include <memory>
#include <mutex>

namespace damier::detail::app {

struct Outside {
  // A text that starts with one of the prefixes has no name but itself.
  Outside(std::string text, const std::vector<std::string>& prefixes, ClientTerms common)
      : name(text), terms(std::move(common)) {
    const std::size_t equals = text.find('=');
    if (equals != std::string::npos &&
        !contains(prefixes, text.substr(0, text.find_first_of(":[")))) {
      name = text.substr(0, equals);
      text.erase(0, equals + 1);
    }
    const std::size_t open = text.find_first_of(":[");
    const std::size_t colon =
        open != std::string::npos && text[open] == '[' ? text.find("]:", open) + 1 : open;
    if (colon != std::string::npos && colon > 0)
      command = split_command_line(text.substr(colon + 1));
    if (command.empty())
      throw InputError("--engine: " + in_quotes(text) + " is not PROTOCOL:COMMAND");
    prefix = text.substr(0, open);
    terms.name = command[0];
    if (open < colon) read_options(text.substr(open + 1, colon - open - 2));
#ifndef _WIN32
    if (const std::string why = why_not_runnable(command[0]); !why.empty())
      warn("warning: cannot run " + command[0] + ", so it will lose its games: " + why);
#endif
  }

  std::string name;
  std::string prefix;
  std::vector<std::string> command;
  ClientTerms terms;
  std::atomic<std::int64_t> microseconds = 0;  // Spent on its moves.
  std::atomic<int> overstays = 0;              // See `Sandbox`.
  std::vector<fs::path> writable;              // Besides its home,
  std::optional<PrivateFolder> home;           // which lasts from game to game.

 private:
  void read_options(const std::string& list) {
    for (std::size_t at = 0; at < list.size();) {
      const std::string option = list.substr(at, list.find(',', at) - at);
      at += option.size() + 1;
      const std::size_t equals = option.find('=');
      if (equals == std::string::npos)
        throw InputError("--engine: " + in_quotes(option) + " is not NAME=VALUE");
      terms.options.emplace_back(trim(option.substr(0, equals)), trim(option.substr(equals + 1)));
    }
  }
};

// Starts the programs of one match or tournament.
class Launcher {
 public:
  // For engines of the user's own choice, which run as they would from a shell.
  Launcher() = default;

  // For a referee's entrants, which are held to every limit.
  explicit Launcher(std::size_t megabytes)
      : megabytes_(megabytes), confines_(Confinement::is_possible()) {
    if (!confines_) {
      warn("warning: this system has no Landlock, so the programs can write wherever you can");
    }
  }

  std::unique_ptr<ClientLink> start([[maybe_unused]] Outside& engine,
                                    [[maybe_unused]] ProgramLog* log) {
#ifdef _WIN32
    throw std::domain_error("outside engines cannot be run on Windows");
#else
    const std::scoped_lock lock(forking_);
    Sandbox sandbox{.terminal = engine.prefix == "line",
                    .keeps_errors = log != nullptr,
                    .megabytes = megabytes_,
                    .overstays = &engine.overstays};
    if (megabytes_) sandbox.home = (engine.home ? *engine.home : engine.home.emplace()).path();
    if (confines_) sandbox.writable = engine.writable;
    return std::make_unique<Process>(engine.command, sandbox, engine.terms.limits.stop, log);
#endif
  }

 private:
  std::optional<std::size_t> megabytes_;
  bool confines_ = false;
  std::mutex forking_;
};

// The protocols that a game's engines may speak. UGI and UCI come last.
class Protocols {
 public:
  Protocols(const AnyGame& game, std::vector<ClientProtocol<AnyGame>> own)
      : game_(game), all_(std::move(own)) {
    all_.push_back(ugi_client<AnyGame>("ugi"));
    all_.push_back(ugi_client<AnyGame>("uci"));
  }

  std::vector<std::string> prefixes() const {
    std::vector<std::string> prefixes(all_.size());
    std::ranges::transform(all_, prefixes.begin(), &ClientProtocol<AnyGame>::prefix);
    return prefixes;
  }

  // Throws `InputError` unless the engine's protocol can serve.
  void check(const Outside& engine, bool with_openings) const {
    if (const auto& check = find(engine).check) check(game_, engine.terms, with_openings);
  }

  // The arguments must outlive the result, and so must this.
  Entrant<AnyGame> entrant(Outside& engine, Launcher& launcher, ProgramLog* log = nullptr) const {
    return [this, &engine, &launcher, log](Player side, std::uint64_t) -> Mover<AnyGame> {
      const Mover<AnyGame> mover =
          find(engine).connect(game_, launcher.start(engine, log), engine.terms, side);
      return [&engine, mover](const AnyPosition& position, const std::vector<AnyMove>& moves) {
        const Stopwatch stopwatch;
        const AnyMove move = mover(position, moves);
        engine.microseconds += static_cast<std::int64_t>(1e6 * stopwatch.elapsed().count());
        return move;
      };
    };
  }

 private:
  const ClientProtocol<AnyGame>& find(const Outside& engine) const {
    std::string known;
    for (const ClientProtocol<AnyGame>& protocol : all_) {
      if (protocol.prefix == engine.prefix) return protocol;
      known.append(known.empty() ? "" : ", ").append(protocol.prefix);
    }
    throw InputError("--engine: " + in_quotes(engine.prefix) +
                     " is not a protocol of this game, which has " + known);
  }

  const AnyGame& game_;
  std::vector<ClientProtocol<AnyGame>> all_;
};

}  // namespace damier::detail::app
