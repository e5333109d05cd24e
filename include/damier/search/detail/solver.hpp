// Finds a position's value by asking the prover a series of yes-or-no questions.
#pragma once

#include <algorithm>
#include <atomic>
#include <damier/search/detail/team.hpp>
#include <span>
#include <vector>

namespace damier::detail {

// The next target for a game won at a distance. Scores are ranked from the quickest loss to the
// quickest win, and bisected with a lean towards the quick ones, which are cheap to test.
constexpr Score bisect_distance(Bounds range, int moves_left) {
  const int top = std::min(moves_left, max_proof_plies) + 1;
  const auto rank = [top](Score score) {
    return is_decided(score) ? sign(score) * std::clamp(top - plies_to_end(score), 1, top) : 0;
  };
  const int low = rank(range.lower);
  const int high = rank(range.upper);
  int middle = low + (high - low) / 2;
  if (middle <= 0 && low / 2 < middle) {
    middle = low / 2;
  } else if (middle >= 0 && high / 2 > middle) {
    middle = high / 2;
  }
  const int next = middle + 1;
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

  Solver(Team<G, E>& team, const Position& root, std::span<Move> moves, bool first_is_favourite)
      : team_(team),
        game_(team.context().game),
        root_(root),
        moves_(moves),
        hinted_(first_is_favourite) {}

  // Narrows `range` until it is one value.
  Finding find_value(Risk risk, Score guess, Bounds range = {}) {
    if (risk == no_risk) range.upper = std::min(range.upper, bounds(game_, root_, guess).upper);
    for (int asked = 0; range.lower < range.upper; ++asked) {
      Score target = guess;
      if constexpr (!HasMargin<G>) target = bisect_distance(range, moves_left(game_, root_));
      target = std::clamp(target, range.lower + 1, range.upper);
      if (!narrow(range, target, risk)) return {range, false};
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
    for (const Score target : guess >= 0 ? std::array{1, 0} : std::array{0, 1}) {
      if (!settles(range, target) && !narrow(range, target, no_risk)) return {range, false};
    }
    return {range, true};
  }

  // The line of best play after the front move, as far as a small budget shows it.
  std::vector<Move> best_line(Score value) {
    std::vector<Move> line{moves_.front()};
    const auto extend = [&](auto& worker, int) {
      for (Position position = root_;;) {
        const Position child = game_.apply(position, line.back());
        value = Ply(game_, position, child).for_child(value);
        position = child;
        if (game_.outcome(position)) return true;
        const std::vector<Move> moves = to_vector<G>(forced_moves(game_, position));
        const auto answer =
            worker.prover.test_root(position, moves, Entry::no_move, value, no_risk, nullptr);
        if (worker.meter.stopped() || answer.score < value) return false;
        line.push_back(moves[static_cast<std::size_t>(answer.index)]);
      }
    };
    team_.run_alone(extend, 20'000 + team_.budget().nodes() / 32);
    return line;
  }

 private:
  // Asks whether the value reaches `target`. Returns false if the budget ran out.
  bool narrow(Bounds& range, Score target, Risk risk) {
    typename Prover<G, E>::Answer answer;
    std::atomic<bool> answered = false;
    Claims* claims = team_.context().options.threads > 1 ? &claims_.emplace() : nullptr;
    const int hint = hinted_ ? 0 : Entry::no_move;
    const bool finished = team_.run([&](auto& worker, int) {
      const auto found = worker.prover.test_root(root_, moves_, hint, target, risk, claims);
      if (worker.meter.stopped()) return false;
      if (!answered.exchange(true)) answer = found;
      return true;
    });
    if (!finished) return false;
    if (answer.score < target) {
      range.upper = answer.score;
    } else {
      range.lower = answer.score;
      std::rotate(moves_.begin(), moves_.begin() + answer.index, moves_.begin() + answer.index + 1);
      hinted_ = true;
    }
    return true;
  }

  Team<G, E>& team_;
  const G& game_;
  Position root_;
  std::span<Move> moves_;
  bool hinted_;
  std::optional<Claims> claims_;
};

}  // namespace damier::detail
