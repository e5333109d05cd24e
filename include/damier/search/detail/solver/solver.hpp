// MTD(f): finds a position's value by asking the prover a series of yes-or-no questions.
#pragma once

#include <algorithm>
#include <atomic>
#include <damier/search/detail/thread_pool.hpp>
#include <span>
#include <vector>

namespace damier::detail {

// The next target for a game won at a distance: first who wins, and then how soon. It costs far
// more to show that there is no quicker win than to find one. So the target comes down from the
// slowest win that is known, by a single ply at first, and by `stride` more; but never past the
// middle.
constexpr Score next_distance(Bounds range, int moves_left, int stride) {
  if (range.lower <= draw && range.upper > draw) return draw + 1;
  if (range.upper == draw) return draw;
  // Scores are ranked from the quickest loss to the quickest win.
  const int top = std::min(moves_left, max_proof_plies) + 1;
  const auto rank = [top](Score score) {
    return is_decided(score) ? sign(score) * std::clamp(top - plies_to_end(score), 1, top) : 0;
  };
  const int step = std::min(stride, (rank(range.upper) - rank(range.lower)) / 2);
  const int next = range.lower > draw ? rank(range.lower) + 1 + step : rank(range.upper) - step;
  return next == 0 ? draw : sign(next) * win_in(top - sign(next) * next);
}

template <class G, class E>
class Solver {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  // Where the value lies among the given moves. The best move so far is kept at their front.
  struct Finding {
    Bounds range;
    bool complete = false;
  };

  Solver(ThreadPool<G, E>& pool, Position root, std::span<Move> moves, bool first_is_favourite)
      : pool_(pool),
        game_(pool.context().game),
        root_(std::move(root)),
        moves_(moves),
        hinted_(first_is_favourite) {}

  // Narrows `range` until it is one value.
  Finding find_value(SelectivityLevel level, Score guess, Bounds range = {}) {
    if (level == full_width) range.upper = std::min(range.upper, bounds(game_, root_, guess).upper);
    if (!try_shortcuts(range)) return {range, false};
    for (int asked = 0; range.lower < range.upper; ++asked) {
      Score target = guess;
      if (!has_margin(game_)) {
        target = next_distance(range, moves_left(game_, root_),
                               asked < 6 ? 0 : 2 << std::min(asked - 6, 10));
      }
      target = std::clamp(target, range.lower + 1, range.upper);
      if (!narrow(range, target, level)) return {range, false};
      // A good guess is a step or two away. After that, stride out, and bisect once it is caught.
      const Score stride = asked < 3 ? 0 : 1 << std::min(asked - 3, 10);
      guess = range.lower >= target
                  ? std::min(range.lower + 1 + stride, (range.lower + range.upper + 1) / 2)
                  : std::max(range.upper - stride, (range.lower + range.upper + 1) / 2);
    }
    return {range, true};
  }

  // Narrows the range only until it tells a win from a draw from a loss.
  Finding find_sign(Score guess) {
    Bounds range;
    if (!try_shortcuts(range)) return {range, false};
    for (const Score target : guess >= 0 ? std::array{1, 0} : std::array{0, 1}) {
      if (!settles(range, target) && !narrow(range, target, full_width)) return {range, false};
    }
    return {range, true};
  }

