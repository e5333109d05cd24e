// The rules of Reversi, and its hooks for the search.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <damier/core/hooks.hpp>
#include <damier/games/reversi/detail/children.hpp>
#include <damier/games/reversi/detail/heuristic.hpp>
#include <damier/games/reversi/detail/kernels.hpp>
#include <damier/games/reversi/detail/last_moves.hpp>
#include <damier/games/reversi/detail/stability.hpp>
#include <damier/games/reversi/detail/strategy.hpp>
#include <iterator>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace damier {

/// Reversi on 8×8. Black is `Player::first`. Scores are disc margins, empty squares to the winner.
class Reversi {
 public:
  /// A square, `8 * row + column` from a1 = 0 at the top left, or `pass`.
  using Move = int;
  /// The only move of a player who has no other.
  static constexpr Move pass = 64;
  /// A set of squares, one bit each.
  using Squares = std::uint64_t;

  /// The discs and the side to move.
  class Position {
   public:
    /// An empty board.
    Position() = default;

    /// Any board. Throws `std::invalid_argument` if a square has two discs.
    Position(Squares black, Squares white, Player mover)
        : Position(mover == Player::first ? Sides{black, white} : Sides{white, black}, mover) {
      if ((black & white) != 0) throw std::invalid_argument("a square holds two discs");
    }

    /// One player's discs.
    Squares discs(Player player) const { return player == mover_ ? own_ : other_; }
    /// The discs of the side to move.
    Squares own() const { return own_; }
    /// The discs of its opponent.
    Squares other() const { return other_; }
    /// The squares on which the side to move can play.
    Squares legal_squares() const { return moves_; }

    friend bool operator==(const Position&, const Position&) = default;

   private:
    friend Reversi;

    struct Sides {
      Squares own;
      Squares other;
    };

    DAMIER_DETAIL_INLINE Position(Sides sides, Player mover)
        : own_(sides.own),
          other_(sides.other),
          moves_(detail::reversi::legal_squares(own_, other_)),
          mover_(mover) {}

    Position(Sides sides, Squares moves, Player mover)
        : own_(sides.own), other_(sides.other), moves_(moves), mover_(mover) {}

    Squares own_ = 0;
    Squares other_ = 0;
    Squares moves_ = 0;  // Kept, since the order, the outcome and the move list all need it.
    Player mover_ = Player::first;
  };

  /// The legal moves, as a container that is only a set of bits.
  class Moves {
   public:
    /// Goes from a1 to h8.
    struct Iterator {
      using iterator_category = std::forward_iterator_tag;
      using value_type = Move;
      using difference_type = std::ptrdiff_t;
      using pointer = void;
      using reference = Move;

      Squares squares = 0;
      std::size_t left = 0;

      Move operator*() const { return std::countr_zero(squares); }  // No squares give `pass`.
      Iterator& operator++() { return *this = {squares & (squares - 1), left - 1}; }
      Iterator operator++(int) { return std::exchange(*this, {squares & (squares - 1), left - 1}); }
      bool operator==(const Iterator& other) const { return left == other.left; }
    };

    Iterator begin() const { return first_; }
    static Iterator end() { return {}; }
    std::size_t size() const { return first_.left; }
    bool empty() const { return size() == 0; }
    Move operator[](std::size_t index) const {
      return *std::next(first_, static_cast<std::ptrdiff_t>(index));
    }

   private:
    friend Reversi;
    explicit Moves(Iterator first) : first_(first) {}

    Iterator first_;
  };

  // The rules: see `Game`.

  /// The four central discs, with black to move.
  static Position start() { return {0x0000000810000000, 0x0000001008000000, Player::first}; }
  /// The side to move, even if it must pass.
  static Player to_move(const Position& position) { return position.mover_; }

  /// The squares that flip a disc; else `pass`; or none, once neither side can move.
  DAMIER_DETAIL_INLINE static Moves legal_moves(const Position& position) {
    if (position.moves_ == 0) return Moves({0, is_over(position) ? 0U : 1U});
    return Moves({position.moves_, static_cast<std::size_t>(std::popcount(position.moves_))});
  }

  /// The position after a legal move. Any other move is not checked: see `parse_move`.
  DAMIER_DETAIL_INLINE static Position apply(const Position& position, Move move) {
    DAMIER_DETAIL_ASSERT(move >= 0 && move <= pass && (position.own_ & position.other_) == 0);
    const Squares flipped = flips(position, move);
    const Squares placed = move == pass ? 0 : detail::reversi::bit(move);
    return {{position.other_ ^ flipped, position.own_ ^ flipped ^ placed},
            opponent(position.mover_)};
  }

  /// The final margin for the side to move, once neither side can move.
  DAMIER_DETAIL_INLINE static std::optional<Score> outcome(const Position& position) {
    if (position.moves_ != 0 || !is_over(position)) return std::nullopt;
    return detail::reversi::final_margin(position.own_, position.other_);
  }

  /// The discs that a move turns over.
  DAMIER_DETAIL_INLINE static Squares flips(const Position& position, Move move) {
    return move == pass ? 0 : detail::reversi::flips(position.own_, position.other_, move);
  }

  // The hooks: see core/hooks.hpp.

  /// Keeps the static hooks below from a subclass with other rules.
  using HookOwner = Reversi;

  /// The solver's thresholds count empty squares.
  static constexpr Tuning tuning{.leaf_moves = 5,
                                 .table_from = 7,
                                 .whole_table_from = 12,
                                 .probe_children_from = 12,
                                 .share_from = 12,
                                 .estimate_from = 13,
                                 .table_from_depth = 2,
                                 .priority_from_depth = 2,
                                 .estimate_from_depth = 4,
                                 .estimate_weight = 12,
                                 .solver_lead = 7,
                                 .history_percent = 0,
                                 .counter_moves = false,
                                 .history_by_depth = false,
                                 .light_moves = 11,
                                 .light_estimate_from = 8,
                                 .estimate_error = 7,
                                 .shorten_from_depth = 5};

