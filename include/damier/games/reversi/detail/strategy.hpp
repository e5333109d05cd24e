// Plays a rule of thumb against every defence, for the hook `try_strategy`. No line waits for the
// result of another, so all are played side by side, one to each lane of a vector.
//
// The loser is the side that is expected to fall short, and the winner follows the rule.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <damier/games/reversi/detail/heuristic.hpp>
#include <damier/games/reversi/detail/lanes.hpp>
#include <damier/games/reversi/detail/stability.hpp>

#ifdef DAMIER_DETAIL_X86

namespace damier::detail::reversi {

// Moves of the loser's, each with its board, and with the earlier move that it follows.
template <std::size_t Most>
struct MoveQueue {
  static constexpr std::size_t room = Most + 80;

  alignas(64) std::array<Bitboard, room> winner;
  std::array<Bitboard, room> loser;
  std::array<Bitboard, room> placed;  // None for a pass.
  std::array<std::int16_t, room> parent;
  std::size_t size = 0;

  bool is_full() const { return size >= Most; }

  // It writes four at a time, whether or not there are so many, to spare a branch on their number.
  DAMIER_DETAIL_INLINE void add(Bitboard winner_discs, Bitboard loser_discs, Bitboard moves,
                                int from, std::size_t count) {
    std::size_t next = size;
    size += count;
    do {
      std::fill_n(&winner[next], 4, winner_discs);
      std::fill_n(&loser[next], 4, loser_discs);
      std::fill_n(&parent[next], 4, static_cast<std::int16_t>(from));
      DAMIER_DETAIL_UNROLL
      for (int i = 0; i < 4; ++i, moves &= moves - 1) placed[next++] = moves & (0 - moves);
    } while (next < size);
  }

  // The lanes past the last move get a full board, which the winner has won.
  void pad() {
    Lanes(~Bitboard{0}).store(&winner[size]);
    Lanes().store(&loser[size]);
    Lanes().store(&placed[size]);
  }

  // The winner's discs and the loser's, after the moves from `first` on.
  std::array<Lanes, 2> play(std::size_t first) const {
    const Lanes own = Lanes::load(&loser[first]);
    const Lanes other = Lanes::load(&winner[first]);
    const Lanes discs = Lanes::load(&placed[first]);
    const Lanes flipped = lanes::flips(own, other, lanes::square_of(discs));
    return {other ^ flipped, own ^ flipped ^ discs};
  }
};

class Strategy {
 public:
  static constexpr int root = -1;

  // The winner needs a margin of `target`, which a full board must reach.
  explicit Strategy(Score target) : target_(static_cast<std::uint64_t>(target)) {
    DAMIER_DETAIL_ASSERT(target <= 64);
  }

  // Returns the number of the loser's moves that it has played.
  std::size_t play(Bitboard loser, Bitboard winner, Bitboard moves) {
    early_.add(winner, loser, moves, root, std::max<std::size_t>(count(moves), 1));
    for (std::size_t done = 0; done < early_.size;) {
      const std::size_t end = early_.size;
      early_.pad();
      for (std::size_t first = done; first < end; first += Lanes::size) answer(first);
      for (; done < end; ++done) go_on_from(done);
    }
    late_.pad();
    for (std::size_t first = 0; first < late_.size; first += Lanes::size) finish(first);
    return early_.size + late_.size;
  }

  // Calls `note(winner, loser, winner_after, loser_after, parent)` for each move on the way to a
  // failure, and for its answer. That returns the number by which later calls name it as a parent.
  template <class Note>
  void report(Note note) {
    for (std::size_t failure = 0; failure < failures_; ++failure) report(failed_[failure], note);
  }

 private:
  static constexpr std::size_t most_early = 688;
  static constexpr std::size_t most_late = 944;
  static constexpr std::size_t room = MoveQueue<most_early>::room;
  static constexpr int late_empties = 3;    // After the loser's move.
  static constexpr int stable_empties = 7;  // With more, the stable discs are seldom enough.
  static constexpr std::uint64_t ended_short = 100;
  static constexpr int sound = -2;
  static constexpr int unreported = -3;

  struct Answers {
    Lanes winner;
    Lanes loser;
    Lanes replies{};
  };

  // By `move_priority`. Without a move, the winner passes.
  static Answers best_of(const Lanes& winner, const Lanes& loser, const Lanes& moves) {
    Answers best{winner, loser};
    Lanes highest = Lanes() - 100'000;
    for (Lanes left = moves; any(left) != 0; left = left & (left - 1)) {
      const Lanes placed = lowest_bit(left);
      const Lanes flipped = lanes::flips(winner, loser, lanes::square_of(placed));
      const Answers next{winner ^ flipped ^ placed, loser ^ flipped};
      const Lanes replies = lanes::legal_squares(next.loser, next.winner);
      const Lanes priority = move_priority(next.winner, next.loser, replies, placed);
      const __mmask8 better = any(left) & less(highest, priority);
      best = {choose(better, next.winner, best.winner), choose(better, next.loser, best.loser),
              choose(better, replies, best.replies)};
      highest = choose(better, priority, highest);
    }
    if (const __mmask8 passes = any(~(winner | loser)) & ~any(moves); passes != 0) [[unlikely]]
      best.replies = choose(passes, lanes::legal_squares(loser, winner), best.replies);
    return best;
  }

