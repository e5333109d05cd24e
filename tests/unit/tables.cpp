#include <damier/search/engine.hpp>
#include <damier/search/mcts.hpp>
#include <damier/search/retrograde.hpp>
#include <damier/tables/tables.hpp>
#include <damier/testing/check_game.hpp>
#include <thread>

#include "library/draughts_endings.hpp"
#include "library/kalah_tables.hpp"
#include "reference/layered_game.hpp"
#include "support.hpp"

namespace {

namespace fs = std::filesystem;
using reference::Contest;
using reference::DiceContest;
using reference::Indexed;
using reference::Layers;
using reference::MarginContest;
using reference::Tiered;

class TableFolder {
 public:
  TableFolder() { fs::create_directory(path_); }
  TableFolder(const TableFolder&) = delete;
  TableFolder& operator=(const TableFolder&) = delete;
  ~TableFolder() { fs::remove_all(path_); }

  fs::path fresh() { return path_ / std::to_string(++files_); }
  std::ptrdiff_t entries() const { return std::distance(fs::directory_iterator(path_), {}); }

 private:
  fs::path path_ =
      fs::temp_directory_path() / ("damier-tables-" + std::to_string(std::random_device()()));
  int files_ = 0;
};

std::string bytes_of(const fs::path& file) { return detail::read_file(file, 64); }

template <class G>
G playing(const Layers& graph) {
  G game;
  game.graph = graph;
  return game;
}

// Perfect play must reach the value, and not only keep it.
template <class G>
void check_scores(const G& game, const Tablebase& table, const std::vector<Score>& values) {
  for (const std::size_t node : game.graph.reach(game.start())) {
    if (game.outcome(node)) continue;
    const auto lines = table.best_lines(game, node, 9);
    REQUIRE(lines.size() == game.legal_moves(node).size());
    for (const auto& line : lines) {
      const std::size_t child = game.apply(node, line.line[0]);
      CHECK(line.score == detail::Ply(game, node, child).for_parent(values[child]));
    }
    CHECK(lines[0].score == values[node]);
    if (values[node] == draw) continue;
    const std::size_t end = detail::apply_all(game, node, lines[0].line);
    REQUIRE(game.outcome(end));
    const Score reached = game.to_move(end) == game.to_move(node) ? values[end] : -values[end];
    CHECK(values[node] == reached - (HasMargin<G> ? 0 : detail::sign(reached) * lines[0].depth));
  }
}

TEST_CASE_TEMPLATE("tables: every score is that of plain minimax", G, Contest, Tiered<Contest>,
                   Indexed<Contest>, Tiered<MarginContest>, Indexed<MarginContest>) {
  TableFolder folder;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const G game = playing<G>(Layers::random(seed, 5 + 3 * seed, 3, 0));
    const auto values = reference::plain_scores(game, HasMargin<G>);
    const auto table = make_tablebase(game, game.start(), folder.fresh());
    CHECK(table->size() == (HasIndex<G> ? values.size() : game.graph.reach(game.start()).size()));
    check_scores(game, *table, values);
    if constexpr (std::same_as<G, Contest> || std::same_as<G, Tiered<MarginContest>>) {
      const Retrograde in_memory(game);
      for (const std::size_t node : game.graph.reach(game.start()))
        CHECK(in_memory.value(node) == values[node]);
    }
  }
  CHECK(folder.entries() == 24);
}

// Solves a game as one part, with so much memory beside that of its positions.
template <class G>
void solve_as_one(const G& game, detail::Layout layout, std::uint64_t spare, const auto& check) {
  detail::Budget budget({});
  detail::NodeCounter counter(budget);
  detail::Workshop workshop{.counter = counter, .threads = 2};
  detail::PositionsOf<G, false> root(game, layout);
  root.add(game.start());
  detail::Part part{root.another(0)};
  detail::Listing listing(part, workshop);
  listing.add(root, {root.arrow_to(0)});
  listing.complete();
  workshop.bytes = part.bytes() + spare * part.size;
  const detail::PartValues values = detail::solve_part(part, workshop);
  part.keys.reserve(part.size);
  for (const std::size_t node : game.graph.reach(game.start())) {
    if (const std::uint32_t number = part.keys.find(root.arrow_of(node).key);
        number != detail::KeyIndex::none)
      check(node, values, number);
  }
}

