// Iterative deepening in a game with chance or seats. The threads divide the root's moves.
#pragma once

#include <atomic>
#include <damier/search/detail/payoffs/max_n.hpp>
#include <damier/search/detail/payoffs/results.hpp>
#include <damier/search/detail/payoffs/star.hpp>
#include <damier/search/detail/threads.hpp>
#include <functional>
#include <mutex>

namespace damier::detail {

// The first two are those of `Textbook`: no pruning, and Star1 alone.
enum class PayoffMethod : std::uint8_t { reference, plain, engine };

template <class G, class E>
class PayoffDeepening {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Values = SeatValues<G>;
  using Lines = std::vector<Result<Move>>;

  // There is a cache for each thread, or none at all.
  PayoffDeepening(const G& game, const PayoffGuess<G, E>& guess, PayoffMethod method,
                  const Options& options, std::span<ValueCache<Values>> caches,
                  const Limits& limits, const Probe& probe = {})
      : game_(game), method_(method), seed_(options.seed), budget_(limits) {
    for (std::size_t index = 0; index < static_cast<std::size_t>(options.threads); ++index) {
      searchers_.push_back(
          {game, guess, caches.empty() ? nullptr : &caches[index], NodeCounter(budget_), probe});
    }
  }

  // The best `count` of `moves`, or of all if none is given. Before a roll, the one line has no
  // move.
  Lines search(const Position& root, int count, std::vector<Move> moves, int first_depth,
               const std::function<void(const Lines&)>& report) {
    if (const auto payoffs = final_values(game_, root))
      return {payoff_result(game_, root, *payoffs, true)};
    root_ = root;
    seat_ = seat_to_move(game_, root);
    rolls_ = detail::is_chance(game_, root);
    if (moves.empty() || rolls_) moves = to_vector<G>(some_moves(game_, root));
    for (const Move& move : moves) {
      const double share = rolls_ ? detail::probability(game_, root, move, moves.size()) : 1;
      if (share > 0) branches_.push_back({move, share, {}});
    }
    if (seed_) Random(*seed_).shuffle(branches_);
    count_ = std::min(static_cast<std::size_t>(count), branches_.size());

    Lines lines;
    for (int depth = first_depth; depth <= budget_.depth(); ++depth) {
      if (depth > first_depth && depth < budget_.depth() && is_as_dear_as_next(depth)) continue;
      if (!search_branches(depth)) break;
      lines = lines_at(depth);
      if (report) report(lines);
      if (lines.front().exact || budget_.soft_time_passed()) break;
    }
    if (lines.empty()) {
      const Values guess = searchers_[0].guess(root);
      for (Branch& branch : branches_) branch = {branch.move, branch.share, guess};
      return lines_at(0);
    }
    for (Result<Move>& line : lines) {
      line.nodes = budget_.nodes();
      line.time = budget_.elapsed();
    }
    return lines;
  }

 private:
  struct Branch {
    Move move;
    double share;
    Values values;
    bool proved = false;
    bool refuted = false;  // Its values only show that it is no better than another.
  };

  static constexpr std::uint64_t nodes_before_threads = 4096;

  // Judging by one random line: whether the guesses at this depth would search the next one anyway.
  bool is_as_dear_as_next(int depth) const {
    if (method_ != PayoffMethod::engine || !hooks_of(game_).chance ||
        !searchers_[0].guess.is_learnt())
      return false;
    Random random;
    Position position = root_;
    for (int ply = 0; ply < depth && !game_.outcome(position); ++ply)
      position = game_.apply(position, random_move(game_, position, random));
    return !game_.outcome(position) && searchers_[0].guess.sees_further(position);
  }