  void answer(std::size_t first) {
    const auto [winner, loser] = early_.play(first);
    winner.store(&early_.winner[first]);
    loser.store(&early_.loser[first]);
    const Lanes moves = lanes::legal_squares(winner, loser);
    const Answers best = best_of(winner, loser, moves);
    best.winner.store(&winner_after_[first]);
    best.loser.store(&loser_after_[first]);
    best.replies.store(&replies_[first]);

    // A line goes on unless the winner's stable discs are enough, or the game is over.
    Lanes ways = choose(any(best.replies), count(best.replies), 1);
    if (std::popcount(~(early_.winner[first] | early_.loser[first])) <= stable_empties) {
      const Lanes kept = count(stable_discs_within<6>(best.winner, best.winner | best.loser));
      ways = choose(less((kept << 1) - 64, target_), ways);
    }
    const __mmask8 is_short = less(lanes::final_margin(best.winner, best.loser), target_);
    choose(any(moves | best.replies), ways, choose(is_short, ended_short)).store(&ways_[first]);
  }

  // A line for which there is no room counts as a failure.
  DAMIER_DETAIL_INLINE void go_on_from(std::size_t move) {
    const auto from = static_cast<int>(move);
    const Bitboard winner = winner_after_[move];
    const Bitboard loser = loser_after_[move];
    numbers_[move] = sound;
    if (ways_[move] == ended_short || early_.is_full() || late_.is_full()) [[unlikely]] {
      if (ways_[move] != 0) fail(from);
      return;
    }
    if (std::popcount(~(winner | loser)) - (replies_[move] != 0 ? 1 : 0) > late_empties) {
      early_.add(winner, loser, replies_[move], from, ways_[move]);
    } else {
      late_.add(winner, loser, replies_[move], from, ways_[move]);
    }
  }

  // Of the last three squares, the winner takes a lone one, or the one that flips most. The rest
  // is solved.
  void finish(std::size_t first) {
    const auto [winner, loser] = late_.play(first);
    const Lanes empty = ~(winner | loser);
    Lanes left = empty;
    Lanes highest;
    Lanes turned;
    Lanes taken;
    DAMIER_DETAIL_UNROLL
    for (int i = 0; i < late_empties; ++i, left = left & (left - 1)) {
      const Lanes placed = lowest_bit(left);
      const Lanes flipped = lanes::flips(winner, loser, lanes::square_of(placed));
      const Lanes worth = count(flipped) + choose(meet(around(placed), empty), 0, 4);
      const __mmask8 better = any(flipped) & less(highest, worth);
      turned = choose(better, flipped, turned);
      taken = choose(better, placed, taken);
      highest = choose(better, worth, highest);
    }
    const Lanes margin = 0 - lanes::margin_of_last_two(loser ^ turned, winner ^ turned ^ taken);
    // A winner that has had to pass may have left three.
    for (unsigned failed = less(margin, target_) | less(2, count(empty ^ taken)); failed != 0;
         failed &= failed - 1)
      fail(late_.parent[first + static_cast<std::size_t>(std::countr_zero(failed))]);
  }

  void fail(int move) {
    if (std::exchange(numbers_[static_cast<std::size_t>(move)], unreported) == sound)
      failed_[failures_++] = static_cast<std::int16_t>(move);
  }

  template <class Note>
  int report(int move, Note& note) {
    if (move == root) return root;
    const auto place = static_cast<std::size_t>(move);
    if (numbers_[place] < 0) {
      const int parent = report(early_.parent[place], note);
      numbers_[place] = note(early_.winner[place], early_.loser[place], winner_after_[place],
                             loser_after_[place], parent);
    }
    return numbers_[place];
  }

  std::uint64_t target_;
  MoveQueue<most_early> early_;  // Once a move is played, its discs are those after it.
  MoveQueue<most_late> late_;
  // For each early move: the board after its answer, and the number of ways to go on from there.
  std::array<Bitboard, room> winner_after_;
  std::array<Bitboard, room> loser_after_;
  std::array<Bitboard, room> replies_;
  std::array<std::uint64_t, room> ways_;
  std::array<int, room> numbers_;  // Those that `note` gave.
  std::array<std::int16_t, room> failed_;
  std::size_t failures_ = 0;
};

}  // namespace damier::detail::reversi

#endif