TEST_CASE("tables: two threads sweep for as long as the moves do not fit") {
  for (std::uint64_t seed = 1; seed < 13; ++seed) {
    const Contest game{Layers::random(seed, seed == 1 ? 9000 : 200, 2, 0)};
    const auto scores = reference::plain_scores(game, false);
    for (const std::uint64_t spare : {2U, 14U}) {
      solve_as_one(game, {}, spare,
                   [&](std::size_t node, const detail::PartValues& values, std::size_t number) {
                     CHECK(values.scores[number] == scores[node]);
                   });
    }
  }
}

TEST_CASE("tables: with dice, the value is the best of every pair of strategies") {
  TableFolder folder;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const auto game = playing<Tiered<DiceContest>>(Layers::random(seed, 3, 2, 0.5));
    const auto payoff = [&](std::size_t end) {
      return game.graph.nodes[end].payoffs[0] * (game.to_move(end) == Player::first ? 1 : -1);
    };
    const double value =
        reference::best_over(game.graph, 0, reference::Strategy(12), [&](const auto& first) {
          return -reference::best_over(game.graph, 1, first, [&](const auto& both) {
            return -reference::value_of(game.graph, both, payoff, game.start());
          });
        });
    const auto lines =
        make_tablebase(game, game.start(), folder.fresh())->best_lines(game, game.start());
    CHECK(lines.at(0).payoffs[0] == doctest::Approx(value).epsilon(1e-7));
  }
}

TEST_CASE("tables: two players' values settle, though both can stall") {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const auto game = playing<DiceContest>(
        Layers::random(seed, 8 + seed % 90, 2, 0.1 + 0.1 * static_cast<double>(seed % 6)));
    CHECK(ValueTable(game).solve(game.start()).at(0).exact);
  }
  // Each side's way out is a roll that may come back to either's cycle: 3x = x + 1 + y, and 4y = y
  // - 1 + x.
  const auto game = playing<DiceContest>(Layers::random(37'935, 10, 1, 0.4));
  CHECK(ValueTable(game).solve(game.start()).at(0).payoffs[0] ==
        doctest::Approx(-0.2).epsilon(1e-9));
}

struct ThreeSeats : Layers {
  int to_move(Position p) const { return nodes[p].seat; }
  std::optional<std::array<double, 3>> outcome(Position p) const {
    return nodes[p].children.empty() ? std::optional(nodes[p].payoffs) : std::nullopt;
  }
  int tier(Position p) const { return static_cast<int>(p / width / 2); }
};

template <class G>
void check_payoffs(const G& game, const Layers& graph, const Tablebase& table) {
  ValueTable walked(game);
  for (const std::size_t node : graph.reach(graph.start())) {
    if (game.outcome(node)) continue;
    const auto stored = table.best_lines(game, node).at(0);
    const auto expected = walked.solve(node).at(0);
    for (std::size_t seat = 0; seat < expected.payoffs.size(); ++seat)
      CHECK(stored.payoffs[seat] == doctest::Approx(expected.payoffs[seat]).epsilon(1e-8));
  }
}

TEST_CASE("tables: every expected payoff is that of a walk") {
  TableFolder folder;
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    const Layers graph = Layers::random(seed, 40, 3, 0.5);
    const auto keyed = playing<Tiered<DiceContest>>(graph);
    check_payoffs(keyed, graph,
                  *make_tablebase(keyed, keyed.start(), folder.fresh(), {.threads = 2}));
    const auto indexed = playing<Indexed<DiceContest>>(graph);
    check_payoffs(keyed, graph, *make_tablebase(keyed, keyed.start(), folder.fresh()));
    ValueTable walked(keyed);
    const auto numbered = make_tablebase(indexed, indexed.start(), folder.fresh());
    CHECK(numbered->best_lines(indexed, graph.start()).at(0).value ==
          doctest::Approx(walked.solve(graph.start()).at(0).value));
    solve_as_one(keyed, {.skips_rolled = true}, 9999,
                 [&](std::size_t node, const detail::PartValues& values, std::size_t number) {
                   CHECK(values.payoffs[number] ==
                         doctest::Approx(walked.solve(node).at(0).value).epsilon(1e-8));
                 });

    // With cycles, three seats can have several right answers.
    const ThreeSeats party{Layers::random(4 * seed, 40, 3, 0.5, 3)};
    check_payoffs(party, party, *make_tablebase(party, party.start(), folder.fresh()));
  }
}

// One large cycle. Each roll has one chance in four to end the game, which an even cell wins.
struct DiceRing {
  using Position = std::uint64_t;  // Twice the cell, and 1 once it is over.
  using Move = int;
  static constexpr std::uint64_t cells = 140'000;

