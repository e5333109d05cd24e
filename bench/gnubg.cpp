// Backgammon's program, with one more subcommand: a match against GNU Backgammon.
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <damier/cli/program.hpp>
#include <damier/play/entrant.hpp>
#include <iostream>

#include "library/backgammon.hpp"

namespace {

using Game = damier::Trainable<Backgammon>;

// The board as FIBS writes it, in a match to one point, for a player who moves from 24 down to 1.
std::string fibs_board(const Backgammon::Position& p) {
  std::string line = "board:gnubg:damier:1:0:0";
  const auto add = [&](int number) { line.append(":").append(std::to_string(number)); };
  add(-p.other[Backgammon::bar]);
  for (std::size_t point = 1; point < Backgammon::bar; ++point)
    add(p.own[point] - p.other[Backgammon::bar - point]);
  add(p.own[Backgammon::bar]);
  add(1);  // Its turn.
  add(p.high);
  add(p.low);
  line += ":0:0:1:1:1:0:1:-1:0:25";  // No other dice, an unturned cube, and the way that it moves.
  for (const std::size_t place : {Backgammon::off, Backgammon::bar}) {
    add(p.own[place]);
    add(p.other[place]);
  }
  line += ":2:0:0:0";
  return line + '\n';
}

class Peer {
 public:
  explicit Peer(const std::string& path) : socket_(socket(AF_UNIX, SOCK_STREAM, 0)) {
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    path.copy(address.sun_path, sizeof(address.sun_path) - 1);
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0)
      throw damier::InputError("GNU Backgammon does not listen at " + path);
  }
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer() { close(socket_); }

  Backgammon::Move choose(const Backgammon::Position& position) const {
    if (const auto moves = Backgammon::legal_moves(position); moves.size() == 1) return moves[0];
    const std::string question = fibs_board(position);
    std::string answer;
    bool alive = write(socket_, question.data(), question.size()) == std::ssize(question);
    for (char next = 0; alive && next != '\n';) {
      alive = read(socket_, &next, 1) == 1;
      if (next >= ' ') answer += next;
    }
    if (!alive) throw std::runtime_error("GNU Backgammon has gone");
    return Backgammon::parse_move(position, answer);
  }

 private:
  int socket_;
};

int play_against(const Game& game, const damier::Settings& settings,
                 const damier::OptionValues& values) {
  const Peer peer(values.text("SOCKET"));
  const damier::Entrant<Game> theirs = [&](damier::Player, std::uint64_t) {
    return [&](const Backgammon::Position& position, const auto&) { return peer.choose(position); };
  };
  const damier::Tally tally =
      damier::play_match<Game>(game, entrant(damier::Computer(game, settings)), theirs, {},
                               {.games = values.number("--games", 2, 1'000'000).value_or(2000),
                                .seed = settings.options.seed.value_or(0)});
  std::cout << tally.wins << " won and " << tally.losses << " lost: " << 100 * tally.score()
            << "%\n";
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  return damier::run_program<Game>(
      {.make = [](const damier::OptionValues&) { return Backgammon{}; },
       .subcommands = {{"against",
                        "Plays GNU Backgammon, which has been told: external SOCKET",
                        play_against,
                        {{"SOCKET", "SOCKET", "Its path"}, {"--games", "N", "By default 2000"}}}}},
      argc, argv);
}
