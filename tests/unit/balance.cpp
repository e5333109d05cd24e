// `balance`: its figures against known ones, its intervals, and flaws that are planted for it.
#include <damier/balance/balance.hpp>
#include <damier/cli/detail/quick.hpp>
#include <damier/games/in_a_row.hpp>
#include <set>

#include "library/draughts.hpp"
#include "library/party_pig.hpp"
#include "library/ur.hpp"
#include "reference/tic_tac_toe.hpp"
#include "support.hpp"

namespace {

using reference::TicTacToe;
namespace balancing = detail::balancing;

AnyGame searchable(const AnyGame& game) {
  return {game.rules(), detail::app::quick_searches(false)};
}

BalanceOptions at_random(int games, std::uint64_t seed = 0) {
  return {.settings = {.algorithm = Algorithm::random}, .games = games, .seed = seed};
}

BalanceOptions at_nodes(int games, std::uint64_t nodes, int threads = 1) {
  return {.settings = {.limits = {.nodes = nodes}, .options = {.table_megabytes = 1}},
          .games = games,
          .threads = threads};
}

bool covers(const std::optional<Estimate>& estimate, double truth) {
  return estimate && estimate->low <= truth && truth <= estimate->high;
}

const Flaw* flaw_of(const Balance& found, Flaw::Kind kind) {
  const auto flaw = std::ranges::find(found.flaws, kind, &Flaw::kind);
  return flaw == found.flaws.end() ? nullptr : &*flaw;
}

// Over every game, each by its chance.
struct RandomTruth {
  double score = 0;
  double draws = 0;
  double plies = 0;
  double choices = 0;
  double forced = 0;