  // The line of best play after the front move, to the end or as far as a small budget shows it.
  std::vector<Move> best_line(Score value, bool whole) {
    std::vector<Move> line{moves_.front()};
    const auto extend = [&](auto& worker, int) {
      for (Position position = root_;;) {
        const Position child = game_.apply(position, line.back());
        value = Ply(game_, position, child).for_child(value);
        position = child;
        if (game_.outcome(position)) return true;
        const std::vector<Move> moves = to_vector<G>(forced_moves(game_, position));
        const auto answer =
            worker.prover.test_root(position, moves, Entry::no_move, value, full_width, nullptr);
        if (worker.counter.stopped() || answer.score < value) return false;
        line.push_back(moves[static_cast<std::size_t>(answer.index)]);
      }
    };
    pool_.run_alone(extend, whole ? UINT64_MAX : 20'000 + pool_.budget().nodes() / 32);
    return line;
  }

 private:
  template <class, class>
  friend class Solver;

  // Returns false if the budget ran out.
  bool try_shortcuts(Bounds& range) {
    if constexpr (HasRelaxation<G>) {
      if (game_.relaxed(root_, Player::first)) {
        if (!try_quick_ends(range, 64)) return false;
        try_relaxed(range);
      }
    }
    return try_quick_ends(range, 8);
  }

  // In a wide game, a search for just any win could lose itself beside a quick one. So the quick
  // ones are tried first, for as long as that is cheap for the game's width.
  bool try_quick_ends(Bounds& range, unsigned thrift) {
    if (has_margin(game_)) return true;
    const std::uint64_t width = game_.legal_moves(root_).size();
    const std::uint64_t most_nodes = pool_.budget().nodes() + width * width * width / thrift;
    for (int plies = 1; plies < 100 && pool_.budget().nodes() <= most_nodes; ++plies) {
      const Score target = plies % 2 == 1 ? win_in(plies) : loss_in(plies + 1);
      if (!settles(range, target) && !narrow(range, target, full_width)) return false;
    }
    return true;
  }

  // A side that cannot win the game's easier form cannot win the game.
  void try_relaxed(Bounds& range) {
    const Player waiter = opponent(game_.to_move(root_));
    if (!settles(range, draw + 1) && cannot_win(root_, opponent(waiter))) range.upper = draw;
    if (range.upper > draw || settles(range, draw) || !cannot_win(root_, waiter)) return;
    for (std::size_t index = 0; index < moves_.size(); ++index) {
      const Position child = game_.apply(root_, moves_[index]);
      if (game_.outcome(child) || !cannot_win(child, waiter)) continue;
      range.lower = draw;
      prefer(index);
      return;
    }
  }

  // False too if the budget runs out.
  bool cannot_win(const Position& position, Player attacker) {
    const auto easier = game_.relaxed(position, attacker);
    if (!easier || pool_.budget().spend(0) == 0) return false;
    using Easier = typename decltype(easier)::value_type;
    const PositionOf<Easier> start = easier->start();
    const int side = easier->to_move(start) == Player::first ? 1 : -1;
    if (const auto outcome = easier->outcome(start)) return side * *outcome <= 0;

    // Its keys are not this game's, so it needs a table of its own.
    Options options = pool_.context().options;
    options.table_megabytes = moves_left(*easier, start) < 20 ? 0 : options.table_megabytes / 4;
    options.prepare_memory = nullptr;
    Table table(options);
    const NoEvaluation none;
    ThreadPool<Easier, NoEvaluation> pool({*easier, none, table, options, pool_.context().earlier},
                                          pool_.budget().remainder());
    std::vector<MoveOf<Easier>> moves = to_vector<Easier>(easier->legal_moves(start));
    Bounds range;
    Solver<Easier, NoEvaluation>(pool, start, moves, false)
        .narrow(range, side > 0 ? 1 : 0, full_width);
    pool_.budget().spend(pool.budget().nodes());
    return side > 0 ? range.upper <= draw : range.lower >= draw;
  }

  void prefer(std::size_t index) {
    std::rotate(moves_.data(), moves_.data() + index, moves_.data() + index + 1);
    hinted_ = true;
  }

  // Asks whether the value reaches `target`. Returns false if the budget ran out.
  bool narrow(Bounds& range, Score target, SelectivityLevel level) {
    assert(!settles(range, target));
    typename Prover<G, E>::Answer answer;
    std::atomic<bool> answered = false;
    InProgressMarks* marks = pool_.context().options.threads > 1 ? &marks_.emplace() : nullptr;
    const int hint = hinted_ ? 0 : Entry::no_move;
    const bool finished = pool_.run([&](auto& worker, int) {
      const auto found = worker.prover.test_root(root_, moves_, hint, target, level, marks);
      if (worker.counter.stopped()) return false;
      if (!answered.exchange(true)) answer = found;
      return true;
    });
    if (!finished) return false;
    if (answer.score < target) {
      range.upper = answer.score;
    } else {
      range.lower = answer.score;
      assert(answer.index >= 0 && answer.index < std::ssize(moves_));
      prefer(static_cast<std::size_t>(answer.index));
    }
    return true;
  }

  ThreadPool<G, E>& pool_;
  const G& game_;
  Position root_;
  std::span<Move> moves_;
  bool hinted_;
  std::optional<InProgressMarks> marks_;
};

}  // namespace damier::detail
