// An engine for any game that speaks the Universal Game Interface, and so also UCI.
#pragma once

#include <atomic>
#include <damier/core/notation.hpp>
#include <damier/core/version.hpp>
#include <damier/play/computer.hpp>
#include <damier/play/played_game.hpp>
#include <damier/protocols/detail/link.hpp>
#include <damier/protocols/detail/ugi_go.hpp>
#include <map>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <vector>

namespace damier {
namespace detail {

class UgiEngine {
 public:
  UgiEngine(const AnyGame& game, const Settings& settings, std::istream& input,
            std::ostream& output)
      : game_(game),
        settings_(settings),
        book_(settings.book),
        link_(input, output, settings.limits.stop) {}

  void run() {
    while (const auto line = link_.receive()) {
      const std::string command = command_of(*line);
      if (command == "quit") {
        link_.hang_up();
        return;
      }
      if (command == "go") {
        post_search(UgiGo(split_words(arguments_of(*line))));
      } else if (command == "ponderhit") {
        hit_ponder();
      } else if (command == "stop") {
        last_search_.reset();
        link_.interrupt(true);
      } else if (command == "isready" && link_.is_searching()) {
        link_.send("readyok");
      } else if (!command.empty()) {
        link_.post([this, line] { answer(*line); });
      }
    }
    if (last_search_ && last_search_->go.is_endless()) link_.interrupt();
    link_.finish();
  }

 private:
  using Words = std::span<const std::string_view>;

  struct Search {
    explicit Search(UgiGo asked) : go(std::move(asked)) {}

    UgiGo go;
    std::atomic<bool> answered = false;  // Or it must not be, since another has taken its place.
  };

  void post_search(const UgiGo& asked) {
    last_search_ = std::make_shared<Search>(asked);
    link_.post([this, search = last_search_] { go(*search); }, true);
  }

  // The pondering ends without an answer, and a search on the clock finds its work in the table.
  void hit_ponder() {
    if (!last_search_ || !last_search_->go.ponders() || last_search_->answered.exchange(true))
      return;
    UgiGo timed = last_search_->go;
    timed.end_pondering();
    link_.interrupt(true);
    post_search(timed);
  }

  void answer(std::string_view line) {
    const std::vector<std::string_view> words = split_words(line);
    try {
      obey(lower_case(words[0]), Words(words).subspan(1));
    } catch (const InputError& error) {
      link_.send("info string error: " + printable(words[0].substr(0, 40)) + ": " + error.what());
      if (command_of(line) == "query") link_.send("response unknown");
    }
  }

  void obey(const std::string& command, Words words) {
    if (command == "ugi" || command == "uci") {
      greet(command);
    } else if (command == "isready") {
      computer().prepare(Seconds(3));  // Managers wait for about five.
      link_.send("readyok");
    } else if (command == "uginewgame" || command == "ucinewgame") {
      computer().new_game();
      position_ = game_.start();
      earlier_ = {};
    } else if (command == "setoption") {
      set_option(words);
    } else if (command == "position") {
      set_position(words);
    } else if (command == "query") {
      link_.send(std::string(trim("response " + query(lower_case(join(words))))));
    } else if (command != "debug") {
      throw InputError("there is no such command");
    }
  }

  static std::string join(Words words) {
    std::string text;
    for (const std::string_view word : words) text.append(text.empty() ? "" : " ").append(word);
    return text;
  }

  // The words before `keyword`, and those after it.
  static std::pair<Words, Words> split_at(Words words, std::string_view keyword) {
    std::size_t at = 0;
    while (at < words.size() && lower_case(words[at]) != keyword) ++at;
    return {words.first(at), words.subspan(std::min(at + 1, words.size()))};
  }

  void greet(const std::string& protocol) {
    link_.send("id name damier " + std::string(version) + "\nid author the damier project");
    const auto offer = [&](const std::string& name, auto value, int least, auto most) {
      link_.send("option name " + name + " type spin default " + std::to_string(value) + " min " +
                 std::to_string(least) + " max " + std::to_string(most));
    };
    offer("Hash", settings_.options.table_megabytes, 0, max_table_megabytes);
    offer("Threads", settings_.options.threads, 1, max_threads);
    offer("Level", settings_.level, 1, max_level);
    if (book_) link_.send("option name OwnBook type check default true");
    link_.send(protocol + "ok");
  }

  void set_option(Words words) {
    const auto [front, value] = split_at(words, "value");
    const std::string name = lower_case(join(split_at(front, "name").second));
    Settings settings = settings_;
    if (name == "hash") {
      settings.options.table_megabytes =
          static_cast<std::size_t>(read_number(join(value), 0, max_table_megabytes));
    } else if (name == "threads") {
      settings.options.threads = static_cast<int>(read_number(join(value), 1, max_threads));
    } else if (name == "level") {
      settings.level = static_cast<int>(read_number(join(value), 1, max_level));
      settings.book = settings.level == max_level && own_book_ ? book_ : nullptr;
    } else if (name == "ownbook") {
      const std::string word = lower_case(join(value));
      if (word != "true" && word != "false")
        throw InputError(in_quotes(word) + " is not true or false");
      own_book_ = word == "true";
      settings.book = own_book_ ? book_ : nullptr;
    } else {
      throw InputError("there is no option " + in_quotes(name));
    }
    try {
      computer_.emplace(computer_ ? computer_->with_settings(without_limits(settings))
                                  : AnyComputer(game_, without_limits(settings)));
    } catch (const std::bad_alloc&) {
      throw InputError("there is not enough memory for " + in_quotes(join(value)));
    }
    settings_ = settings;
  }

