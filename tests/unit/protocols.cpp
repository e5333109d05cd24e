#include <damier/protocols/gomocup.hpp>
#include <damier/protocols/gtp.hpp>
#include <damier/protocols/nboard.hpp>
#include <damier/protocols/ugi.hpp>
#include <damier/protocols/ugi_client.hpp>

#include "support.hpp"

namespace {

template <class G, class Speaker>
std::string converse(const G& game, Speaker speak, const std::string& commands) {
  std::istringstream input(commands);
  std::ostringstream output;
  speak(game,
        {.limits = {.depth = 3}, .options = {.table_megabytes = 1, .pruning = Pruning::selective}},
        input, output);
  return output.str();
}

std::string gtp(const std::string& commands) {
  return converse(Reversi(), speak_gtp<Reversi>, commands);
}
std::string nboard(const std::string& commands) {
  return converse(Reversi(), speak_nboard<Reversi>, commands);
}
std::string gomocup(const std::string& commands) {
  return converse(InARow(), speak_gomocup, commands);
}

std::string gtp_moves(const std::string& transcript) {
  std::string commands;
  for (std::size_t at = 0; at < transcript.size(); at += 2)
    commands += (at % 4 == 0 ? "play b " : "play WHITE ") + transcript.substr(at, 2) + '\n';
  return commands;
}

TEST_CASE("gtp: replies carry their id, and errors leave the position") {
  CHECK(gtp("7 protocol_version # why\r\n\nname\nquit\nname\n") == "=7 2\n\n= damier\n\n= \n\n");
  const std::string board = gtp("showboard\n");
  for (const char* bad :
       {"boardsize 9", "set_game Go", "play b a1", "play w e6", "play b pass", "play red d3",
        "play b", "undo", "genmove w", "final_score", "time_left b x 0", "time_settings 1",
        "komi abc", "komi", "play b d3 c4", "dance", "12"}) {
    const std::string output = gtp(std::string(bad) + "\nshowboard\n");
    CHECK((output.starts_with('?') && output.ends_with(board)));
  }
  CHECK(gtp("genmove b\nundo\nreg_genmove b\nshowboard\n").ends_with(board));
  CHECK(gtp("komi 0\nkomi -6.5\nkomi .5\n") == "= \n\n= \n\n= \n\n");
  CHECK(gtp("known_command undo\nknown_command fly\n") == "= true\n\n= false\n\n");
}

TEST_CASE("gtp: a forced pass may be sent, asked for or left out") {
  const std::string blocked = gtp_moves("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8");
  CHECK(gtp(blocked + "genmove b\n").ends_with("= pass\n\n"));
  CHECK(!has(gtp(blocked + "time_settings 0 1 1\nplay b PASS\ngenmove w\n"), "?"));
  CHECK(!has(gtp(blocked + "time_left w 0 0\ngenmove w\n"), "?"));
  CHECK(gtp(gtp_moves("d3c3b3d2e1d6d7e3f4") + "genmove w\nfinal_score\n")
            .ends_with("= pass\n\n= B+64\n\n"));
}

TEST_CASE("nboard: it answers without playing, also around a pass") {
  CHECK(nboard("nboard 2\nwhatever\nlearn\nping 4\n") == "set myname damier\nlearned\npong 4\n");
  PlayedGame<Reversi> game{
      Reversi::start(), Reversi::parse_moves(Reversi::start(), "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8")};
  CHECK(has(nboard("set game " + format_ggf(game) + "\ngo\n"), "=== PA/"));
  game.moves.push_back(Reversi::pass);
  const std::string output = nboard("set depth 2\nset game " + format_ggf(game) + "\ngo\n");
  const auto position = detail::apply_all(Reversi(), game.start, game.moves);
  CHECK(Reversi::parse_move(position, output.substr(output.find("=== ") + 4, 2)) != Reversi::pass);
  CHECK(!has(nboard("go\nmove F5/1.0/0.1\nmove d6\nhint 2\n"), "error"));
  CHECK(has(nboard("move a1\nset game (;BO[4 *];)\nset depth x\nmove f5\nhint 9\n"), "search F6"));
}

TEST_CASE("nboard: ping stops an endless search") {
  CHECK(nboard("set depth 60\nhint 1\nping 1\n").ends_with("status\npong 1\n"));
  const std::string output =
      nboard("set depth 60\ngo\nset game " + format_ggf({Reversi::start(), {19}}) + "\nping 2\n");
  CHECK((has(output, "=== ") && output.ends_with("pong 2\n")));
}

TEST_CASE("gomocup: it starts, blocks and wins") {
  CHECK(gomocup("ABOUT\r\nSTART 20\r\nBEGIN\r\nEND\r\nABOUT\r\n") ==
        "name=\"damier\", version=\"1.1.0\"\nOK\n10,10\n");
  const std::string four = "BOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n0,5,1\n1,5,1\n2,5,1\n";
  CHECK(gomocup("RECTSTART 9,7\nINFO timeout_turn 0\n" + four +
                "DONE\nTAKEBACK 4,0\nBEGIN\nRESTART\n") == "OK\n4,0\nOK\n4,0\nOK\n");
  CHECK(gomocup("start 15\ninfo max_memory 9000000\n" + four + "3,5,1\ndone\n") == "OK\n4,5\n");
  CHECK(gomocup("START 15\nINFO rule 1\n" + four + "3,5,1\n5,5,1\nDONE\n") == "OK\n4,0\n");
}

TEST_CASE("gomocup: what cannot be honoured is refused, and the position stays") {
  const std::string setup = "START 15\nBOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\nDONE\nTAKEBACK 4,0\n";
  for (const char* bad :
       {"START 99", "START 3", "TURN 15,0", "TURN 0,0", "TURN x", "TAKEBACK 9,9",
        "BOARD\n1,1,7\nDONE", "BOARD\n1,1,1\n1,1,2\nDONE", "INFO rule 8\nBEGIN\nINFO rule 0",
        "INFO timeout_turn soon\nBEGIN", "INFO max_memory 5\nBEGIN\nINFO max_memory 0"}) {
    const std::string output = gomocup(setup + bad + "\nBEGIN\n");
    CHECK((output.starts_with("OK\n4,0\nOK\nERROR ") && output.ends_with("\n4,0\n")));
  }
  CHECK(gomocup("BEGIN\nSWAP9\n") == "ERROR START must come first\nUNKNOWN 'swap9'\n");
}

TEST_CASE("gomocup: END stops a search, whatever came between") {
  CHECK(gomocup("start 15 15\ninfo max_depth 200\nturn 7,7\ninfo time_left 99999999\nend\n")
            .starts_with("OK\n"));
}

TEST_CASE("gomocup: Yixin-Board gives the width first, but each cell as row,column") {
  CHECK(!has(gomocup("start 15 10\nturn 3,12\n"), "ERROR"));
  CHECK(gomocup("start 15 10\nturn 12,3\n").starts_with("OK\nERROR"));
  CHECK(!has(gomocup("RECTSTART 15,10\nTURN 12,3\n"), "ERROR"));
}

TEST_CASE("gomocup: a limit of -1 is none") {
  CHECK(gomocup("START 15\nINFO max_node -1\nINFO max_depth -1\nINFO timeout_turn 0\nBEGIN\n") ==
        "OK\n7,7\n");
}

TEST_CASE("gomocup: no table is touched before the memory's limit is known") {
  static std::size_t touched = 0;
  std::istringstream input("START 15\nINFO max_memory 20971520\nBEGIN\n");
  std::ostringstream output;
  speak_gomocup(InARow(),
                {.limits = {.depth = 1},
                 .options = {.table_megabytes = 64,
                             .prepare_memory = [](void*, std::size_t bytes) { touched += bytes; }}},
                input, output);
  CHECK(touched == 12 << 20);
}

TEST_CASE("protocols: an increment adds to a move's time, within what is on the clock") {
  const Limits plain = within_clock({}, Seconds(2), 20);
  const Limits helped = within_clock({}, Seconds(2), 20, Seconds(1));
  CHECK((helped.soft_time > 5 * *plain.soft_time && helped.time < Seconds(2)));
  detail::in_a_row::GomocupInfo info({.limits = {}});
  info.set("timeout_match", "2000");
  info.set("time_increment", "1000");
  CHECK(info.limits(20, {}).time == helped.time);
  info.charge(Seconds(1));
  CHECK(info.limits(20, {}).time == helped.time);
  // Black has used its allowance, so only increments let it look at more than one node.
  const auto nodes_with = [](const std::string& clock) {
    const std::string start = detail::reversi::format_board(Reversi::start());
    const std::string output =
        nboard("set game (;TI[" + clock + "]BO[8 " + start + "]B[f5//100]W[d6];)\ngo\n");
    return std::stoi(output.substr(output.find(' ')));
  };
  CHECK((nodes_with("1:40//2:00") == 0 && nodes_with("1:40/60/2:00") > 10));
}

std::string ugi(const std::string& commands) {
  return converse(Reversi(), speak_ugi<Reversi>, commands);
}

TEST_CASE("ugi: it greets, searches and answers queries") {
  CHECK(ugi("ugi\nisready\n").ends_with("max 10\nugiok\nreadyok\n"));
  CHECK(has(ugi("uci\n"), "\nuciok\n"));
  const std::string output = ugi("position startpos moves f5 d6\ngo depth 2\n");
  CHECK((output.starts_with("info depth 1 score cp ") && has(output, "\nbestmove c")));
  CHECK(ugi("position fen d3c3b3d2 moves e1 d6 d7 e3 f4\nquery p1turn\nquery gameover\nquery "
            "result\ngo\n") ==
        "response false\nresponse true\nresponse p1win\ninfo string error: go: the game is "
        "over\nbestmove none\n");
  CHECK(has(ugi("position fen e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8\ngo p1time 900 p2time 9 p1inc 5\n"),
            "bestmove pass"));
  CHECK(ugi("position startpos moves f5\nuginewgame\nquery p1turn\nquery result\n") ==
        "response true\nresponse none\n");
}

TEST_CASE("ugi: a bad command is named, and changes nothing") {
  for (const auto& [bad, cause] : {std::pair{"position startpos moves d3 a1", "move 2: 'a1'"},
                                   {"position nowhere", "'nowhere'"},
                                   {"position fen z9", "'z9'"},

                                   {"setoption name Hash value lots", "'lots'"},
                                   {"setoption name Colour value 1", "'colour'"},
                                   {"query why", "'why'"},
                                   {"dance", "dance"}}) {
    const std::string output =
        ugi(std::string("position startpos moves f5\n") + bad + "\nquery p1turn\n");
    CHECK((output.starts_with("info string error: ") && has(output, cause) &&
           output.ends_with("\nresponse false\n") && !has(output, "bestmove")));
  }
}

TEST_CASE("ugi: every go gets one bestmove") {
  for (const char* words : {"depth", "depth -1", "fast", "mate 3", "depth 245 nodes 100", "ponder",
                            "ponder movetime 1\nponderhit", "searchmoves a1", "movetime -5"}) {
    CAPTURE(words);
    const std::string output = ugi(std::string("go ") + words + '\n');
    CHECK(has(output, "bestmove "));
    CHECK(output.find("bestmove") == output.rfind("bestmove"));
  }
  CHECK(has(ugi("go fast\n"), "error: go: 'fast'"));
  for (const std::string move : {"d3", "c4", "f5", "e6"})
    CHECK(ugi("go searchmoves " + move + " depth 2\n").ends_with("bestmove " + move + '\n'));
}

TEST_CASE("ugi: isready and stop work during an endless search") {
  const std::string output = ugi("go infinite\nisready\nstop\nquery p1turn\n");
  CHECK((output.find("readyok") < output.find("bestmove") && output.ends_with("response true\n")));
}

TEST_CASE("gtp: GoGui is told the rules") {
  const auto ask = [](const std::string& question) {
    return gtp("play b f5\ngogui-rules_" + question + '\n').substr(6);
  };
  CHECK(ask("game_id") == "Othello\n\n");
  CHECK(ask("legal_moves") == "F4 D6 F6\n\n");
  CHECK(ask("side_to_move") == "white\n\n");
  CHECK(ask("board").starts_with("........\n........\n........\n...XXX..\n...OX...\n"));
  CHECK(ask("captured_count") == "4 1\n\n");
  CHECK(has(gtp("list_commands\n"), "\ngogui-rules_final_result\n"));
  CHECK(gtp(gtp_moves("d3c3b3d2e1d6d7e3f4") + "gogui-rules_legal_moves\ngogui-rules_final_result\n")
            .ends_with("= \n\n= B+64: black 13, white 0\n\n"));
}

TEST_CASE("nboard: analyze goes backwards, and scores for black") {
  const std::string game =
      format_ggf({Reversi::start(), Reversi::parse_moves(Reversi::start(), "d3c3b3d2e1d6d7e3f4")});
  const std::string output = nboard("set game " + game + "\nanalyze\n");
  CHECK(has(output, "analysis 9 64.00\nanalysis 8 64.00\nanalysis 7 "));
  CHECK(has(output, "\nanalysis 0 "));
}

TEST_CASE("gomocup: with only a forbidden cell left, black still answers") {
  const std::string board =
      "INFO rule 4\nRECTSTART 6,1\nBOARD\n0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n";
  CHECK(gomocup(board + "DONE\n").ends_with("cannot pass\n3,0\n"));
  CHECK(gomocup(board + "3,0,2\nDONE\n") == "OK\nERROR the game is over\n");
}

TEST_CASE("gomocup: renju, and Yixin's commands") {
  // Black's two open twos cross at 7,7, the only block to white's four.
  const std::string stones =
      "5,7,1\n8,8,2\n6,7,1\n9,9,2\n7,5,1\n10,10,2\n7,6,1\n11,11,2\n12,12,1\n0,0,2\ndone\n";
  CHECK(gomocup("START 15\nBOARD\n" + stones) == "OK\n7,7\n");
  for (const std::string rule : {"2", "4"}) {
    const std::string start = "INFO rule " + rule + "\nstart 15 15\n";
    const auto show_after = [&](const char* command) {
      return gomocup((start + command).append(stones).append("yxshowforbid\n"));
    };
    CHECK(show_after("yxboard\n") == "OK\nFORBID 0707.\n");
    const std::string reply = show_after("BOARD\n");
    CHECK((reply.ends_with("\nFORBID .\n") && !has(reply, "7,7") && !has(reply, "ERROR")));
  }
  const std::string best = gomocup("START 15\nyxboard\n" + stones + "yxnbest 2\n");
  CHECK((has(best, "MESSAGE (1) ") && has(best, "MESSAGE (2) ") && best.ends_with("\n7,7\n")));
}

TEST_CASE("gomocup: Swap2 opens with three stones, and takes the better side") {
  const auto swap_two = [](const std::string& stones) {
    return gomocup("START 15\nSWAP2BOARD\n" + stones + "DONE\n").substr(3);
  };
  CHECK(detail::split_words(swap_two(""), ",").size() == 6);
  CHECK(swap_two("7,7\n0,0\n7,8\n14,0\n7,9\n") == "SWAP\n");
  CHECK(detail::split_words(swap_two("0,0\n7,7\n14,14\n"), ",").size() == 2);
  CHECK(has(swap_two("7,7\n"), "ERROR SWAP2BOARD has 0, 3 or 5 stones"));
}

}  // namespace