  static Position start() { return 0; }
  static Player to_move(Position /*p*/) { return Player::first; }
  static bool is_chance(Position /*p*/) { return true; }
  static MoveList<Move, 2> legal_moves(Position /*p*/) { return {0, 1}; }
  static double probability(Position /*p*/, Move move) { return move == 0 ? 0.25 : 0.75; }
  static Position apply(Position p, Move move) {
    return move == 0 ? p % 4 + 1 : (p + 2002) % (2 * cells);
  }
  static std::optional<Score> outcome(Position p) {
    return p % 2 == 0 ? std::nullopt : std::optional(p == 1 ? win : loss);
  }
  static std::size_t position_count() { return 2 * cells; }
  static std::size_t index_of(Position p) { return static_cast<std::size_t>(p); }
  static Position position_at(std::size_t index) { return index; }
};

TEST_CASE("tables: threads and shards change no byte") {
  TableFolder folder;
  const auto same_file = [&](const auto& game) {
    const fs::path alone = folder.fresh();
    const fs::path shared = folder.fresh();
    auto table = make_tablebase(game, game.start(), alone);
    std::thread other([&] {
      make_tablebase(game, game.start(), shared, {.threads = 2, .shard = 2, .shards = 3});
    });
    make_tablebase(game, game.start(), shared, {.threads = 2, .shard = 1, .shards = 3});
    other.join();
    CHECK((bytes_of(alone) == bytes_of(shared)));
    return table;
  };
  same_file(playing<Tiered<Contest>>(Layers::random(1, 5000, 3, 0)));
  same_file(playing<Indexed<MarginContest>>(Layers::random(4, 5000, 3, 0)));
  same_file(playing<Tiered<DiceContest>>(Layers::random(2, 300, 3, 0.7)));
  CHECK(same_file(DiceRing{})->best_lines(DiceRing{}, 0).at(0).value ==
        doctest::Approx(1 / 7.0).epsilon(1e-9));
  CHECK(folder.entries() == 8);
}

TEST_CASE("tables: stopped work goes on, though a step's file is spoilt") {
  TableFolder folder;
  const auto game = playing<Tiered<Contest>>(Layers::random(1, 300, 5, 0));
  const fs::path whole = folder.fresh();
  make_tablebase(game, game.start(), whole);
  for (const std::string spoilt : {"none", ".values", ".positions"}) {
    const fs::path file = folder.fresh();
    StopSource stop = detail::new_stop_source();
    const auto stop_at_tier = [&](const TableProgress& progress) {
      if (progress.fraction_solved && progress.tier == 3) stop.request_stop();
    };
    CHECK(make_tablebase(game, game.start(), file,
                         {.stop = stop.get_token(), .report = stop_at_tier}) == nullptr);
    CHECK(!fs::exists(file));
    for (const auto& step : fs::directory_iterator(file.string() + ".parts")) {
      if (step.path().extension() == spoilt) fs::resize_file(step, fs::file_size(step) - 9);
    }
    int lowest_solved = max_tier;
    make_tablebase(game, game.start(), file, {.report = [&](const TableProgress& progress) {
                     if (progress.fraction_solved)
                       lowest_solved = std::min(lowest_solved, progress.tier);
                   }});
    CHECK(lowest_solved == (spoilt == ".values" ? 0 : 3));
    CHECK((bytes_of(file) == bytes_of(whole)));
  }
}

struct Repeating : Indexed<Contest> {
  static constexpr bool draw_by_repetition = true;
};

struct RepeatingMargins : Indexed<MarginContest> {
  static constexpr bool draw_by_repetition = true;
};