  void add(TicTacToe::Position position, double chance) {
    if (const auto outcome = TicTacToe::outcome(position)) {
      draws += *outcome == draw ? chance : 0;
      score += *outcome == draw ? chance / 2 : chance * static_cast<double>(position.mover);
      return;
    }
    const auto moves = TicTacToe::legal_moves(position);
    const auto count = static_cast<double>(moves.size());
    plies += chance;
    choices += chance * count;
    forced += count == 1 ? chance : 0;
    for (const int move : moves) add(TicTacToe::apply(position, move), chance / count);
  }
};

TEST_CASE("balance: in random tic-tac-toe, the intervals cover the truth 95 times in 100") {
  RandomTruth truth;
  truth.add(TicTacToe::start(), 1);
  CHECK(truth.draws == doctest::Approx(0.127).epsilon(0.001));
  CHECK(truth.score - truth.draws / 2 == doctest::Approx(0.585).epsilon(0.001));
  const AnyGame game = searchable(TicTacToe());
  const detail::Course course{game.start(), {}, 100};
  constexpr std::uint64_t runs = 1000;
  std::array<int, 5> covered{};
  for (std::uint64_t run = 0; run < runs; ++run) {
    balancing::Census census(game);
    census.add(detail::random_games(TicTacToe(), TicTacToe::start(), course, run << 32, 300));
    const Outcomes outcomes = census.outcomes();
    const std::array hits{covers(outcomes.seats[0], truth.score),
                          covers(outcomes.draws, truth.draws), covers(outcomes.plies, truth.plies),
                          covers(census.shape().branching, truth.choices / truth.plies),
                          covers(census.shape().forced, truth.forced / truth.plies)};
    for (std::size_t measure = 0; measure < hits.size(); ++measure)
      covered[measure] += hits[measure] ? 1 : 0;
  }
  for (const int times : covered) CHECK((times >= 930 && times <= 975));

  const Balance found = balance(game, at_random(20'000));
  CHECK(covers(found.computer.seats[0], truth.score));
  CHECK(covers(found.computer.seats[1], 1 - truth.score));
  CHECK(covers(found.computer.draws, truth.draws));
  CHECK(covers(found.computer.plies, truth.plies));
  CHECK(found.shape.choices == std::vector<double>{9, 8, 7, 6, 5, 4, 3, 2, 1});
  CHECK(found.exact == std::vector{0.5, 0.5});
  CHECK(found.flaws.empty());
}

TEST_CASE("balance: a rare payoff, a quantile and a large count get honest intervals") {
  Random random(1);
  int payoffs_covered = 0;
  int quantiles_covered = 0;
  for (int run = 0; run < 1000; ++run) {
    Mean payoffs;
    std::vector<int> counts(1000);
    for (int game = 0; game < 100; ++game) {
      payoffs.add(random.chance(0.03) ? 1 : 0);
      ++counts[random.below(counts.size())];
    }
    payoffs_covered += covers(balancing::payoff_estimate(payoffs, 0, 1), 0.03) ? 1 : 0;
    quantiles_covered += covers(balancing::quantile_of(counts, 100, 0.9), 899.5) ? 1 : 0;
  }
  CHECK(payoffs_covered >= 930);
  CHECK((quantiles_covered >= 930 && quantiles_covered <= 985));
  balancing::DistinctCount count;
  for (std::uint64_t game = 0; game < 400'000; ++game) {
    count.add(game / 2);
    if (game == 59'999) CHECK(count.estimate(1e6).low == 30'000);
  }
  CHECK(covers(count.estimate(1e6), 200'000));
  CHECK(count.estimate(1e6).high < 205'000);
}

// Returns how many games a repetition ended.
template <class G>
int check_quick_loop(const G& game, std::size_t games) {
  const AnyGame any(game);
  const detail::Course course{any.start(), {}, 5000};
  const detail::GameBatch batch = detail::random_games(game, game.start(), course, 7, games);
  int repeated = 0;
  for (std::uint64_t seed = 7; const detail::GameSummary& summary : batch.games) {
    const SampleGame sample = balancing::random_game(any, course, seed++);
    EarlierPositions earlier;
    AnyPosition position = any.start();
    std::array<std::uint64_t, 3> counts{};
    for (const AnyMove& move : sample.moves) {
      REQUIRE((!earlier.outcome(any, position) && detail::is_possible(any, position, move)));
      const std::size_t moves = any.legal_moves(position).size();
      if (!any.is_chance(position))
        counts = {counts[0] + 1, counts[1] + moves, counts[2] + (moves == 1 ? 1 : 0)};
      earlier.add(any, position);
      position = any.apply(position, move);
    }
    const bool drawn = earlier.draws(any, position);
    repeated += drawn ? 1 : 0;
    CHECK(balancing::payoffs_of(any, summary) == (drawn ? Payoffs{0, 0} : any.payoffs(position)));
    CHECK(counts == std::array<std::uint64_t, 3>{summary.plies, summary.choices, summary.forced});
  }
  return repeated;
}

TEST_CASE("balance: the quick loop plays the games that a plain one replays") {
  check_quick_loop(InARow({.rows = 6, .columns = 7, .align = 4, .gravity = true}), 50);
  check_quick_loop(InARow({.rows = 9, .columns = 9, .renju = true}), 20);
  check_quick_loop(Ur(), 20);
  check_quick_loop(PartyPig(), 50);
  CHECK(check_quick_loop(Draughts(), 300) > 0);
}

TEST_CASE("balance: games vary, and yet are played well, and repeat on any number of threads") {
  const AnyGame three = searchable(InARow({.rows = 4, .columns = 4, .align = 3}));
  const Balance won = balance(three, at_nodes(60, 500));
  CHECK(won.computer.seats[0].value == 1);
  CHECK(won.distinct.value > 30);
  CHECK(won.shape.decided.value_or(Estimate{1}).value == 0);
  const Flaw* const win = flaw_of(won, Flaw::Kind::forced_win);
  REQUIRE(win != nullptr);
  CHECK(three.payoffs(detail::apply_all(three, three.start(), win->game.moves)) == Payoffs{1, -1});

  const AnyGame four = searchable(InARow({.rows = 5, .columns = 6, .align = 4, .gravity = true}));
  const auto rows = [&](int threads, std::uint64_t seed) {
    BalanceOptions options = at_nodes(80, 100, threads);
    options.seed = seed;
    std::vector<std::pair<std::string, double>> all;
    for (const auto& [name, estimate] : measures_of(balance(four, options)))
      all.emplace_back(name, estimate.value);
    return all;
  };
  CHECK(rows(1, 0) == rows(3, 0));
  CHECK(rows(1, 0) != rows(1, 1));
}

// A player may pass, and so need never take the stone that loses.
struct PassingNim : KeyedNim {
  static MoveList<Move, 3> legal_moves(Position /*p*/) { return {0, 1}; }
  static std::optional<Score> outcome(Position p) {
    return p.stones == 0 ? std::optional(win) : std::nullopt;
  }
};

TEST_CASE("balance: a game that never ends is cut off, and is no draw") {
  BalanceOptions options = at_nodes(10, 50);
  options.cut_off = 60;
  const Balance found = balance(searchable(PassingNim{{{3}}}), options);
  CHECK(found.computer.cut_off == 10);
  CHECK(found.computer.draws.value == 0);
  CHECK(found.computer.seats.empty());
  CHECK(found.random.cut_off == 0);
  const Flaw* const endless = flaw_of(found, Flaw::Kind::endless);
  REQUIRE(endless != nullptr);
  CHECK((endless->game.moves.size() == 60 && !endless->game.payoffs));
  const Balance circling = balance(searchable(Carousel()), at_random(5));
  CHECK((circling.computer.cut_off == 5 && circling.cut_off_plies == 1000));
  CHECK(flaw_of(circling, Flaw::Kind::endless) != nullptr);
}

// The board has a fourth column that no move reaches, and a player may resign.
struct FlawedTicTacToe : TicTacToe {
  static constexpr Move resign = 9;

  static std::vector<Move> legal_moves(Position p) {
    std::vector<Move> moves = detail::to_vector<TicTacToe>(TicTacToe::legal_moves(p));
    moves.push_back(resign);
    return moves;
  }
  static std::optional<Score> outcome(Position p) {
    return p.other >> resign != 0 ? win : TicTacToe::outcome(p);
  }
  static std::uint64_t key(Position p) { return p.own << 10 | p.other; }
  static std::string format_move(Move move) {
    return move == resign ? "resign" : TicTacToe::format_move(move);
  }
  static int columns() { return 4; }
  static char piece_at(Position p, Cell cell) {
    if (cell.column < 3) return TicTacToe::piece_at(p, cell);
    return cell.row == 1 ? '.' : '#';
  }
};

TEST_CASE("balance: it names the move and the cell that are never used") {
  const AnyGame game = searchable(FlawedTicTacToe());
  const Balance found = balance(game, at_nodes(100, 400));
  const Flaw* const move = flaw_of(found, Flaw::Kind::unused_move);
  const Flaw* const cell = flaw_of(found, Flaw::Kind::unused_cell);
  REQUIRE((move != nullptr && cell != nullptr));
  CHECK(move->text.ends_with(": resign."));
  CHECK(cell->text.ends_with(": d2."));
  CHECK(balance(searchable(TicTacToe()), at_nodes(100, 400)).flaws.empty());
}

// Each move adds to the mover's own points, and changes nothing else.
struct Hoard {
  struct Position {
    int lead;  // Of the side to move.
    int turn;
  };
  using Move = int;

  static Position start() { return {0, 0}; }
  static Player to_move(Position p) { return static_cast<Player>(p.turn % 2); }
  static MoveList<Move, 3> legal_moves(Position p) {
    return {p.turn % 3, (p.turn + 1) % 3, (p.turn + 2) % 3};
  }
  static Position apply(Position p, Move points) { return {-p.lead - points, p.turn + 1}; }
  static Score max_margin() { return 40; }
  static Score evaluate(Position p) { return p.lead; }
  static std::optional<Score> outcome(Position p) {
    return p.turn == 20 ? std::optional(p.lead) : std::nullopt;
  }
};

TEST_CASE("balance: it tells where a greedy rule is enough, and where search counts") {
  const Balance shallow = balance(searchable(Hoard()), at_nodes(100, 100));
  CHECK(shallow.best_rule == SimpleRule::best_evaluation);
  CHECK(flaw_of(shallow, Flaw::Kind::simple_rule) != nullptr);
  const AnyGame draughts = searchable(Draughts());
  const Balance deep = balance(draughts, at_nodes(50, 128, 2));
  CHECK(flaw_of(deep, Flaw::Kind::simple_rule) == nullptr);
  CHECK(deep.skill.size() == 3);
  CHECK(has(verdict_on(draughts, deep).back(), "Skill counts"));
}

TEST_CASE("balance: a lead counts once two searches running see it") {
  balancing::Lead lead;
  for (std::size_t ply = 0; const std::size_t seen : {0U, 1U, 0U, 0U, 1U, 0U, 1U, 1U, 1U, 1U})
    lead.note(seen, ply++);
  CHECK(lead.changes() == 1);
  CHECK(lead.decided(1, 10) == 0.6);
  CHECK(lead.decided(0, 10) == 1);
}

TEST_CASE("balance: it stops with what it has, and says when that is too little") {
  const AnyGame game = searchable(TicTacToe());
  StopSource source = detail::new_stop_source();
  BalanceOptions options = at_nodes(1000, 100, 2);
  options.stop = source.get_token();
  options.progress = [&](double done) {
    if (done > 0.1) source.request_stop();
  };
  const Balance found = balance(game, options);
  CHECK((found.stopped && found.computer.games > 100 && found.computer.games < 500));
  CHECK(has(verdict_on(game, balance(game, options))[0], "before any game"));
  CHECK(has(verdict_on(game, balance(game, at_random(3)))[1], "too few games to tell"));
  CHECK(has(error_of([&] { balance(game, at_random(0)); }), "the number of games"));
  CHECK(has(error_of([&] { balance(game, {.start = "a1 a2 b1 b2 c1"}); }), "over before"));
}

}  // namespace
