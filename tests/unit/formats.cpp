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
  CHECK(has(error_of([&] { open("damier-record 2\nend\n"); }), "version '2'"));
  CHECK(has(error_of([&] { open("h8\n"); }), "line 1: a record starts"));
}

TEST_CASE("formats: weights of version 1 open, and a wrong file is refused") {
  const std::string file = sample("reversi-1.weights");
  CHECK(PatternReversi(file).evaluate(Reversi::parse_position("f5")) == 3);
  const std::string shapes = sample("in_a_row-1.weights");
  CHECK(detail::in_a_row::read_weights(shapes).defence_priority[97] == -2);
  CHECK(has(error_of([&] { PatternReversi{shapes}; }), "not a damier-reversi-weights file"));
  CHECK(has(error_of([&] { PatternReversi{file.substr(0, file.size() - 1)}; }), "checksum"));
  CHECK(
      has(error_of([&] { InARow({}, std::string(shapes).replace(shapes.find(" 1 "), 3, " 2 ")); }),
          "version '2'"));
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
