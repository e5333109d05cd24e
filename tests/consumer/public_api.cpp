// A program written against version 1.0, which uses each public entry point. It must keep working:
// add to it, but do not change it.
#include <damier/classic/in_a_row.hpp>
#include <damier/classic/pursuit.hpp>
#include <damier/console/console.hpp>
#include <damier/console/in_a_row.hpp>
#include <damier/console/reversi.hpp>
#include <damier/console/terminal.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/play/match.hpp>
#include <damier/play/openings.hpp>
#include <damier/play/review.hpp>
#include <damier/protocols/gomocup.hpp>
#include <damier/protocols/gtp.hpp>
#include <damier/protocols/nboard.hpp>
#include <damier/search/depth_table.hpp>
#include <damier/search/perft.hpp>
#include <damier/testing/check_game.hpp>
#include <source_location>
#include <sstream>

using namespace damier;

namespace {

void expect(bool holds, std::source_location place = std::source_location::current()) {
  if (!holds) throw std::runtime_error("line " + std::to_string(place.line()) + " does not hold");
}

void use_the_core() {
  static_assert(Game<Reversi> && CheckedGame<InARow> && NotatedGame<Pursuit> &&
                Evaluator<DefaultEvaluator, Pursuit>);
  static_assert(std::same_as<MoveOf<Pursuit>, int> &&
                std::same_as<PositionOf<Pursuit>, Pursuit::Position>);
  static_assert(is_win(win_in(3)) && is_loss(loss_in(2)) && !is_decided(max_evaluation) &&
                plies_to_end(loss) == draw);
  static_assert(win < infinite_score && max_distance > max_depth && max_threads > 1 &&
                max_table_megabytes > 1 && max_level == 10);
  static_assert(max_line_length + max_record_lines + max_opening_lines + max_retrograde_positions >
                    0 &&
                version >= "1");
  static_assert(Tuning{1, 2, 3, 3, 4, Tuning::never, 1, 1, 1, 1}.table_from == 2 &&
                Forecast{1, 2}.depth == Appraisal{1, true}.score);
  static_assert(Margins{1, 2, 3, 4, 0.5}.moves == Bounds{3, 4}.lower &&
                opponent(Player::first) == Player::second);
  Random random(1);
  MoveList<int, 2> moves{1};
  moves.push_back(2);
  random.shuffle(moves);
  expect(random.pick(moves) > 0 && random.below(1) == 0 && random.chance(1) && random.next() != 0);
  expect(hash_fields(1, moves) != Key128{} &&
         IllegalMove("x", Refusal::wall).reason() == Refusal::wall);
}

void use_the_games() {
  const PatternReversi reversi = trained_reversi();
  expect(Reversi::flips(Reversi::start(), parse_move(reversi, Reversi::start(), "d3")) != 0 &&
         Reversi::pass == 64);
  expect(Reversi::Position(1, 2, Player::second).own() ==
         Reversi::Position(1, 2, Player::first).discs(Player::second));
  const InARow noughts =
      InARow().with_rules({.rows = 3, .columns = 3, .align = 3, .gravity = false, .exact = false});
  const auto won = parse_position(noughts, "a1 b1 a2 b2 a3");
  expect(noughts.winning_line(won).size() == 3 && noughts.stone_at(won, {0, 1}) == Player::second);
  expect(noughts.cell_of(noughts.move_at({1, 2})) == Cell{1, 2} &&
         noughts.set_up({}, {}, Player::first) == noughts.start());
  std::istringstream file("O.X");
  const Pursuit chase(Maze::read(file), 5);
  expect(chase.limit() == 5 && chase.maze().is_free(chase.cell_of(chase.start(), Player::first)) &&
         Maze::random(3, 4, 1).columns() == 4);

  std::vector<std::vector<int>> board;
  classic::InitPosition(2, board);
  std::istringstream typed("1 1");
  classic::SaisirCoupJoueur(2, board, 1, typed, std::cout);
  classic::AffichePosition(2, board);
  expect(classic::PlusDeCasesLibres(2, board) == 0 &&
         classic::EvalPosition(2, board, 2) < classic::MinMax(2, board, 2, 1, 1));
  classic::clearScreen();
  classic::showMatrix(classic::CMatrix{
      classic::CVLine{classic::kTokenPlayer1, classic::kEmpty, classic::kTokenPlayer2}});
  expect(classic::CPosition(1, 2).second == 2);
}

void use_the_searches() {
  const Pursuit game(Maze::open(1, 4), 10);
  const auto start = game.start();
  const Limits limits{
      .depth = 5, .nodes = 1000, .time = Seconds(9), .soft_time = Seconds(9), .stop = {}};
  const Options options{.threads = 1,
                        .table_megabytes = 1,
                        .pruning = Pruning::safe,
                        .seed = 1,
                        .prepare_memory = nullptr};
  const Result<int> result = search(game, start, limits, options);
  expect(result.exact && result.move == result.line[0] && result.depth > 0 && result.nodes > 0 &&
         result.time < Seconds(9));
  expect(format_score(game, result.score, true) == "win 3" &&
         minimax(game, start, 3) == solve(game, start).score);
  expect(solve_weak(game, start).score == 1 && perft(game, start, 2) == 1 &&
         is_win(mcts(game, start, limits).score));
  Engine engine(game, options);
  engine.clear();
  expect(engine.best_lines(start, 2, limits).size() == 1 && engine.game().limit() == 10);
  Mcts(game).clear();
  expect(Retrograde(game).best(start).score == Retrograde(game).value(start) &&
         Retrograde(game).size() == 16);
  expect(depth_table(game, start, DepthOptions{.limits = limits}).front().branching() > 1);
  expect(!check_game(game, CheckOptions{.games = 2, .most_plies = 9, .nodes = 99, .seed = 1}));
}

void use_play() {
  const Pursuit game(Maze::open(1, 4), 10);
  const Settings settings{.algorithm = Algorithm::alphabeta,
                          .level = 10,
                          .limits = within_clock({}, Seconds(9), 2),
                          .game_time = {},
                          .options = {}};
  Computer computer(game, settings);
  computer.new_game();
  const Entrant<Pursuit> entrant = [&](Player, std::uint64_t) -> Mover<Pursuit> {
    return [&](const auto& position, const auto&) { return computer.think(position).line.front(); };
  };
  std::istringstream openings("c1");
  const Tally tally = play_match(
      game, entrant, entrant, read_openings(game, openings), MatchOptions{.games = 2},
      [](const MatchGame<int>& played) { expect(played.result == 1 && played.reason == "rules"); });
  expect(tally.points() == 1 && elo(tally).low < 0 &&
         !sequential_test(tally, Hypotheses{0, 10, 0.05}));
  expect(balanced_openings(game, 1, 1, 0).size() == 1 &&
         Forfeit("time", "late").reason() == "time" && computer.knows_every_position());
  std::istringstream file(
      format_record({.game = "pursuit", .rules = "", .start = "", .moves = {"c1"}}));
  const PlayedGame<Pursuit> played = replay(game, read_record(file));
  expect(review(game, played).front().best.move ==
         parse_moves(game, game.start(), format_moves(game, played.moves)).front());
}

void use_the_console_and_protocols() {
  std::stringstream talk;
  std::istringstream silence;
  const ConsoleOptions options =
      for_this_terminal({.players = "oo", .one_game = true, .language = Language::english});
  const Pursuit game(Maze::open(1, 4));
  play_console(game, options, console_view(game, options, "QWEADZXC"), silence, talk);
  expect(talk.str().ends_with("X wins.\n") && console_view(Reversi(), options).pass &&
         !console_view(InARow(), options).by_keys);
  speak_gtp(Reversi(), {}, silence, talk);
  speak_nboard(Reversi(), {}, silence, talk);
  speak_gomocup(InARow(), {}, silence, talk);
  std::istringstream file(format_ggf({Reversi::start(), {19}}));
  split_ggf(file, [](std::string_view text, std::size_t) {
    expect(parse_ggf(text).played.moves.size() == 1);
  });
}

}  // namespace

int main() try {
  use_the_core();
  use_the_games();
  use_the_searches();
  use_play();
  use_the_console_and_protocols();
  std::cout << "every entry point works\n";
} catch (const std::exception& error) {
  std::cout << error.what() << '\n';
  return 1;
}
