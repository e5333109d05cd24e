// A program with its game's type erased, which is all that the commands, the referee and the page
// see.
#pragma once

#include <damier/app/program.hpp>
#include <damier/learn/detail/any_fitter.hpp>
#include <damier/tables/detail/game_positions.hpp>
#include <damier/testing/detail/expert_checks.hpp>
#include <damier/testing/list_hooks.hpp>

namespace damier::detail {

template <class To, class From>
struct Convert<StoredGame<To>, StoredGame<From>> {
  static StoredGame<To> from(const StoredGame<From>& stored) {
    return {stored.line,
            stored.title,
            convert<PlayedGame<To>>(stored.played),
            stored.refusal,
            stored.warning,
            stored.players,
            convert<std::shared_ptr<const To>>(stored.game),
            stored.event,
            stored.date,
            stored.assumes_rules};
  }
};

template <class G>
struct Convert<GameFormat<AnyGame>, GameFormat<G>> {
  using Format = GameFormat<AnyGame>;

  static Format from(const GameFormat<G>& format) {
    return {format.name,
            format.recognises,
            convert<decltype(Format::read)>(format.read),
            convert<decltype(Format::write)>(format.write),
            format.keeps_comments,
            convert<decltype(Format::read_bytes)>(format.read_bytes)};
  }
};

template <class G>
struct Convert<ClientProtocol<AnyGame>, ClientProtocol<G>> {
  using Protocol = ClientProtocol<AnyGame>;

  static Protocol from(const ClientProtocol<G>& protocol) {
    return {protocol.prefix, convert<decltype(Protocol::connect)>(protocol.connect),
            convert<decltype(Protocol::check)>(protocol.check)};
  }
};

template <class G>
struct Convert<Subcommand<AnyGame>, Subcommand<G>> {
  static Subcommand<AnyGame> from(const Subcommand<G>& command) {
    return {command.name, command.help, convert<decltype(Subcommand<AnyGame>::run)>(command.run),
            command.options};
  }
};

namespace app {

// What is compiled for one type of game, beside its rules. A referee needs none of it.
struct GameCode {
  std::shared_ptr<const Searches> searches{};
  learn::FitterMaker make_fitter = nullptr;
  ExpertCheck check_experts = nullptr;
  PositionsMaker make_positions = nullptr;
  std::vector<HookInfo> hooks{};
  bool has_seats = false;  // Known before any option is.
};

struct AnyProgram : Program<AnyGame> {
  GameCode code{};

  AnyGame with_code(const AnyGame& game) const { return {game.rules(), code.searches}; }
};

template <class G>
AnyProgram erase_program(const Program<G>& program, GameCode code) {
  using Any = Program<AnyGame>;
  return {{program.name, program.description, program.options,
           convert<decltype(Any::make)>(program.make),
           convert<decltype(Any::describe)>(program.describe),
           convert<decltype(Any::view)>(program.view), program.language, program.mistake,
           convert<decltype(Any::numbered_moves)>(program.numbered_moves),
           convert<decltype(Any::subcommands)>(program.subcommands),
           convert<decltype(Any::formats)>(program.formats),
           convert<decltype(Any::protocols)>(program.protocols),
           convert<decltype(Any::book)>(program.book)},
          std::move(code)};
}

}  // namespace app
}  // namespace damier::detail