TEST_CASE_TEMPLATE("tables: a stored win is only exact if no repetition spoils it", G, Repeating,
                   RepeatingMargins) {
  TableFolder folder;
  int spoilt = 0;
  int known = 0;
  for (std::uint64_t seed = 1; seed < 200; seed += 2) {
    const G game = playing<G>(Layers::random(seed, 20, 2, 0));
    const auto table = make_tablebase(game, game.start(), folder.fresh(),
                                      {.top_tier = static_cast<int>(seed / 2 % 2)});
    const auto unspoilt = reference::plain_scores(game, HasMargin<G>);
    Engine engine(game, {.table_megabytes = 0, .tablebase = table.get()});
    Random random(seed);
    EarlierPositions earlier;
    std::set<std::size_t> met;
    for (std::size_t node = game.start(); !earlier.outcome(game, node);) {
      const Score value = reference::plain_scores(game, HasMargin<G>, met)[node];
      spoilt += value != unspoilt[node] ? 1 : 0;
      engine.set_earlier(earlier);
      CHECK(engine.solve(node).score == value);
      if (const auto searched = engine.search(node, {.depth = 4}); searched.exact)
        CHECK(searched.score == value);

      met.insert(node);
      const auto after = reference::plain_scores(game, HasMargin<G>, met);
      for (const auto& line : table->best_lines(game, node, 9, earlier)) {
        const std::size_t child = game.apply(node, line.line[0]);
        CHECK(line.score == detail::Ply(game, node, child).for_parent(after[child]));
        ++known;
      }
      earlier.add(game, node);
      node = game.apply(node, random.pick(game.legal_moves(node)));
    }
  }
  CHECK(spoilt > 5);
  CHECK(known > 200);
}

TEST_CASE("tables: the searches of a game with dice take the values of its endings") {
  TableFolder folder;
  int proved = 0;
  for (std::uint64_t seed = 0; seed < 80; seed += 4) {
    const auto game = playing<Tiered<DiceContest>>(Layers::random(seed, 6, 8, 0.5));
    if (game.tier(*game.graph.reach(game.start()).begin()) == 7) continue;
    const auto table = make_tablebase(game, game.start(), folder.fresh(),
                                      {.top_tier = 7 - static_cast<int>(seed / 4 % 2)});
    const Options options{.tablebase = table.get()};
    ValueTable plain(game);
    ValueTable shortened(game, 10, options.tablebase);
    const double value = plain.solve(game.start()).at(0).value;
    CHECK(shortened.solve(game.start()).at(0).value == doctest::Approx(value));
    const auto searched = search(game, game.start(), {.depth = 6}, options);
    CHECK(searched.exact);
    CHECK(searched.value == doctest::Approx(value));
    CHECK(std::abs(mcts(game, game.start(), {.nodes = 5000}, options).value - value) < 0.2);
    proved += shortened.size() < plain.size() ? 1 : 0;
  }
  CHECK(proved >= 5);
}