  // Returns false if a limit came first.
  bool search_branches(int depth) {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> stopped = false;
    std::mutex mutex;
    double best = PayoffBounds{}.lower;
    const auto work = [&](int index) {
      PayoffSearcher<G, E>& searcher = searchers_[static_cast<std::size_t>(index)];
      searcher.counter.begin();
      if (index == 0) searcher.counter.tick();  // The root.
      for (std::size_t place = next++; place < branches_.size(); place = next++) {
        std::unique_lock lock(mutex);
        const double to_beat = count_ == 1 && !rolls_ ? best : PayoffBounds{}.lower;
        lock.unlock();
        search_branch(searcher, branches_[place], depth - 1, to_beat);
        lock.lock();
        if (!branches_[place].refuted) best = std::max(best, branches_[place].values[seat_]);
      }
      searcher.counter.flush();
      if (searcher.counter.stopped()) stopped = true;
    };
    const std::size_t threads =
        budget_.nodes() < nodes_before_threads ? 1 : std::min(searchers_.size(), branches_.size());
    run_in_parallel(static_cast<int>(threads), work, [&] { budget_.dismiss(true); });
    if (stopped) return false;
    // The sort is stable, so of two ways to a goal the one that was found first, the shorter,
    // stays.
    sort_by_value(branches_, [&](const Branch& branch) {
      return branch.refuted ? std::numeric_limits<double>::lowest() : branch.values[seat_];
    });
    return true;
  }

  void search_branch(PayoffSearcher<G, E>& searcher, Branch& branch, int depth,
                     [[maybe_unused]] double to_beat) {
    const Position child = game_.apply(root_, branch.move);
    const std::uint64_t guesses = searcher.guesses;
    if (!is_zero_sum(game_) || method_ == PayoffMethod::reference) {
      branch.values = MaxN(searcher, method_ != PayoffMethod::reference).search(child, depth);
    } else if constexpr (!HasSeats<G>) {
      Star star(searcher, method_ == PayoffMethod::plain);
      const double value =
          star.search(child, seat_, depth, {std::max(to_beat, -star.most()), 2 * star.most()});
      branch.values = for_both_sides(game_, root_, value);
      branch.refuted = value <= to_beat;
    }
    branch.proved = searcher.guesses == guesses;
  }

  Lines lines_at(int depth) const {
    bool exact = std::ranges::all_of(branches_, &Branch::proved);
    Lines lines;
    if (rolls_) {
      Values mean{};
      for (const Branch& roll : branches_) {
        for (std::size_t seat = 0; seat < mean.size(); ++seat)
          mean[seat] += roll.share * roll.values[seat];
      }
      lines.push_back(payoff_result(game_, root_, mean, exact));
    } else {
      exact = exact || is_perfect(branches_[count_ - 1]);
      for (const Branch& branch : std::span(branches_).first(count_)) {
        lines.push_back(
            payoff_result(game_, root_, branch.values, exact && branch.proved, line_of(branch)));
      }
    }
    for (Result<Move>& line : lines) {
      line.depth = depth;
      line.nodes = budget_.nodes();
      line.time = budget_.elapsed();
    }
    return lines;
  }

  bool is_perfect(const Branch& branch) const {
    const double win = has_margin(game_) ? max_margin(game_) : 1;
    const double most = is_zero_sum(game_) ? win : detail::payoff_bounds(game_, root_).upper;
    return branch.proved && !beats(most, branch.values[seat_]);
  }

  // As far as the tables tell it, up to the first roll.
  std::vector<Move> line_of(const Branch& branch) const {
    std::vector<Move> line{branch.move};
    Position position = game_.apply(root_, branch.move);
    for (int depth = max_depth + 1;
         !game_.outcome(position) && !detail::is_chance(game_, position);) {
      const auto* entry = deepest_entry(position);
      const std::vector<Move> moves = to_vector<G>(game_.legal_moves(position));
      if (entry == nullptr || entry->depth >= depth || entry->best >= moves.size()) break;
      depth = entry->depth;
      line.push_back(moves[entry->best]);
      position = game_.apply(position, line.back());
    }
    return line;
  }

  const typename ValueCache<Values>::Entry* deepest_entry(const Position& position) const {
    const typename ValueCache<Values>::Entry* deepest = nullptr;
    for (const PayoffSearcher<G, E>& searcher : searchers_) {
      const auto* entry = searcher.find(searcher.key_of(position, max_depth), max_depth);
      if (entry != nullptr && (deepest == nullptr || entry->depth > deepest->depth))
        deepest = entry;
    }
    return deepest;
  }

  const G& game_;
  PayoffMethod method_;
  std::optional<std::uint64_t> seed_;
  Budget budget_;
  std::vector<PayoffSearcher<G, E>> searchers_;
  Position root_{};
  std::size_t seat_ = 0;
  bool rolls_ = false;
  std::size_t count_ = 1;
  std::vector<Branch> branches_;
};

}  // namespace damier::detail