  /// ProbCut and shallow searches do this work better.
  static constexpr Techniques techniques{
      .reductions = false, .futility = false, .move_counts = false, .evaluation_order = false};

  /// Every square.
  static constexpr Score max_margin() { return 64; }
  /// The whole board, as the side to move sees it.
  static Key128 key(const Position& position) { return {position.own_, position.other_}; }
  /// The empty squares.
  static int moves_left(const Position& position) {
    return std::popcount(~(position.own_ | position.other_));
  }

  /// Mobility, corners and stability. `PatternReversi` is far stronger.
  static Score evaluate(const Position& position) {
    return detail::reversi::estimate_margin(position.own_, position.other_, position.moves_);
  }

  /// Above all, the move that leaves the fewest replies.
  DAMIER_DETAIL_INLINE static int priority(const Position& /*position*/, Move move,
                                           const Position& child) {
    return static_cast<int>(detail::reversi::move_priority(child.other_, child.own_, child.moves_,
                                                           detail::reversi::bit(move % 64)));
  }

  /// The opponent keeps its stable discs.
  DAMIER_DETAIL_INLINE static Bounds bounds(const Position& position, Score target) {
    // They are seldom enough to matter unless the opponent has discs to spare.
    const int needed = (max_margin() - target) / 2 + 1;
    if (std::popcount(position.other_) < needed + moves_left(position))
      return {-max_margin(), max_margin()};
    const Squares stable =
        detail::reversi::stable_discs(position.other_, position.own_ | position.other_);
    return {-max_margin(), max_margin() - 2 * std::popcount(stable)};
  }

  /// Up to six last moves, without a move list or a table.
  static Score solve_leaf(const Position& position, Score target, std::uint64_t& nodes) {
    DAMIER_DETAIL_ASSERT(moves_left(position) > 0 && moves_left(position) <= 6);
    const bool reached = detail::with_kernels([&](auto set) {
      return detail::reversi::reaches_in_last_moves<6>(set, position.own_, position.other_, target,
                                                       nodes);
    });
    return reached ? (target + 1) & ~1 : (target - 1) & ~1;  // Every margin is even.
  }

  /// The children by `priority`, made eight at a time.
  template <class Visitor>
  DAMIER_DETAIL_INLINE static void visit_children(const Position& position, Visitor visit) {
    detail::reversi::Brood brood;
    const Player mover = opponent(position.mover_);
    Squares moves = position.moves_;
    for (int left = std::max(std::popcount(moves), 1), made = 0; left > 0; --left, --made) {
      if (made == 0) {
        made = brood.most;
        breed(position.own_, position.other_, moves, brood);
        if (left > made) [[unlikely]]
          for (int i = 0; i < made; ++i) moves &= moves - 1;
      }
      const std::size_t best = brood.take_best();
      if (visit(Position({brood.own[best], brood.other[best]}, brood.moves[best], mover))) return;
    }
  }

  /// Answers every move by `priority`, eight lines at a time. Without AVX-512, a search is as
  /// quick.
  DAMIER_DETAIL_APART static std::optional<Score> try_strategy(
      [[maybe_unused]] const Position& position, [[maybe_unused]] Score target,
      [[maybe_unused]] std::vector<Doubt<Position>>& doubts,
      [[maybe_unused]] std::uint64_t& nodes) {
#ifdef DAMIER_DETAIL_X86
    if (detail::available_instructions == detail::Instructions::avx512 && target > -max_margin()) {
      detail::run_as(detail::Avx512{}, [&](detail::Avx512 /*set*/) {
        detail::reversi::Strategy strategy(1 - target);
        nodes += strategy.play(position.own_, position.other_, position.moves_);
        strategy.report([&](Squares winner, Squares loser, Squares winner_after,
                            Squares loser_after, int parent) {
          doubts.push_back({Position({winner, loser}, opponent(position.mover_)),
                            Position({loser_after, winner_after}, position.mover_), parent});
          return static_cast<int>(doubts.size()) - 1;
        });
      });
      return (target - 1) & ~1;
    }
#endif
    return std::nullopt;
  }

  /// The grid: `X` is black, and `o` white.
  static constexpr int rows() { return 8; }
  static constexpr int columns() { return 8; }
  static char piece_at(const Position& position, Cell cell) {
    const Squares square = detail::reversi::bit(8 * cell.row + cell.column);
    if ((position.discs(Player::first) & square) != 0) return 'X';
    return (position.discs(Player::second) & square) != 0 ? 'o' : '.';
  }

  // The notation: see core/hooks/text.hpp.

  /// `d3` or `pass`.
  static std::string format_move(Move move);
  /// A drawing of the board, `X` for black and `O` for white. `parse_position` does not read it.
  static std::string format_position(const Position& position);
  /// `d3`, `3 4`, `34`, `3,4`, `(3,4)` or `pass`.
  static Move parse_move(const Position& position, std::string_view text);
  /// A transcript such as `f5d6c3`. Passes may be left out.
  static std::vector<Move> parse_moves(Position position, std::string_view text);
  /// A transcript, or an OBF board and any moves played from it. What follows `;` is ignored.
  static Position parse_position(std::string_view text);

 private:
  static bool is_over(const Position& position) {
    return detail::reversi::legal_squares(position.other_, position.own_) == 0;
  }
};

}  // namespace damier
