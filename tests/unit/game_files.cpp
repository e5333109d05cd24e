#include <damier/play/review.hpp>
#include <damier/protocols/in_a_row_files.hpp>
#include <damier/protocols/reversi_files.hpp>

#include "scratch.hpp"
#include "support.hpp"

namespace {

std::vector<StoredGame<Reversi>> reversi_games(const std::string& contents,
                                               const fs::path& path = {}) {
  std::vector<StoredGame<Reversi>> games;
  read_games(Reversi(), reversi_formats<Reversi>(), {contents, path},
             [&](const auto& game) { games.push_back(game); });
  return games;
}

std::vector<StoredGame<InARow>> stone_games(const std::string& contents,
                                            const InARow& game = InARow()) {
  std::vector<StoredGame<InARow>> games;
  read_games(game, in_a_row_formats(), {contents},
             [&](const auto& stored) { games.push_back(stored); });
  return games;
}

// Each game's moves, or its refusal, with `|` after it.
template <class G>
std::string told(const G& game, const std::vector<StoredGame<G>>& games) {
  std::string text;
  for (const StoredGame<G>& stored : games) {
    text += stored.refusal.empty()
                ? format_moves(stored.game ? *stored.game : game, stored.played.moves)
                : stored.refusal;
    text += '|';
  }
  return text;
}
std::string reversi_told(const std::string& text) { return told(Reversi(), reversi_games(text)); }
std::string stones_told(const std::string& text) { return told(InARow(), stone_games(text)); }

// A whole game of random moves, with a pass in it.
std::vector<int> game_with_a_pass() {
  for (Random random(1);;) {
    std::vector<int> moves;
    for (auto position = Reversi::start(); !Reversi::outcome(position);)
      position =
          Reversi::apply(position, moves.emplace_back(random.pick(Reversi::legal_moves(position))));
    if (detail::contains(moves, Reversi::pass)) return moves;
  }
}

std::string wthor_file(const std::vector<std::vector<int>>& games) {
  std::string bytes{20, 26, 1,  1, static_cast<char>(games.size()), 0, 0, 0, 0, 0, '\xea', 7,
                    8,  0,  24, 0};
  for (const std::vector<int>& moves : games) {
    std::string record{0, 0, 1, 0, 0, 0, 32, 32};
    for (const int move : moves)
      record.append(move == Reversi::pass ? 0 : 1,
                    static_cast<char>(11 + move / 8 * 10 + move % 8));
    record.resize(68);
    bytes += record;
  }
  return bytes;
}

TEST_CASE("files: a game with a pass is read from every writer's PGN") {
  const std::vector<int> moves = game_with_a_pass();
  const auto pgn = [&](const char* pass, const char* between, std::size_t stride) {
    std::string text;
    for (std::size_t written = 0; const int move : moves) {
      const std::string word = move == Reversi::pass ? pass : Reversi::format_move(move);
      if (word.empty()) continue;
      if (written % 2 == 0) text.append(std::to_string(1 + written / 2 * stride)).append(". ");
      text.append(word).append(++written % 7 == 0 ? "\n" : between);
    }
    return text;
  };
  const std::string tags =
      "[Event \"a \\\"b\\\"\"]\n[White \"Zoé\"] [Black \"x]y\"]\n[Result \"0-1\"]\n";
  const auto games =
      reversi_games("Club night\n" + tags + "\n" + pgn("--", " ", 1) + "47-17\n\n" + tags +
                    pgn("", " ", 1) + "0-1\n" + tags + detail::upper_case(pgn("", "\r\n", 1)) +
                    "\n" + tags + pgn("pass", " {+1.0/12\n(x)} ", 2) + "*\n" + pgn("PA", "", 1) +
                    "\n" + pgn("", "! $2 (3. a1 {x} (b2)) ", 1));
  REQUIRE(games.size() == 6);
  for (const auto& game : games) CHECK((game.refusal.empty() && game.played.moves == moves));
  CHECK(games[0].title == "x]y (black) against Zoé, a \"b\"");
  CHECK(games[0].line == 2);
}

TEST_CASE("files: a bad game is named, and the rest are read") {
  CHECK(reversi_told(
            "[Event \"a\"]\n1. f5 a1 2. c3\n[Event \"b\"]\n1. f5 {cut\n[Event \"c\"]\n1. d3") ==
        "move 2: 'a1' flips no disc|f5|d3|");
  CHECK(reversi_told("[Variant \"anti\"]\n1. f5 *\n1. f5 d6 2. c3\n1. d3") ==
        "anti-Othello is not supported|f5 d6 c3|d3|");
  CHECK(reversi_told("f5d6c3 +2\nf5f6e6a1\nF5F4E3 33-31\n") ==
        "f5 d6 c3|move 4: 'a1' flips no disc|f5 f4 e3|");
  CHECK(reversi_told("f5d6c3\nd3c4\n") == "f5 d6 c3 d3 c4|");
  CHECK(
      reversi_told(
          "(;GM[2];B[fe];W[aa])(;GM[1])(;GM[2]C[cut\n(;GM[2]SZ[10])(;GM[2];W[fd];W[ff])(;B[dc])") ==
      "move 2: 'a1' flips no disc|its game is GM[1], and Reversi is GM[2]|it is cut short|"
      "a board of '10' a side is not supported|move 2: 'f6' flips no disc|d3|");
  CHECK(has(error_of([] { reversi_games("# nothing\n"); }), "no game"));
}

TEST_CASE("files: Reversi's SGF has either kind of point, and only its main line counts") {
  CHECK(reversi_told("( ;FF[4]GM[2]C[a \\] b\n# (c)]PB[Zo\xe9]\n;B[fe](;W[df];B[cc])(;W[ff]))") ==
        "f5 d6 c3|");
  CHECK(reversi_games("(;GM[2]PB[Zo\xe9];B[fe])")[0].players[0] == "Zoé");
  CHECK(reversi_told("(;FF[4]GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]B[f5];W[d6];)") == "f5 d6|");
  const auto set_up = reversi_games("(;GM[2]AE[dd:ee]AB[aa]AW[ba][ab]PL[W];W[PA];B[ca])")[0];
  CHECK(told(Reversi(), {set_up}) == "pass c1|");
  CHECK(set_up.played.start == Reversi::Position(1, 0x102, Player::second));
}

TEST_CASE("files: what is written is read back, with its names") {
  const std::vector<int> moves = game_with_a_pass();
  const auto later = Reversi::parse_position("f5d6c3");
  for (const GameFormat<Reversi>& format : reversi_formats<Reversi>()) {
    if (!format.write) continue;
    const StoredGame<Reversi> whole{.played = {Reversi::start(), moves},
                                    .players = {"Zoé \\", "(;GM[4]"}};
    const StoredGame<Reversi> part{.played = {later, Reversi::parse_moves(later, "d3c4")}};
    const auto games = reversi_games(format.write({}, whole) + '\n' + format.write({}, part));
    REQUIRE(games.size() == 2);
    CHECK(games[0].played.moves == moves);
    CHECK((games[1].played.start == later && games[1].played.moves == part.played.moves));
    CHECK(Reversi::parse_position(games[1].played.start_text) == later);
    if (format.name == "SGF") CHECK(games[0].players == whole.players);
  }
  for (const InARowRules rules :
       {InARowRules{9, 28}, {6, 7, 4, true}, {.exact = true}, {.renju = true}}) {
    const InARow game(rules);
    const StoredGame<InARow> stored{
        .played = {game.start(), game.parse_moves(game.start(), rules.gravity ? "4453" : "c1 a9")}};
    const auto read = stone_games(in_a_row_formats()[1].write(game, stored)).at(0);
    REQUIRE(read.game != nullptr);
    CHECK((read.game->rules() == rules && read.played.moves == stored.played.moves));
  }
}

TEST_CASE("files: WTHOR gives its games, with the names that lie beside it") {
  const std::vector<int> moves = game_with_a_pass();
  const std::string year = wthor_file({moves, {37, 0}, {37, 43}});
  const auto games = reversi_games(year);
  REQUIRE(games.size() == 3);
  CHECK(games[0].played.moves == moves);
  CHECK(games[0].players == std::array<std::string, 2>{"1", "0"});
  CHECK(told(Reversi(), {games[1], games[2]}) == "move 2: 'a1' flips no disc|f5 d6|");
  CHECK(has(reversi_games(year.substr(0, 170)).back().refusal, "after 2 of its 3 games"));

  const Scratch scratch;
  const fs::path folder = scratch.brief("wthor", 0).folder;
  fs::create_directories(folder);
  const std::string head = year.substr(0, 4) + std::string{0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0};
  detail::write_file(folder / "Wthor.jou",
                     head + "A" + std::string(19, '\0') + "B" + std::string(19, '\0'));
  detail::write_file(folder / "WTHOR.TRN", head + "\xc9t\xe9" + std::string(23, '\0'));
  CHECK(reversi_games(year, folder / "a.wtb")[0].title == "B (black) against A, Été, 2026");
  CHECK(has(error_of([&] { reversi_games(head); }), "list of names"));
}

TEST_CASE("files: a pasted board is read in each of its forms") {
  const auto position = Reversi::parse_position("f5");
  const std::string board = detail::reversi::format_board(position).substr(0, 64);
  std::string rows;
  std::string screen = "|a (1720.0 *) 15:00\n|b (1800.0 O) 14:10\n|\n|   A B C D E F G H\n";
  for (std::size_t row = 0; row < 8; ++row) {
    std::string squares = board.substr(8 * row, 8);
    std::ranges::replace(squares, 'X', '*');
    rows += squares + '\n';
    screen += "| " + std::to_string(row + 1);
    for (const char square : squares) screen += {' ', square};
    screen += ' ' + std::to_string(row + 1) + " \n";
  }
  for (const std::string& text :
       {screen + "|   A B C D E F G H\n|\n|O to move\n", "[8 " + rows + "O]", "[8\n" + rows + "O]",
        rows + "O", board + " O; D6:+0; F4:-6;",
        std::string("[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"]")}) {
    CAPTURE(text);
    const auto games = reversi_games(text);
    CHECK(
        (games.size() == 1 && games[0].played.start == position && games[0].played.moves.empty()));
  }
  CHECK(Reversi::to_move(reversi_games(board)[0].played.start) == Player::first);
  CHECK(reversi_told(board + " O;d6c3\nf5f6\n" + board + " O D6\n" + board + " c3") ==
        "d6 c3|f5 f6|d6|c3|");
  CHECK(has(reversi_told(board.substr(1) + " O"), "this has 64"));
}

TEST_CASE("files: psq gives its size, its names, and by its play the rule") {
  const auto games = stone_games(
      "Piskvorky 20x12, 7:7, 1\r\n20,1,456\r\n1,12\r\na.exe\r\nb.zip\r\n-1\r\n1,Fastgame\r\n");
  CHECK(told(InARow(), games) == "t1 a12|");
  CHECK(games[0].game->rules() == InARowRules{12, 20});
  CHECK(games[0].players[0] == "b.zip");
  const std::string head = "Piskvorky 15x15, 0:0, 0\n";
  const std::string overline = head + "1,1\n1,9\n2,1\n3,9\n3,1\n5,9\n5,1\n7,9\n6,1\n9,9\n4,1\n";
  CHECK(stone_games(overline)[0].game == nullptr);
  CHECK(stone_games(overline + "8,8\n")[0].game->rules().exact);
  CHECK(has(stone_games(overline, InARow({.renju = true}))[0].warning, "black lost there"));
  CHECK(stones_told(head + "16,1\n" + head + "1,1\n1,1\n2,2\n" + head + "1,1\nx,2\n3,3\n" + head +
                    "8,8\n-1") ==
        "line 2: '16,1' is off the board|move 2: 'a1' is already taken|line 9: 'x,2' is not a "
        "move|h8|");
}

TEST_CASE("files: psq's last line names the league, and a forfeit may be its last move") {
  using Cause = GameResult::Cause;
  const auto renju = stone_games(sample("renju.psq")).at(0);
  REQUIRE(renju.game != nullptr);
  CHECK((renju.game->rules().renju && renju.played.moves.size() == 8));
  CHECK(renju.played.result == GameResult{.sign = -1, .cause = Cause::forfeit});
  const std::string head = "Piskvorky 15x15, 0:0, 0\n8,8,5\n";
  CHECK(stone_games(head + "a\nb\n-1\n1,Standard\n").at(0).game->rules().exact);
  CHECK(has(stones_told(head + "a\nb\n-1\n1,Caro\n"), "caro"));
  const auto taken = stone_games(head + "8,8,5\n").at(0);
  CHECK((taken.refusal.empty() && taken.played.moves.size() == 1));
  CHECK(taken.played.result == GameResult{.sign = 1, .cause = Cause::forfeit});
}

TEST_CASE("files: the result that a file states is kept through every format") {
  const std::string start = "BO[8 " + detail::reversi::format_board(Reversi::start()) + "]";
  const auto resigned = reversi_games("(;GM[Othello]RE[-64.00:r]" + start + "B[F5]W[D6];)").at(0);
  CHECK(resigned.played.result == GameResult{-1, -64, GameResult::Cause::resignation});
  for (const GameFormat<Reversi>& format : reversi_formats<Reversi>()) {
    if (format.name != "SGF" && format.name != "GGF") continue;
    const auto result = reversi_games(format.write({}, resigned)).at(0).played.result;
    CHECK((result && result->sign == -1 && result->cause == GameResult::Cause::resignation));
  }
  const std::string record = format_record(record_of(Reversi(), resigned.played));
  CHECK(replay(Reversi(), read_text(record, read_record)).result == resigned.played.result);

  const auto stated = [](const std::string& text) {
    return reversi_games(text).at(0).played.result;
  };
  CHECK(stated("[Result \"20-44\"]\n1. f5 d6") == GameResult{-1, -24});
  CHECK(stated("1. f5 d6 1-0") == GameResult{1});
  CHECK(stated("(;GM[2]RE[W+T];B[fe])") ==
        GameResult{.sign = -1, .cause = GameResult::Cause::time});
  CHECK(stated(wthor_file({{37, 43}})) == GameResult{0, 0});
  CHECK(!stated("1. f5 d6 *"));
}

TEST_CASE("files: wherever a game is cut, that is said") {
  const auto is_named = [](const auto& stored) {
    return has(stored.refusal + stored.played.damage + stored.warning, "cut short");
  };
  std::string pgn =
      "[Event \"a\"]\n[Result \"47-17\"]\n[Black \"b\"]\n\n1. f5 {good} d6\n2. c3 d3 ";
  for (std::size_t length = 12; length <= pgn.size(); ++length) {
    CAPTURE(length);
    CHECK(is_named(reversi_games(pgn.substr(0, length)).at(0)));
  }
  CHECK(is_named(reversi_games("(;GM[2]RE[B+30];B[fe])").at(0)));
  CHECK(!is_named(reversi_games("(;GM[2]RE[B+R];B[fe])").at(0)));
  CHECK(!is_named(reversi_games("[Result \"1-0\"]\n1. f5 1-0").at(0)));
  CHECK(reversi_told(pgn + "1") == "f5 d6 c3 d3|");
  CHECK(reversi_told(pgn + "3. c") == "f5 d6 c3 d3|");

  const std::string psq = "Piskvorky 15x15, 7:7, 0\r\n8,8,456\r\n12,13,1662\r\n";
  for (std::size_t length = psq.find("12,"); length <= psq.size(); ++length) {
    CAPTURE(length);
    const auto stored = stone_games(psq.substr(0, length)).at(0);
    CHECK(is_named(stored));
    CHECK(told(InARow(), {stored}) == (length > psq.find("1662") ? "h8 l13|" : "h8|"));
  }
  for (const char* tail : {"0", "-1", "a\nb\n0", "1,Renju"})
    CHECK(!is_named(stone_games(psq + tail).at(0)));
}

TEST_CASE("files: a game says whether its rules were only assumed") {
  const std::string psq = "Piskvorky 15x15, 7:7, 0\n8,8,456\n-1\n";
  CHECK(stone_games(psq).at(0).assumes_rules);
  CHECK(!stone_games(psq + "1,Fastgame").at(0).assumes_rules);
  CHECK(stone_games("(;GM[4];B[hh])").at(0).assumes_rules);
  CHECK(!stone_games("(;GM[4]RU[0];B[hh])").at(0).assumes_rules);
  CHECK(stone_games("h8 i9").at(0).assumes_rules);
}

TEST_CASE("files: a tag given twice, and GGF's other names, make one game") {
  CHECK(reversi_told("[Event \"?\"]\n[Date \"2026\"]\n[Date \"0\"]\n[Black \"a\"]\n\n1. f5 *") ==
        "f5|");
  const std::string rest = "BO[8 " + detail::reversi::format_board(Reversi::start()) + "]B[F5];)";
  CHECK(reversi_told("(;GM[Othello]TY[0]" + rest) == "f5|");
  CHECK(reversi_told("(;GM[Reversi]TY[8]" + rest) == "f5|");
}

TEST_CASE("files: another kind of file is called that, and is never an empty game") {
  for (const std::string& text :
       {std::string("[Event \"x\"]\n1. 11-15 23-19 *"), std::string("<html>\n<p>f5</p>"),
        std::string("[Event \"x\"]\n1. Nf3 d5 *"), std::string("{\"moves\": [1]}"),
        std::string("\x89PNG\r\n\0\0\0", 9)}) {
    CAPTURE(text);
    CHECK(has(error_of([&] { reversi_games(text); }), "not a kind of file that I read; I read"));
    CHECK(has(error_of([&] { stone_games(text); }), "lists of moves, psq, SGF"));
  }
}

TEST_CASE("files: gomoku's SGF, as each program bends it") {
  CHECK(stones_told("(;\nGM[5]SZ[15]5A[gg][hh]PB[a[1]]\n;B[hh];W[ig]C[\n% "
                    "a]\n;B[swap];B[oa];W[resign];)\n---") == "h8 i7 o1|");
  CHECK(stone_games("(;FF[4]GM[4]RU[4]SZ[15];B[hh])")[0].game->rules().renju);
  CHECK(told(InARow({.rows_up = true}), stone_games("(;B[aa])", InARow({.rows_up = true}))) ==
        "a15|");
  CHECK(stone_games("(;GM[4]AB[hh][ii]AW[aa];W[bb])")[0].played.start_text == "i9 a1 h8");
  CHECK(has(stones_told("(;GM[1]SZ[19];B[aa])"), "GM[1]"));
  CHECK(has(stones_told("(;EV[hex.ch.1];B[aa])"), "another game"));
  CHECK(has(stones_told("(;B[aa];B[bb])"), "move 2: 'bb' is played out of turn"));
  CHECK(stones_told("1. h8 i9 2.h9\n3... j10 1-0") == "h8 i9 h9 j10|");
}

TEST_CASE("review: the summary finds the move that lost") {
  const InARow game({3, 3, 3});
  const PlayedGame<InARow> played{game.start(),
                                  game.parse_moves(game.start(), "b2 b1 a1 c3 a3 c1 a2")};
  const auto [first, second] =
      summarize(game, review(game, played, {.limits = {}, .options = {.table_megabytes = 0}}));
  CHECK((first.moves == 4 && first.exact == 4 && first.mistakes.empty() && !first.lost_at));
  CHECK((second.mistakes == std::vector<std::size_t>{1} && second.lost_at == 1 && second.proved));
}

}  // namespace