  void set_position(Words words) {
    const auto [origin, moves] = split_at(words, "moves");
    const std::string kind = lower_case(origin.empty() ? "" : origin[0]);
    if (kind != "fen" && (kind != "startpos" || origin.size() > 1))
      throw InputError(in_quotes(join(origin)) + " is not 'startpos' or 'fen TEXT'");
    PlayedGame<AnyGame> played{.start = game_.start()};
    if (kind == "fen") played = game_behind(game_, join(origin.subspan(1)));
    // The manager is the judge, so moves are taken even after a draw by repetition.
    const AnyPosition start = apply_all(game_, played.start, played.moves);
    for (const AnyMove& move : damier::parse_moves(game_, start, join(moves)))
      played.moves.push_back(move);
    position_ = apply_all(game_, played.start, played.moves);
    earlier_ = earlier_in(game_, played);
  }

  std::string query(const std::string& question) const {
    const bool first = game_.to_move(position_) == Player::first;
    const std::optional<Score> outcome = earlier_.outcome(game_, position_);
    if (question == "p1turn") return first ? "true" : "false";
    if (question == "gameover") return outcome ? "true" : "false";
    if (question == "turn") {
      if (outcome || game_.is_chance(position_)) return outcome ? "none" : "chance";
      return std::to_string(seat_to_move(game_, position_) + 1);
    }
    if (question == "moves") return outcome ? "" : possible_moves();
    if (question == "payoffs") {
      if (!outcome) return "none";
      return format_payoffs(game_.payoffs(position_).value_or(Payoffs{0, 0}));
    }
    if (question != "result") {
      throw InputError(in_quotes(question) +
                       " is not p1turn, turn, moves, gameover, result or payoffs");
    }
    if (const auto payoffs = game_.payoffs(position_); payoffs && game_.hooks().seats) {
      const std::optional<std::size_t> winner = sole_winner(*payoffs);
      return winner ? "p" + std::to_string(*winner + 1) + "win" : "draw";
    }
    if (!outcome || outcome == draw) return outcome ? "draw" : "none";
    return (outcome > 0) == first ? "p1win" : "p2win";
  }

  std::string possible_moves() const {
    std::vector<AnyMove> moves = game_.legal_moves(position_);
    std::erase_if(moves, [&](const AnyMove& move) { return !is_possible(game_, position_, move); });
    return format_moves(game_, moves);
  }

  void go(Search& search) {
    const UgiGo& asked = search.go;
    for (const std::string& fault : asked.faults()) link_.send("info string error: go: " + fault);
    std::string best = "none";
    if (game_.outcome(position_)) {
      link_.send("info string error: go: the game is over");
    } else if (game_.is_chance(position_)) {
      link_.send("info string error: go: the dice are next, and the manager sends their roll");
    } else {
      const AnyResult result = think(asked);
      inform(result);
      best = game_.format_move(result.line.front());
    }
    if (asked.waits()) link_.await_stop();
    if (!search.answered.exchange(true)) link_.send("bestmove " + best);
  }

  AnyResult think(const UgiGo& asked) {
    std::vector<AnyMove> moves;
    for (const std::string& name : asked.moves()) {
      try {
        moves.push_back(damier::parse_move(game_, position_, name));
      } catch (const InputError& error) {
        link_.send(std::string("info string error: go: ") + error.what());
      }
    }
    const Limits limits = link_.stoppable(asked.limits(
        settings_.limits, seat_to_move(game_, position_), moves_to_think_about(game_, position_)));
    computer().set_earlier(earlier_);
    if (settings_.algorithm == Algorithm::automatic && computer().algorithm() == Algorithm::mcts &&
        !computer().knows_every_position())
      link_.send("info string this game has no evaluation: playing by MCTS");
    const auto report = [this](const AnyResult& so_far) { inform(so_far); };
    return moves.empty() ? computer().think(position_, limits, report)
                         : computer().think_among(position_, moves, limits, report);
  }

  void inform(const AnyResult& result) {
    const std::string score =
        is_distance(game_, result.score)
            ? "mate " + std::to_string(sign(result.score) * ((plies_to_end(result.score) + 1) / 2))
            : "cp " + std::to_string(result.score);
    link_.send("info depth " + std::to_string(result.depth) + " score " + score + " time " +
               format_fixed(1000 * result.time.count(), 0) + " nodes " +
               std::to_string(result.nodes) + " pv " + format_moves(game_, result.line));
  }

  // Nothing slow may happen before the first `isready`.
  AnyComputer& computer() {
    return computer_ ? *computer_ : computer_.emplace(game_, without_limits(settings_));
  }

  const AnyGame& game_;
  Settings settings_;
  std::shared_ptr<const Book> book_;  // Even while it is not in use.
  bool own_book_ = true;
  AnyPosition position_ = game_.start();
  EarlierPositions earlier_;
  std::optional<AnyComputer> computer_;
  std::shared_ptr<Search> last_search_;  // Only the reading thread uses this pointer.
  Link link_;  // Last, so that its search ends before the rest is destroyed.
};

}  // namespace detail

/// Answers commands until `quit` or the end of the input. `position fen` takes whatever
/// `parse_position` does. A bad command gets an `info string` that names the cause, and changes
/// nothing; but every `go` gets its `bestmove`.
template <NotatedGame G>
void speak_ugi(const G& game, const Settings& settings, std::istream& input, std::ostream& output) {
  detail::UgiEngine(with_searches(game), settings, input, output).run();
}

}  // namespace damier
