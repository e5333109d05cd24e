#include <damier/games/in_a_row.hpp>
#include <damier/games/in_a_row/book.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi.hpp>
#include <damier/games/reversi/book.hpp>
#include <damier/play/book_maker.hpp>
#include <damier/play/computer.hpp>
#include <damier/play/openings.hpp>
#include <set>

#include "support.hpp"

namespace {

BookOptions small_book(std::size_t positions) {
  return {.positions = positions,
          .limits = {.depth = 2},
          .options = {.table_megabytes = 0},
          .mistake = 6};
}

// The book's side gets `value` against every reply, and leaves the book only for an easy proof.
// Returns the number of book moves.
int check_proofs(const InARow& game, const Book& book, Oracle<InARow>& oracle, Player side,
                 const InARow::Position& position) {
  if (InARow::outcome(position)) return 0;
  int moves = 0;
  if (InARow::to_move(position) != side) {
    for (const int move : game.legal_moves(position))
      moves += check_proofs(game, book, oracle, side, game.apply(position, move));
    return moves;
  }
  const auto known = book.moves(game, position);
  if (known.empty())
    CHECK(solve_weak(game, position, {.nodes = 400}, {.table_megabytes = 0}).exact);
  for (const Result<int>& result : known) {
    const int value = detail::sign(oracle.value(position));
    CHECK((result.exact && detail::sign(result.score) == value));
    CHECK(detail::sign(oracle.value_of(position, result.line.front())) == value);
    moves += 1 + check_proofs(game, book, oracle, side, game.apply(position, result.line.front()));
  }
  return moves;
}

TEST_CASE("book: mirror images are stored once, and found in every form") {
  const Reversi game;
  Book book(game);
  CHECK(!grow_book(game, book, small_book(12)));
  CHECK(book.size() == 12);
  CHECK(std::ranges::count(book.file(), '\n') <= 5 + 3 * 12);
  const Book read(game, book.file());
  CHECK(read.file() == book.file());
  CHECK(read.moves(game, Reversi::start()).size() == 4);
  std::set<Score> scores;
  for (const char* first : {"f5", "e6", "d3", "c4"}) {
    const auto known = read.moves(game, Reversi::parse_position(first));
    REQUIRE(!known.empty());
    scores.insert(known.front().score);
  }
  CHECK(scores.size() == 1);
  CHECK(read.moves(game, Reversi::parse_position("f5f6e6f4g5g6g7h8")).empty());
}

TEST_CASE("book: a game without a grid has one too, but not one without a key") {
  struct NamedNim : KeyedNim {
    static std::string format_move(int take) { return std::to_string(take); }
  };
  const NamedNim game;
  Book book(game);
  CHECK(grow_book(game, book, {.limits = {}, .options = {.table_megabytes = 0}}));
  CHECK(Book(game, book.file()).moves(game, game.start()).at(0).move == 1);

  struct BareNim : Nim {
    static std::string format_move(int take) { return std::to_string(take); }
  };
  CHECK(has(error_of([] { Book{BareNim{}}; }), "needs the hook key"));
}

TEST_CASE("book: proofs hold against every reply, whether made at once, in steps or in shards") {
  const InARow game({4, 4, 4, true});
  Oracle oracle(game);
  for (const Player side : {Player::first, Player::second}) {
    BookOptions options{.positions = SIZE_MAX,
                        .limits = {.nodes = 100},
                        .options = {.table_megabytes = 1},
                        .prover = side};
    Book merged(game);
    for (options.shards = 3; options.shard < 3; ++options.shard) {
      Book part(game);
      CHECK(grow_book(game, part, options));
      merged.merge(game, Book(game, part.file()));
    }
    options.shard = 0;
    options.shards = 1;
    CHECK(grow_book(game, merged, options));
    CHECK(check_proofs(game, Book(game, merged.file()), oracle, side, game.start()) > 10);

    Book stepped(game);
    for (options.positions = 5; !grow_book(game, stepped, options); options.positions *= 3)
      stepped = Book(game, stepped.file());
    CHECK(check_proofs(game, stepped, oracle, side, game.start()) > 10);
    CHECK(has(error_of([&] { grow_book(game, stepped, small_book(1)); }), "the other way"));
  }
}

TEST_CASE("book: a file is refused for other rules, another version, or damage") {
  const InARow game({6, 7, 4, true});
  const std::string file = in_a_row_book(game.rules());
  const auto fault = [](const auto& rules, const std::string& text) {
    return error_of([&] { Book(rules, text); });
  };
  CHECK(fault(game, file).empty());
  for (const InARowRules other :
       {InARowRules{6, 7, 4, true, true}, {6, 7, 5, true}, {7, 7, 4, true}}) {
    CHECK(in_a_row_book(other).empty());
    CHECK(has(fault(InARow(other), file), "other rules"));
  }
  CHECK(has(fault(InARow({.rows = 9, .columns = 9, .renju = true}), Book(InARow({9, 9, 5})).file()),
            "other rules"));
  CHECK(has(fault(game, file.substr(0, file.size() - 20)), "checksum"));
  CHECK(has(fault(game, "damier-book 3" + file.substr(13)), "version '3'"));
  std::string windows = "\xef\xbb\xbf";
  for (const char c : file) windows += c == '\n' ? "\r\n" : std::string(1, c);
  CHECK(Book(game, windows).file() == file);
  CHECK(Book(Reversi(), sample("reversi-1.book")).moves(Reversi(), Reversi::start()).size() == 4);
}

TEST_CASE("book: a rule that seldom matters is still another rule") {
  const auto refuses = [](const auto& made_for, const auto& other) {
    return has(error_of([&] { Book(other, Book(made_for).file()); }), "other rules");
  };
  CHECK(refuses(InARow(), InARow({.exact = true})));
  CHECK(refuses(Pursuit(Maze::open(10, 10), 200), Pursuit(Maze::open(10, 10), 201)));
  CHECK(!refuses(InARow(), InARow({.rows = 15, .columns = 15, .align = 5})));
}

// Every position that the book plays from, with the moves that it gives.
template <class Visit>
void for_book_positions(const InARow& game, Book& book, Visit visit) {
  const detail::BookTree& tree = tree_of(book);
  const AnyGame any(game);
  for (std::size_t place = 0; place < tree.nodes().size(); ++place) {
    const auto position = tree.position_at(any, place).template as<InARow::Position>();
    for (const Result<int>& result : book.moves(game, position)) visit(position, result);
  }
}

TEST_CASE("book: it never plays a move that it knows to lose, where another does not") {
  const InARow game({5, 6, 4, true});
  const auto refuted = parse_position(game, "1 1 3 4 3");
  Engine solver(game, {.table_megabytes = 16});
  const auto check_choices = [&](Book& book) {
    int moves = 0;
    for_book_positions(game, book, [&](const InARow::Position& position, const Result<int>& move) {
      ++moves;
      if (is_loss(move.score)) CHECK(solver.solve_weak(position).score < 0);
    });
    CHECK(moves > 100);
  };
  Book stored(game, sample("refuted-1.book"));
  CHECK(stored.size() == 300);
  CHECK(stored.moves(game, refuted).empty());
  check_choices(stored);

  grow_book(game, stored,
            {.positions = 0,
             .limits = {.nodes = 20'000},
             .options = {.table_megabytes = 8, .pruning = Pruning::selective},
             .deepen = false});
  CHECK(game.format_move(stored.moves(game, refuted).at(0).line.front()) == "4");
  check_choices(stored);
}

TEST_CASE("book: the deeper score wins, in a merge and in a deeper run") {
  const Reversi game;
  const auto grown = [&](Book book, int depth) {
    BookOptions options = small_book(1);
    options.limits.depth = depth;
    grow_book(game, book, options);
    return book;
  };
  const auto score_of = [&](const Book& book) {
    return book.moves(game, Reversi::start()).at(0).score;
  };
  const Book shallow = grown(Book(game), 1);
  const Book deep = grown(Book(game), 4);
  REQUIRE(score_of(shallow) != score_of(deep));
  for (const auto& [first, second] : {std::pair{&shallow, &deep}, {&deep, &shallow}}) {
    Book merged(game, first->file());
    merged.merge(game, Book(game, second->file()));
    CHECK(score_of(merged) == score_of(deep));
  }
  CHECK(score_of(grown(Book(game, shallow.file()), 4)) == score_of(deep));
  CHECK(score_of(grown(Book(game, deep.file()), 1)) == score_of(deep));
}

TEST_CASE("book: proofs of version 1 open whole, and hold") {
  const InARow game({4, 4, 4, true});
  Oracle oracle(game);
  const Book book(game, sample("proofs-1.book"));
  CHECK(book.size() == static_cast<std::size_t>(std::ranges::count(sample("proofs-1.book"), '=')));
  CHECK(check_proofs(game, Book(game, book.file()), oracle, Player::first, game.start()) > 10);
}

TEST_CASE("book: a move's mirror image is found in a few looks at each cell") {
  struct Watched : InARow {
    std::size_t* looks;

    char piece_at(const Position& position, Cell cell) const {
      ++*looks;
      return InARow::piece_at(position, cell);
    }
  };
  std::size_t looks = 0;
  const Watched game{InARow({31, 31}), &looks};
  const auto child = game.apply(game.start(), game.move_at({15, 3}));
  const auto image = detail::Symmetry(game, 2).follow(game.start(), child);
  CHECK((image && game.stone_at(*image, {15, 27})));
  CHECK(looks < 8 * 31 * 31);
}

TEST_CASE("book: a computer varies by its seed among equal moves, and searches nothing") {
  const Reversi game;
  const auto book = std::make_shared<const Book>(game, reversi_book());
  std::set<std::vector<int>> openings;
  for (const std::uint64_t seed : {1U, 2U, 3U, 4U, 5U, 6U, 1U}) {
    Computer computer(game, {.options = {.table_megabytes = 0, .seed = seed}, .book = book});
    std::vector<int> moves;
    for (auto position = Reversi::start(); moves.size() < 6;) {
      const Result<int> result = computer.think(position);
      CHECK((result.nodes == 0 && result.score == book->moves(game, position).at(0).score));
      position = Reversi::apply(position, moves.emplace_back(result.line.front()));
    }
    openings.insert(moves);
  }
  CHECK((openings.size() > 2 && openings.size() < 7));
}

TEST_CASE("book: an even opening is nearer level than a random one") {
  const Reversi game;
  const auto lead = [&](const Reversi::Position& position) {
    return std::abs(search(game, position, {.depth = 4}, {.table_megabytes = 0}).score);
  };
  Random random(1);
  int gain = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const std::vector<int> moves = even_opening(game, 8, seed, {.depth = 4});
    REQUIRE(moves.size() == 8);
    gain += lead(random_position(game, 8, random)) -
            lead(detail::apply_all(game, Reversi::start(), moves));
  }
  CHECK(gain > 0);
}

}  // namespace
