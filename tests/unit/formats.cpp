// The stored samples stand for users' files: they must open in every later version.
#include <damier/games/in_a_row.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/protocols/ggf.hpp>
#include <filesystem>

#include "fuzz/targets.hpp"
#include "support.hpp"

namespace {

TEST_CASE("formats: a record of version 1 opens whole, and is written back the same") {
  const Record record = read_text(sample("record-1.txt"), read_record);
  CHECK(
      (record.game == "in_a_row" && record.rules == "size=15x15 align=5" && record.damage.empty()));
  CHECK(format_moves(InARow(), replay(InARow(), record).moves) == "i9 h9 h12");
  CHECK(format_record(record) == sample("record-1.txt"));
  const Record named = read_text(sample("record-3.txt"), read_record);
  CHECK((named.players[1] == "player 2" && named.event == "Club night" && named.result));
  CHECK(format_record(named) == sample("record-3.txt"));
}

TEST_CASE("formats: a damaged record names the line, and keeps the moves before it") {
  const std::string text = sample("record-1.txt");
  const auto open = [](const std::string& damaged) {
    return replay(InARow(), read_text(damaged, read_record));
  };
  const std::string before = text.substr(0, text.find("move h12"));
  for (const char* last : {"move h1", "move h9\nend\n", "mo\nend\n"}) {
    CHECK(open(before + last).moves.size() == 2);
    CHECK(open(before + last).damage.starts_with("line 7: "));
  }
  CHECK(has(error_of([&] { open("damier-record 4\nend\n"); }), "version '4'"));
  CHECK(has(error_of([&] { open("h8\n"); }), "line 1: a record starts"));
  CHECK(open("My best game\n\n" + text).moves.size() == 3);
}

TEST_CASE("formats: weights of version 1 open, and a wrong file is refused") {
  const std::string file = sample("reversi-1.weights");
  const PatternReversi game(file);
  CHECK(game.evaluate(Reversi::parse_position("f5")) == 1);
  CHECK(game.evaluate(Reversi::parse_position("f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5")) == -2);
  const auto network = detail::reversi::read_weights(file);
  CHECK(network.forecasts.find(11, 3, 58).value_or(Forecast{}).error == 2.5F);
  CHECK(network.forecasts.find(3, 20, 20).value_or(Forecast{}).error == 4.5F);
  const std::string shapes = sample("in_a_row-1.weights");
  CHECK(detail::in_a_row::read_weights(shapes).move_weights[detail::in_a_row::trait_count + 97] ==
        -2);

  // In the current version, they play the same.
  const auto plays_alike = [](const auto& old, const std::string& bytes, const char* moves) {
    const auto result_of = [&](const auto& rules) {
      const auto result = search(rules, parse_position(rules, moves), {.depth = 6},
                                 {.table_megabytes = 1, .pruning = Pruning::selective});
      return std::pair(result.score, result.nodes);
    };
    return result_of(old) == result_of(old.with_weights(upgrade_weights(old, bytes)));
  };
  CHECK(plays_alike(game, file, "f5d6c3"));
  auto fewer = network;  // As 1.0 wrote it, without the patterns of who can play.
  fewer.shape.inputs = 227'516;
  fewer.rows.resize(fewer.shape.inputs);
  CHECK(plays_alike(game, write_weights(fewer), "f5d6c3"));
  CHECK(plays_alike(InARow({}, shapes), shapes, "h8 h9 j9"));

  // N-in-a-row's version 2 has the features of version 1, and none of the later ones.
  const std::string earlier = write_weights(detail::in_a_row::version_1::read(shapes));
  std::string numbers(detail::unseal(detail::learn::weights_kind, 3, earlier));
  const std::size_t options = numbers.find('\n', numbers.find("move weights")) + 1;
  numbers.erase(options, numbers.find('\n', options) + 1 - options);
  CHECK(upgrade_weights(InARow(), detail::seal(detail::learn::weights_kind, 2, numbers)) ==
        upgrade_weights(InARow(), shapes));

  CHECK(has(error_of([&] { PatternReversi{shapes}; }), "a damier-in-a-row-weights file, not"));
  CHECK(has(error_of([&] { PatternReversi{upgrade_weights(InARow(), shapes)}; }),
            "'in-a-row', not 'reversi'"));
  CHECK(has(error_of([&] { PatternReversi{file.substr(0, file.size() - 1)}; }), "checksum"));
  CHECK(
      has(error_of([&] { InARow({}, std::string(shapes).replace(shapes.find(" 1 "), 3, " 2 ")); }),
          "version '2'"));
}

TEST_CASE("formats: results read alike after a spreadsheet") {
  const auto rows_of = [](const std::string& text) {
    std::string rows;
    const auto faults = read_text(text, [&](std::istream& input) {
      return detail::app::read_game_rows(input, [&](const detail::app::GameRow& row) {
        rows += std::to_string(row.number) + row.first + row.second +
                detail::format_result(row.result) + row.reason;
      });
    });
    return faults.empty() ? rows : faults.front();
  };
  for (const char* text :
       {"1\ta,\"b\"\tc\t0-1\ttime\td3\n",
        "Results, 2 "
        "May\n\ngame\tfirst\tsecond\tresult\treason\n1\t\"a,\"\"b\"\"\"\tc\t0-1\ttime\n\t\t\n",
        "Reason,Second,Note,First,Game,Result\r\ntime,c,,\"a,\"\"b\"\"\",1,0-1\r\n,,,,,\r\n",
        "\"game\";\"first\";\"second\";\"result\";\"reason\"\n1;a,\"b\";c;0-1;TIME"}) {
    CHECK(rows_of(text) == "1a,\"b\"c0-1time");
  }
  CHECK(rows_of("1\t\"a\" b\tc\t1-0\trules") == "1\"a\" bc1-0rules");
  CHECK(rows_of("1\t\"x\"\t'=y\t1-0\trules") == "1\"x\"'=y1-0rules");
  CHECK(rows_of("1\t\"x\"\t\"y\"\t\"1-0\"\t\"rules\"") == "1xy1-0rules");
  for (const std::string name :
       {"=1+1", "@SUM(1)", "-x", "+x", "\"x\"", "\"", "' =x", "'x", "a\"b"}) {
    const std::string cell = detail::app::name_as_cell(name);
    CHECK(cell.find_first_of("=+-@") != 0);
    CHECK(rows_of("1\t" + cell + "\tz\t1-0\trules") == "1" + name + "z1-0rules");
  }
  CHECK(rows_of("# cut\n1\ta\tb\t1-0") == "line 2: the row has no column 'reason'");
  CHECK(has(rows_of("#REF!\ta\tb\t1-0\trules"), "is not a game's number"));
  CHECK(has(rows_of("1\ta\tb\tJan-00\trules"), "'Jan-00' is not 1-0"));
}

TEST_CASE("formats: GGF games are split, read and written") {
  std::vector<std::string> games;
  read_text(sample("games.ggf"), [&](std::istream& input) {
    split_ggf(input, [&](std::string_view game, std::size_t) { games.emplace_back(game); });
  });
  REQUIRE(games.size() == 3);
  CHECK(has(error_of([&] { parse_ggf(games[0]); }), "4x4 is not supported"));
  const GgfGame game = parse_ggf(games[1]);
  CHECK((game.tags.at("PB") == "<b>&;)" && game.played.moves.size() == 9 &&
         game.time_used[0] == Seconds(61.5)));
  CHECK(parse_ggf(format_ggf(game.played)).played.moves == game.played.moves);
  CHECK((parse_ggf(games[2]).played.moves.size() == 1 &&
         has(parse_ggf(games[2]).played.damage, "cut short")));
}

TEST_CASE("formats: the GGF that an engine is sent gives it a long clock") {
  CHECK(has(format_ggf({Reversi::start(), {19}}), "TI[999:00]"));
}

TEST_CASE("formats: a GGF variant with other rules is refused by name") {
  const auto refusal = [](const std::string& type) {
    std::string text = format_ggf({Reversi::start(), {19}});
    return error_of([&] { parse_ggf(text.replace(text.find("TY[8") + 3, 1, type)); });
  };
  for (const char* type : {"8a", "8A", "s8ar20", "a8"}) CHECK(has(refusal(type), "anti-Othello"));
  CHECK(has(refusal("88"), "octagon"));
  CHECK(has(refusal("s10r8"), "10x10"));
  CHECK(has(refusal("8z"), "'8z' is an unknown variant"));
  for (const char* type : {"8", "", "s8r18", "8b", "8kr20", "r16s8"}) CHECK(refusal(type) == "");
}

TEST_CASE("formats: every fuzz target takes its seeds and its past finds") {
  for (const fuzz::Target& target : fuzz::targets) {
    for (const auto& entry : std::filesystem::directory_iterator(
             std::string(DAMIER_SAMPLES "/../fuzz/inputs/").append(target.name))) {
      CAPTURE(entry.path().string());
      CHECK_NOTHROW(
          target.run(sample(std::string("../fuzz/inputs/").append(target.name).append("/") +
                            entry.path().filename().string())));
    }
  }
}

}  // namespace
