// The referee's `--check`: takes one program through the line protocol, and names the first line
// that breaks it.
#pragma once

#include <damier/referee/tournament.hpp>

namespace damier::detail::app {

struct LineTrial {
  std::string_view name;
  std::string_view players;
  std::size_t plies = 2000;  // After so many, the game is ended by 00.
  bool cheats = false;       // An illegal move comes before each of ours.
};

class LineCheck {
 public:
  LineCheck(const Setup& setup, const Arguments& arguments)
      : game_(setup.game),
        view_(completed(setup.view({}, arguments), game_, {})),
        launcher_(memory_limit(arguments)),
        program_(
            (arguments.match.check.starts_with("line:") ? "" : "line:") + arguments.match.check,
            {"line"}, referee_terms(arguments.engine, interruption_.token())) {
    program_.writable = writable_for(program_.name, {program_.name}, arguments);
  }

  int run() {
    for (const LineTrial& trial : trials) {
      std::string dialogue;
      ProgramLog log("", dialogue);
      try {
        attempt(trial, log);
      } catch (const Forfeit& fault) {
        if (interruption_.status() != 0) break;
        std::cout << "FAILED  " << trial.name << ": " << printable(fault.what())
                  << "\n\nThe last lines that it was told, and said:\n"
                  << log_at_fault_ << '\n';
        flush_output();
        return bad_line_status;
      }
      std::cout << "ok      " << trial.name << '\n';
      flush_output();
    }
    if (interruption_.status() == 0) std::cout << "It keeps to the line protocol.\n";
    flush_output();
    return interruption_.status();
  }

 private:
  static constexpr std::array<LineTrial, 6> trials{{{"it plays first (o h)", "o h"},
                                                    {"it plays second (h o)", "h o"},
                                                    {"it plays both sides (o o)", "o o"},
                                                    {"it follows two humans (h h)", "h h"},
                                                    {"it refuses an illegal move", "h o", 6, true},
                                                    {"00 ends the game", "o h", 3}}};

  void attempt(const LineTrial& trial, ProgramLog& log) {
    Outsider outsider(launcher_.start(program_, &log), program_.terms, "n");
    LineListener<AnyGame> listener(game_, outsider, view_.pass, false);
    try {
      listener.begin(std::string(trial.players));
      if (!play(trial, outsider, listener)) listener.tell("00");
      outsider.allow(program_.terms.move_time);
      listener.tell("n");
      listener.hear_no_move(outsider.deadline(), "and the game is over");
      if (!outsider.link().has_ended())
        throw Forfeit("time", "it did not end, though the game was over and it was told n");
    } catch (const Forfeit&) {
      log_at_fault_ = log.last_lines("\n");
      throw;
    }
  }

  // Returns whether the game came to its end.
  bool play(const LineTrial& trial, Outsider& outsider, LineListener<AnyGame>& listener) {
    EarlierPositions earlier;
    std::vector<std::string> played;
    for (AnyPosition position = game_.start(); !earlier.outcome(game_, position);) {
      const bool ours = trial.players[game_.to_move(position) == Player::first ? 0 : 2] == 'h';
      AnyMove move = *game_.legal_moves(position).begin();
      outsider.allow(program_.terms.move_time);
      if (move != view_.pass && ours) {
        if (played.size() >= trial.plies) return false;
        if (trial.cheats) cheat(position, played, listener);
        move = choose(position);
        listener.tell(view_.write(position, move));
      } else if (move != view_.pass) {
        move = listener.hear(position);
      }
      played.push_back(view_.write(position, move));
      earlier.add(game_, position);
      position = game_.apply(position, move);
    }
    return true;
  }

  // Sends an earlier move that is now illegal, if there is one.
  void cheat(const AnyPosition& position, const std::vector<std::string>& played,
             LineListener<AnyGame>& listener) const {
    for (const std::string& text : played) {
      try {
        view_.read(position, text);
      } catch (const InputError&) {
        listener.tell(text);
        listener.hear_no_move(ClientLink::Clock::now() + std::chrono::milliseconds(700),
                              "and no move is due: " + in_quotes(text) + " was illegal");
        return;
      }
    }
  }

  // Passes are where programs go wrong, so it looks for a move that leaves few replies.
  AnyMove choose(const AnyPosition& position) {
    std::vector<AnyMove> moves = game_.legal_moves(position);
    random_.shuffle(moves);
    if (!view_.pass) return moves.front();
    return std::ranges::min(moves, {}, [&](const AnyMove& move) -> std::size_t {
      const AnyPosition child = game_.apply(position, move);
      if (game_.outcome(child)) return SIZE_MAX;
      const auto replies = game_.legal_moves(child);
      return *replies.begin() == view_.pass ? 0 : replies.size();
    });
  }

  const AnyGame& game_;
  ConsoleView<AnyGame> view_;
  Interruption interruption_;
  Launcher launcher_;
  Outside program_;
  Random random_;
  std::string log_at_fault_;
};

}  // namespace damier::detail::app
