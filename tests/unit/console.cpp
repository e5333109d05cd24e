#include <damier/console/console.hpp>
#include <damier/console/in_a_row.hpp>
#include <damier/console/pursuit.hpp>
#include <damier/console/reversi.hpp>

#include "library/breakthrough.hpp"
#include "support.hpp"

namespace {

ConsoleOptions piped(const std::string& players = "", Language language = Language::english) {
  return {.players = players,
          .echo = true,
          .language = language,
          .computer = {.limits = {.depth = 2}, .options = {.table_megabytes = 0}}};
}

template <class G>
std::string console(const G& game, const ConsoleOptions& options, const std::string& typed) {
  std::istringstream input(typed);
  std::ostringstream output;
  play_console(game, options, console_view(game, options), input, output);
  return output.str();
}

std::vector<std::string> move_lines(const std::string& output) {
  std::vector<std::string> moves;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('>')) moves.push_back(line);
  }
  return moves;
}

TEST_CASE("console: arrows move without an echo, and two computers wait to be watched") {
  const Pursuit game(Maze::open(5, 5));
  ConsoleSession typed(game, {.players = "hh"}, console_view(game, {}));
  typed.work();
  CHECK(typed.press("down").starts_with("\n"));
  CHECK(has(typed.enter("q"), "off the board"));
  typed.press("up-right");
  CHECK(format_moves(game, typed.played().moves) == "e2 b4");

  int pauses = 0;
  ConsoleSession watched(game,
                         {.players = "oo", .one_game = true, .pause = [&] { return ++pauses < 4; }},
                         console_view(game, {}));
  while (watched.state() == ConsoleState::working) watched.work();
  CHECK(watched.played().moves.size() == 3);
}

TEST_CASE("console: Reversi follows the transcripts") {
  CHECK(console(Reversi(), piped("", Language::french), sample("two-humans.in"))
            .starts_with(sample("two-humans.out")));
  const std::string expected = sample("human-computer.out");
  const std::size_t computers_move = expected.find("\n3 3\n") + 1;
  const std::string output =
      console(Reversi(), piped("", Language::french), sample("human-computer.in"));
  CHECK(output.starts_with(expected.substr(0, computers_move)));
  CHECK(detail::contains(std::array{"3 3\n", "3 5\n", "5 3\n"}, output.substr(computers_move, 4)));
}

TEST_CASE("console: a refused move changes nothing, and chatter is skipped") {
  const std::string clean = console(Reversi(), piped("hh"), "3 4\n");
  const std::string output = console(
      Reversi(), piped(), "x\r\nH H\r\n4 4\n\n> 5 6\n1 1\nhelp\nmoves\nhint\nundo\n(3,4)\n");
  for (const char* part : {"Two letters", "already taken", "flips no disc", "00 ends",
                           "3 4, 4 3, 5 6, 6 5.", "--assist"})
    CHECK(has(output, part));
  CHECK(output.ends_with(clean.substr(clean.find("3 4\n") + 4)));
  CHECK(move_lines(output).empty());
}

TEST_CASE("console: passes, the result, and another game") {
  const auto typed = [](const std::string& transcript) {
    std::string lines;
    for (std::size_t at = 0; at < transcript.size(); at += 2)
      lines += transcript.substr(at, 2) + '\n';
    return lines;
  };
  CHECK(console(Reversi(), piped("hh"), typed("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8"))
            .ends_with(">O cannot move, and passes.\n>Enter the move for X: \n"));
  const std::string output =
      console(Reversi(), piped("hh"), typed("d3c3b3d2e1d6d7e3f4") + "maybe\no\n0 0\nn\nd3\n");
  CHECK(has(output, ">O: 13, X: 0.\n>O wins.\n>Another game"));
  CHECK(output.ends_with(
      ">Enter the move for O: 0 0\n>The game is stopped.\n>Another game (y/n)? n\n"));
  CHECK(move_lines(console(Reversi(), piped("oo"), "")).size() > 8);
}

TEST_CASE("console: sides are drawn for each game, and shown below each board") {
  ConsoleOptions options = piped();
  options.draw_sides = true;
  const std::string output =
      console(Reversi(), options, "00\no\n00\no\n00\no\n00\no\n00\no\n00\no\n00\no\n");
  CHECK((has(output, "-\n>You play BLACK (O).") && has(output, "-\n>You play WHITE (X).") &&
         !has(output, "kind of game")));
}

TEST_CASE("console: with assistance, a hint is given and a move taken back") {
  ConsoleOptions options = piped("ho");
  options.assist = true;
  const std::string output = console(Reversi(), options, "undo\nd3\nhint\nundo\n");
  CHECK((has(output, "no move to take back") && has(output, ">Hint: ")));
  CHECK(output.ends_with(console(Reversi(), options, "")));
}

TEST_CASE("console: N-in-a-row marks the last move and the winning line") {
  const std::string output = console(InARow({3, 3, 3}), piped("hh"), "1 1\na2\nb1\n2 2\nc1\n");
  CHECK((has(output, " O (O) .") && has(output, "[X][X][X]") && has(output, ">X wins.")));
  CHECK(!has(output, "\x1b"));
}

