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
        computer_(game, without_limits(settings)),
        adviser_(game, {.threads = settings.options.threads, .pruning = settings.options.pruning}),
        link_(input, output, settings.limits.stop) {}

  void run() {
    bool advising = false;
    while (const auto line = link_.receive()) {
      const std::string command = command_of(*line);
      if (command.empty()) continue;
      if (command == "quit") {
        link_.hang_up();
        return;
      }
      // A move that was asked for is waited for, but advice is out of date once anything changes.
      if (command == "ping") link_.interrupt();
      if (std::exchange(advising, command == "hint" || command == "analyze"))
        link_.interrupt_last();
      link_.post([this, line] { answer(*line); }, command == "go" || advising);
    }
    link_.finish();
  }

 private:
  using Move = Reversi::Move;

  void answer(std::string_view line) {
    try {
      obey(command_of(line), arguments_of(line));
    } catch (const InputError& error) {
      link_.send(std::string("status error: ") + error.what());
    }
  }

  // The protocol has an engine skip any line that it does not know.
  void obey(const std::string& command, std::string_view rest) {
    if (command == "nboard") link_.send("set myname damier");
    if (command == "ping") link_.send("pong " + printable(rest));
    if (command == "learn") link_.send("learned");
    if (command == "set") set(command_of(rest), arguments_of(rest));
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
    if (command == "go") go();
    if (command == "analyze") analyze();
    if (command == "hint") advise(static_cast<int>(read_capped(rest, 1, 1000)));
  }

  void set(const std::string& name, std::string_view value) {
    if (name == "depth") limits_ = {.depth = static_cast<int>(read_capped(value, 0, max_depth))};
    if (name != "game") return;
    GgfGame game = parse_ggf(value);
    if (!game.played.damage.empty()) throw InputError(game.played.damage);
    game_ = std::move(game);
    position_ = apply_all(Reversi(), game_.played.start, game_.played.moves);
  }

  // The depth is for the midgame. The end is solved once that costs about as much.
  Limits limits_at(const Reversi::Position& position) {
    Limits limits = limits_;
    if (limits.depth &&
        Reversi::moves_left(position) <= std::min(2 * *limits.depth, *limits.depth + 6))
      limits.depth.reset();
    return link_.stoppable(limits);
  }

  // There is no clock command: the game holds `allowance/increment/extension`, and what each move
  // took.
  Limits limits_for_move() {
    const Player mover = Reversi::to_move(position_);
    auto clock = game_.tags.find(mover == Player::first ? "TB" : "TW");
    if (clock == game_.tags.end()) clock = game_.tags.find("TI");
    const std::string text = (clock == game_.tags.end() ? "" : clock->second) + "/";
    const Seconds allowance = read_ggf_time(text);
    const Seconds increment = read_ggf_time(text.substr(text.find('/') + 1));
    if (allowance + increment == Seconds(0)) return limits_at(position_);
    const std::size_t moves_made = game_.played.moves.size() / 2;
    const Seconds granted = (allowance > Seconds(0) ? allowance : increment) +
                            static_cast<double>(moves_made) * increment;
    return within_clock(limits_at(position_),
                        granted - game_.time_used[static_cast<std::size_t>(mover)],
                        moves_to_think_about(Reversi(), position_), increment);
  }

  void go() {
    const Result<Move> result = computer_.think(position_, limits_for_move());
    const std::string seconds = format_fixed(result.time.count(), 3);
    link_.send("nodestats " + std::to_string(result.nodes) + " " + seconds);
    link_.send("=== " + format_ggf_move(result.move.value_or(Reversi::pass)) + "/" +
               format_fixed(result.score, 2) + "/" + seconds);
  }

  void advise(int count) {
    bool reported = false;
    const auto report = [&](const std::vector<Result<Move>>& lines) {
      reported = true;
      for (const Result<Move>& result : lines) {
        std::string moves = result.line.empty() ? "PA" : "";
        for (Move move : result.line) moves += format_ggf_move(move);
        link_.send("search " + moves + " " + format_fixed(result.score, 2) + " 0 " +
                   (result.exact ? "100%" : std::to_string(result.depth)));
      }
    };
    link_.send("status thinking");
    const auto lines = adviser_.best_lines(position_, count, limits_at(position_), report);
    if (!reported) report(lines);
    link_.send("status");
  }

  // From the end backwards, so that each search finds the later ones in the table.
  void analyze() {
    std::vector<Reversi::Position> positions{game_.played.start};
    for (Move move : game_.played.moves)
      positions.push_back(Reversi::apply(positions.back(), move));
    link_.send("status analyzing");
    for (; !positions.empty(); positions.pop_back()) {
      const Limits limits = limits_at(positions.back());
      const Score score = adviser_.search(positions.back(), limits).score;
      if (limits.stop.stop_requested()) break;
      // NBoard's graph shows each value as it comes, with black's lead upwards.
      const Score for_black = Reversi::to_move(positions.back()) == Player::first ? score : -score;
      link_.send("analysis " + std::to_string(positions.size() - 1) + " " +
                 format_fixed(for_black, 2));
    }
    link_.send("status");
  }

  Limits limits_;
  Computer<G> computer_;
  Engine<G> adviser_;
  GgfGame game_{.played = {.start = Reversi::start()}};
  Reversi::Position position_ = Reversi::start();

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