TEST_CASE("tables: Kalah shares an entry whatever is banked, under either rule") {
  TableFolder folder;
  for (const bool empty_capture : {false, true}) {
    kalah::Tabled game;
    game.seeds = 2;
    game.empty_capture = empty_capture;
    const auto table = make_tablebase(game, game.start(), folder.fresh(), {.top_tier = 6});
    const Options options{.table_megabytes = 1, .tablebase = table.get()};
    CHECK(options.tablebase->size() == 18'564);
    CHECK(!check_game(game, {.games = 5, .nodes = 100}));
    Oracle oracle(game);
    Engine with_table(game, options);
    Engine without(game, {.table_megabytes = 1});
    Random random(1);
    std::uint64_t saved = 0;
    for (int round = 0; round < 200; ++round) {
      const auto position = random_position(game, 14 + round % 8, random);
      if (kalah::Tabled::tier(position) > 10) continue;
      const auto quick = with_table.solve(position);
      const auto slow = without.solve(position);
      saved += slow.nodes > quick.nodes ? 1 : 0;
      check_solved(game, oracle, position, quick);
      check_solved(game, oracle, position, slow);
      check_solved(game, oracle, position, with_table.search(position, {.depth = 60}));
      const auto simulated = mcts(game, position, {.nodes = 3000}, options);
      if (is_win(simulated.score)) CHECK(oracle.value_of(position, simulated.line[0]) > 0);
    }
    CHECK(saved > 10);
  }
}

TEST_CASE("tables: draughts has Schaeffer's counts, and wins what is won") {
  TableFolder folder;
  const DraughtsEndings game;
  CHECK(!check_game(game, {.games = 3, .nodes = 10}));
  const auto table =
      make_tablebase(game, game.start(), folder.fresh(), {.top_tier = 3, .threads = 2});
  CHECK(table->size() == 120 + 6'972 + 261'224);
  CHECK(DraughtsEndings::tier(game.position_at(268'316 + 7'092'773)) == 4);
  CHECK(DraughtsEndings::tier(game.position_at(268'316 + 7'092'774)) == 5);
  CHECK(DraughtsEndings::tier(game.position_at(7'361'090 + 148'688'231)) == 5);

  Engine engine(game, {.table_megabytes = 0, .tablebase = table.get()});
  Random random(1);
  for (int won = 0; won < 40;) {
    auto position = game.position_at(random.below(268'316));
    const Score value = engine.search(position, {.depth = 1}).score;
    if (!is_win(value)) continue;
    EarlierPositions earlier;
    int plies = 0;
    for (; !earlier.outcome(game, position); ++plies) {
      engine.set_earlier(earlier);
      const bool plays_well = position.mover == Player::first || won % 2 == 0;
      const auto move = plays_well ? engine.search(position, {.depth = 1}).line[0]
                                   : random.pick(Draughts::legal_moves(position));
      earlier.add(game, position);
      position = Draughts::apply(position, move);
    }
    CHECK((position.mover == Player::second && Draughts::outcome(position) == loss));
    CHECK((won++ % 2 == 0 ? plies == plies_to_end(value) : plies <= plies_to_end(value)));
  }
}

TEST_CASE("tables: a cut, damaged or foreign file is refused, and another is not replaced") {
  TableFolder folder;
  const auto game = playing<Tiered<Contest>>(Layers::random(1, 20, 2, 0));
  const fs::path file = folder.fresh();
  make_tablebase(game, game.start(), file);
  const std::string whole = bytes_of(file);
  const fs::path bad = folder.fresh();
  const auto refusal = [&](const std::string& bytes) {
    detail::write_file(bad, bytes);
    return error_of([&] { open_tablebase(game, bad); });
  };
  CHECK(refusal(whole).empty());
  const auto wider = playing<Tiered<Contest>>(Layers::random(1, 30, 2, 0));
  CHECK(has(error_of([&] { open_tablebase(game, file)->best_lines(wider, 0); }), "another game"));
  CHECK(has(refusal(whole.substr(0, whole.size() - 1)), "cut short"));
  CHECK(has(refusal(whole + 'x'), "damaged"));
  CHECK(has(refusal("damier-table 2" + whole.substr(14)), "version '2'"));
  CHECK(has(refusal(""), "not a damier-table file"));
  for (std::size_t at = 0; at < whole.size(); at += 3) {
    std::string changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ 16);
    CHECK(has(refusal(changed), bad.string()));
  }

  const auto other = playing<Tiered<Contest>>(Layers::random(2, 20, 2, 0));
  CHECK(has(error_of([&] { open_tablebase(other, file); }), "for another game"));
  CHECK_THROWS_AS(make_tablebase(other, other.start(), file), InputError);
  CHECK(make_tablebase(game, game.start(), file) != nullptr);
  CHECK((bytes_of(file) == whole));
  CHECK(make_tablebase(other, other.start(), file, {.overwrite = true}) != nullptr);
}

TEST_CASE("tables: without memory for its blocks, a table still answers") {
  TableFolder folder;
  const auto game = playing<Tiered<Contest>>(Layers::random(3, 400, 2, 0));
  const fs::path file = folder.fresh();
  make_tablebase(game, game.start(), file);
  check_scores(game, *open_tablebase(game, file, 0), reference::plain_scores(game, false));
}

// Two heaps, from which a move takes one or two. Its key swaps them only while so many are left.
struct Heaps {
  struct Position {
    std::array<int, 2> heaps;
    Player mover;
  };
  using Move = int;
  int folds_from = 0;

  static Position start() { return {{6, 6}, Player::first}; }
  static Player to_move(Position p) { return p.mover; }
  static MoveList<Move, 4> legal_moves(Position p) {
    MoveList<Move, 4> moves;
    for (int move = 0; move < 4; ++move) {
      if (p.heaps[move < 2 ? 0 : 1] > move % 2) moves.push_back(move);
    }
    return moves;
  }
  static Position apply(Position p, Move move) {
    p.heaps[move < 2 ? 0 : 1] -= 1 + move % 2;
    return {p.heaps, opponent(p.mover)};
  }
  static std::optional<Score> outcome(Position p) {
    return p.heaps[0] + p.heaps[1] == 0 ? std::optional(loss) : std::nullopt;
  }
  static Key128 key(Position p) { return hash_fields(p.heaps); }
  Key128 canonical_key(Position p) const {
    if (p.heaps[0] + p.heaps[1] >= folds_from) std::ranges::sort(p.heaps);
    return key(p);
  }
};

TEST_CASE("tables: mirror images are stored once, unless only some are folded") {
  TableFolder folder;
  for (const Heaps game : {Heaps{0}, Heaps{7}}) {
    const auto table = make_tablebase(game, Heaps::start(), folder.fresh());
    CHECK(table->size() == (game.folds_from == 0 ? 28 : 49));
    Oracle oracle(game);
    for (int heaps = 1; heaps < 49; ++heaps) {
      const Heaps::Position position{{heaps / 7, heaps % 7}, Player::second};
      check_solved(game, oracle, position, table->best_lines(game, position).at(0));
    }
  }
}

// A puzzle, which is solved by leaving three in one heap. Its mirror images are only folded early.
struct HeapPuzzle {
  using Position = std::array<int, 2>;
  using Move = std::size_t;

  static Position start() { return {4, 4}; }
  static int to_move(Position /*p*/) { return 0; }
  static std::vector<Move> legal_moves(Position /*p*/) { return {0, 1}; }
  static Position apply(Position p, Move heap) {
    --p[heap];
    return p;
  }
  static std::optional<std::array<double, 1>> outcome(Position p) {
    if (p[0] > 0 && p[1] > 0) return std::nullopt;
    return std::array{p[0] + p[1] == 3 ? 1.0 : 0.0};
  }
  static PayoffBounds payoff_bounds(Position /*p*/) { return {0, 1}; }
  static Key128 key(Position p) { return hash_fields(p[0], p[1]); }
  static Key128 canonical_key(Position p) {
    return key(p[0] + p[1] > 5 && p[0] > p[1] ? Position{p[1], p[0]} : p);
  }
};

TEST_CASE("tables: a walk finds the best move of a position that it met as a mirror image") {
  ValueTable values{HeapPuzzle()};
  for (const HeapPuzzle::Position position : {std::array{4, 4}, {4, 2}, {2, 4}, {4, 3}, {3, 3}}) {
    for (const auto& known : values.look_up(position)) CHECK(known.value == 1);
    CHECK(values.solve(position).at(0).value == 1);
  }
}

// Only the lower half of its positions have a number.
struct LowTiers : Indexed<Contest> {
  bool forgets = false;

  std::size_t position_count() const { return 2 * graph.width; }
  std::vector<Position> predecessors(Position child) const {
    std::vector<Position> parents;
    for (std::size_t node = 0; node < graph.nodes.size() && !forgets; ++node) {
      for (const std::size_t other : graph.nodes[node].children) {
        if (other == child) parents.push_back(node);
      }
    }
    return parents;
  }
};

TEST_CASE("tables: predecessors above the numbered tiers are left out, and the others checked") {
  auto game = playing<LowTiers>(Layers::random(1, 20, 3, 0));
  REQUIRE(game.position_count() < game.graph.nodes.size());
  const Retrograde solved(game);
  const std::vector<Score> values = plain_scores(game, false);
  for (std::size_t node = 0; node < game.position_count(); ++node)
    CHECK(solved.value(node) == values[node]);
  CHECK(has(error_of([&] { solved.value(game.start()); }), "above the tiers"));
  CHECK(has(error_of([&] { Retrograde(game, {}, 7); }), "the limit is 7"));
  game.forgets = true;
  CHECK(check_game(game).value_or(Fault<std::size_t>{}).rule == "predecessors");
}

// Its tiers can be made to rise, and its parts to change within one.
struct BadTiers : Contest {
  bool rises = false;

  int tier(Position p) const { return rises ? static_cast<int>(p % 3) : 0; }
  int part(Position p) const { return rises ? 0 : static_cast<int>(p % 3); }
};

TEST_CASE("tables: a wrong hook, or a game that is too large, is named") {
  TableFolder folder;
  for (const bool rises : {false, true}) {
    const BadTiers game{{Layers::random(1, 50, 1, 0)}, rises};
    CHECK(has(error_of([&] { make_tablebase(game, game.start(), folder.fresh()); }),
              rises ? "raises `tier`" : "changes `part`"));
    CHECK(has(check_game(game).value_or(Fault<std::size_t>{}).message,
              rises ? "raises it" : "changes it within a tier"));
  }
  const Contest large{Layers::random(1, 60'000, 1, 0)};
  const std::string refusal =
      error_of([&] { make_tablebase(large, large.start(), folder.fresh(), {.megabytes = 1}); });
  CHECK((has(refusal, "positions so far") && has(refusal, "`tier`")));
  CHECK(
      has(error_of([&] { make_tablebase(large, large.start(), folder.fresh(), {.top_tier = 1}); }),
          "needs the hook `tier`"));
}

}  // namespace