TEST_CASE("console: in pursuit a wrong key, a wall or the edge costs no turn") {
  const Pursuit game(read_text("..X\nO.#\n", Maze::read), 9);
  const std::string output = console(game, piped("hh"), "pzx\nq E\n");
  for (const char* part : {"'p' is not a move", "'z' is off the board", "'x' is a wall", ">A Z E",
                           "Moves left: 7\n", ">O wins."})
    CHECK(has(output, part));
  CHECK(has(error_of([&] { console_view(game, {}, "azeqdwxA"); }), "column 8: 'A' is repeated"));
  CHECK(has(error_of([&] { console_view(game, {}, "aze"); }), "too few"));
  CHECK(has(console(Pursuit(Maze::open(110, 110)), piped("ho"), ""), "too large to solve"));
}

TEST_CASE("console: output that fails is an error") {
  std::istringstream input;
  std::ostream nowhere(nullptr);
  CHECK_THROWS_AS(play_console(Reversi(), piped("oo"), {}, input, nowhere), std::runtime_error);
}

TEST_CASE("console: a session is driven line by line, without any stream") {
  ConsoleOptions options = piped();
  options.colour = true;
  ConsoleSession session(Breakthrough{}, options);
  CHECK(session.work() == ">Enter the kind of game: ");
  CHECK_THROWS_AS(session.work(), std::logic_error);
  CHECK(has(session.enter("h o"), "> 8  \x1b[1;34mp\x1b[0m "));
  const auto work = [&] {
    std::string text;
    while (session.state() == ConsoleState::working) text += session.work();
    return text;
  };
  CHECK(work() == ">Enter the move for 1: ");
  CHECK(has(session.enter("a2a4"), "is not a legal move"));
  work();
  session.enter("a2a3");
  CHECK((move_lines(work()).size() == 1 && session.played().moves.size() == 2));
  session.end_input();
  CHECK(session.state() == ConsoleState::finished);
}

TEST_CASE("console: a study shows scores, steps and tries lines, and leaves the game as it was") {
  const InARow game({3, 3, 3});
  ConsoleOptions options = piped("hh");
  options.assist = true;
  options.computer.limits = {};
  ConsoleSession session(game, options, console_view(game, options));
  std::string all = session.work();
  const auto says = [&](const char* line, const char* part) {
    const std::string text = session.enter(line);
    all += text;
    return has(text, part);
  };
  CHECK(says("b2", "move for O"));
  CHECK(says("scores", "> 1  =0 =L6  =0\n> 2 =L6   X =L6\n"));
  CHECK(says("b1", "move for X"));
  CHECK(says("back 5", "Study, move 0/2, X to play"));
  CHECK(says("back", "no earlier move"));
  CHECK(says("forward", "Last move: b2"));
  CHECK(says("try a1 c3", "move 3/3, tried from 1, O to play"));
  CHECK(says("try c1 a1", "move 2: 'a1' is already taken"));
  CHECK(says("try z9 a1", "move 1: 'z9' is off the board"));
  CHECK(says("back 2", "move 1/2, O to play"));
  CHECK(says("paste", "full stop"));
  CHECK(says("1. a1 b1", ">"));
  CHECK(says("2. a2 b2 3. a3", ">"));
  CHECK(says(".", "move 5/5, game over"));
  CHECK(says("load a1 a1", "Refused: line 1: move 2"));
  CHECK(says("return", "move for X"));
  CHECK(format_moves(game, session.played().moves) == "b2 b1");
  CHECK(says("load c3", "move 1/1"));
  CHECK(says("play", "move for O"));
  CHECK(format_moves(game, session.played().moves) == "c3");
  CHECK(move_lines(all).empty());
  CHECK(has(console(game, piped("hh"), "scores\n"), "only allowed with --assist"));
}

TEST_CASE("console: the computer waits during a study, and a game may open at random") {
  ConsoleOptions options = piped("ho");
  options.assist = true;
  CHECK(move_lines(console(Reversi(), options, "try f5\nd6\nscores\nreturn\n")).empty());
  CHECK(move_lines(console(Reversi(), options, "try f5\nplay\n")).size() == 1);
  options.random_opening = 6;
  ConsoleSession session(Reversi(), options);
  CHECK(has(session.work(), "Opening: "));
  CHECK(session.played().moves.size() == 6);
}

TEST_CASE("console: the last moves of a wired program are read after it has left") {
  struct LeavingReader : std::stringbuf {
    int sync() override { return std::exchange(has_left, true) ? -1 : 0; }
    bool has_left = false;
  };
  const InARow game({3, 3, 3});
  ConsoleOptions options = piped("hh");
  options.one_game = true;
  std::size_t saved = 0;
  ConsoleView<InARow> view = console_view(game, options);
  view.save = [&](const PlayedGame<InARow>& played, int) { saved = played.moves.size(); };
  const auto fault = [&](const std::string& typed) {
    LeavingReader reader;
    std::ostream output(&reader);
    std::istringstream input(typed);
    return error_of([&] { play_console(game, options, view, input, output); });
  };
  CHECK(fault("a1\n>chatter\nb1\na2\nb2\na3\n").empty());
  CHECK(saved == 5);
  CHECK(fault("a1\n") == "cannot write the output");
  CHECK(fault("a1\nnonsense\nb1\n") == "cannot write the output");
  CHECK(saved == 1);
}

}  // namespace
