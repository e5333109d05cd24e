// A Reversi engine that speaks the NBoard protocol, version 2.
#pragma once

#include <damier/play/computer.hpp>
#include <damier/protocols/detail/link.hpp>
#include <damier/protocols/ggf.hpp>
#include <string>
#include <vector>

namespace damier {
namespace detail::reversi {

template <class G>
class NBoardEngine {
 public:
  NBoardEngine(const G& game, const Settings& settings, std::istream& input, std::ostream& output)
      : limits_(settings.limits),
        computer_(game, settings),
        adviser_(game, {.threads = settings.options.threads, .pruning = settings.options.pruning}),
        link_(input, output, settings.limits.stop) {}

  void run() {
    while (const auto line = link_.receive()) {
      const auto [command, rest] = split_command(*line);
      if (command.empty()) continue;
      if (command == "quit") {
        link_.hang_up();
        break;
      }
      // A move that was asked for is waited for, but advice is out of date once anything changes.
      if (command == "ping" || advising_) link_.interrupt();
      link_.finish();
      try {
        obey(command, rest);
      } catch (const InputError& error) {
        link_.send(std::string("status error: ") + error.what());
      }
    }
    link_.finish();
  }

 private:
  using Move = Reversi::Move;

  // The protocol has an engine skip any line that it does not know.
  void obey(const std::string& command, std::string_view rest) {
    advising_ = command == "hint";
    if (command == "nboard") link_.send("set myname damier");
    if (command == "ping") link_.send("pong " + printable(rest));
    if (command == "learn") link_.send("learned");
    if (command == "set") set(split_command(rest).first, split_command(rest).second);
    if (command == "move") {
      const std::string_view square = rest.substr(0, rest.find_first_of("/ \t"));
      const Player mover = Reversi::to_move(position_);
      GgfGame game = game_;
      Reversi::Position position = position_;
      add_ggf_move(game, position,
                   must_pass(position) && !is_pass(square) ? opponent(mover) : mover,
                   rest.find('/') == std::string_view::npos ? square : rest);
      game_ = std::move(game);
      position_ = position;
    }
    if (command == "go") link_.start([this](StopToken stop) { go(std::move(stop)); });
    if (command == "hint") {
      const auto count = static_cast<int>(read_number(rest, 1, 1000));
      link_.start([this, count](StopToken stop) { advise(count, std::move(stop)); });
    }
  }

  void set(const std::string& name, std::string_view value) {
    if (name == "depth") limits_ = {.depth = static_cast<int>(read_number(value, 0, max_depth))};
    if (name != "game") return;
    GgfGame game = parse_ggf(value);
    if (!game.played.damage.empty()) throw InputError(game.played.damage);
    game_ = std::move(game);
    position_ = apply_all(Reversi(), game_.played.start, game_.played.moves);
  }

  // The depth is for the midgame. The end is solved once that costs about as much.
  Limits limits_now(StopToken stop) const {
    Limits limits = limits_;
    limits.stop = std::move(stop);
    if (limits.depth &&
        Reversi::moves_left(position_) <= std::min(2 * *limits.depth, *limits.depth + 6))
      limits.depth.reset();
    return limits;
  }

  // There is no clock command: the game holds the allowance, and what each move took.
  Limits limits_for_move(StopToken stop) const {
    const Player mover = Reversi::to_move(position_);
    auto clock = game_.tags.find(mover == Player::first ? "TB" : "TW");
    if (clock == game_.tags.end()) clock = game_.tags.find("TI");
    const Seconds allowance = clock == game_.tags.end() ? Seconds(0) : read_ggf_time(clock->second);
    if (allowance == Seconds(0)) return limits_now(std::move(stop));
    return within_clock(limits_now(std::move(stop)),
                        allowance - game_.time_used[static_cast<std::size_t>(mover)],
                        moves_to_think_about(Reversi(), position_));
  }

  void go(StopToken stop) {
    const Result<Move> result = computer_.think(position_, limits_for_move(std::move(stop)));
    const std::string seconds = format_fixed(result.time.count(), 3);
    link_.send("nodestats " + std::to_string(result.nodes) + " " + seconds);
    link_.send("=== " + format_ggf_move(result.move.value_or(Reversi::pass)) + "/" +
               format_fixed(result.score, 2) + "/" + seconds);
  }

  void advise(int count, StopToken stop) {
    bool reported = false;
    const auto report = [&](const std::vector<Result<Move>>& lines) {
      reported = true;
      for (const Result<Move>& result : lines) {
        std::string moves = result.line.empty() ? "PA" : "";
        for (const Move move : result.line) moves += format_ggf_move(move);
        link_.send("search " + moves + " " + format_fixed(result.score, 2) + " 0 " +
                   (result.exact ? "100%" : std::to_string(result.depth)));
      }
    };
    link_.send("status thinking");
    const auto lines = adviser_.best_lines(position_, count, limits_now(std::move(stop)), report);
    if (!reported) report(lines);
    link_.send("status");
  }

  Limits limits_;
  Computer<G> computer_;
  Engine<G> adviser_;
  GgfGame game_{.played = {.start = Reversi::start()}};
  Reversi::Position position_ = Reversi::start();
  bool advising_ = false;
  Link link_;  // Last, so that its search ends before the rest is destroyed.
};

}  // namespace detail::reversi

/// Answers commands until `quit` or the end of the input. `set depth` takes the place of the limits
/// in `settings`. A bad command gets a `status error:` line, and changes nothing.
template <std::derived_from<Reversi> G>
void speak_nboard(const G& game, const Settings& settings, std::istream& input,
                  std::ostream& output) {
  detail::reversi::NBoardEngine<G>(game, settings, input, output).run();
}

}  // namespace damier
