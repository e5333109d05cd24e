// The wins and losses of a part, each with its distance, from the moves forward alone.
#pragma once

#include <damier/search/detail/whole/part.hpp>
#include <damier/search/detail/whole/work_back.hpp>
#include <numeric>

namespace damier::detail {

// To work back it needs each position's parents, which a wide game has too many of to store. So it
// sweeps the undecided positions, one ply further each time, until the moves among them fit.
class Distances {
 public:
  Distances(Part& part, Workshop& workshop) : part_(part), workshop_(workshop) {}

  std::vector<std::int16_t> solve() {
    workshop_.require_room(part_.bytes() + std::uint64_t{2} * part_.size, part_.size);
    values_ = workshop_.array<std::int16_t>(part_.size, 1);
    workshop_.begin_stage(0, 0.05);
    workshop_.in_chunks(part_.size, chunk, [&](std::size_t first, std::size_t last) {
      for (std::size_t number = first; number < last; ++number) {
        if (const auto outcome = part_.positions->outcome_at(number))
          values_[number] = static_cast<std::int16_t>(sign(*outcome) * win);
      }
    });
    workshop_.begin_stage(0.05, 0.5);
    for (int plies = 1; !sweep(plies); ++plies) {
      if (!changed_) {
        draw_the_undecided(values_);
        return std::move(values_);
      }
      const double done = workshop_.stage_end;
      workshop_.begin_stage(done, done + (1 - done) / 8);
    }
    work_back();
    return std::move(values_);
  }

 private:
  // Of a chunk's undecided positions, in their order.
  struct Kept {
    std::vector<std::uint32_t> edges;  // A child's number, above these two bits.
    std::vector<std::pair<std::uint32_t, Score>> known_moves;  // The best of each, unless a draw.
  };

  static constexpr std::uint32_t is_last = 1;
  static constexpr std::uint32_t flips = 2;
  static constexpr std::size_t chunk = 4096;

  // It keeps to a modest share of the memory, until many sweeps have shown that this costs time.
  std::uint64_t most_edges(int plies) const {
    const std::uint64_t used = part_.bytes() + std::uint64_t{10} * part_.size;
    const std::uint64_t room = (workshop_.bytes - std::min(used, workshop_.bytes)) / 8;
    const std::uint64_t modest = std::max<std::uint64_t>(
        30'000'000, std::uint64_t{part_.traits.indexed ? 10U : 5U} * part_.size);
    return std::min({room, plies < 32 ? modest : room, std::uint64_t{UINT32_MAX}});
  }

  // Every position that is nearer an end than `plies` is decided before it. Returns whether the
  // moves of all that stay undecided were kept.
  bool sweep(int plies) {
    const std::uint64_t most = most_edges(plies);
    std::atomic<std::uint64_t> edges = 0;
    kept_.assign((part_.size + chunk - 1) / chunk, {});
    changed_ = false;
    workshop_.in_chunks(part_.size, chunk, [&](std::size_t first, std::size_t last) {
      Kept kept;
      Expansion expansion;
      const auto is_open = [&](std::size_t number) { return is_undecided(value_of(number)); };
      in_batches(first, last, is_open, [&](std::span<const std::uint32_t> numbers) {
        part_.expand(numbers, expansion);
        for (const std::uint32_t child : expansion.numbers)
          prefetch(&values_[child == KeyIndex::none ? 0 : child]);
        for (std::size_t at = 0; at < numbers.size(); ++at)
          judge(numbers[at], expansion, expansion.nodes[at], plies, kept);
      });
      edges += kept.edges.size();
      if (edges <= most) kept_[first / chunk] = kept;
    });
    return edges <= most;
  }

  // Whatever another thread decides meanwhile is final, so it does not matter who sees it first.
  void judge(std::uint32_t number, const Expansion& expansion, const Expansion::Node& node,
             int plies, Kept& kept) {
    const std::size_t edges_before = kept.edges.size();
    Score best = -infinite_score;
    for (std::size_t at = node.first_arrow; at < node.first_arrow + node.arrows; ++at) {
      const Arrow& arrow = expansion.arrows[at];
      const std::uint32_t child = expansion.numbers[at];
      const Score value =
          child == KeyIndex::none ? part_.lower_score(arrow.place, arrow.key) : value_of(child);
      if (is_undecided(value)) {
        kept.edges.push_back(child << 2 | (arrow.flips ? flips : 0));
      } else {
        best = std::max(best, one_ply_earlier(value, arrow.flips));
      }
    }
    const std::size_t open = kept.edges.size() - edges_before;
    const bool is_final = open == 0 || (is_win(best) && plies_to_end(best) <= plies + 1);
    if ((is_final || is_win(best)) && !changed_.load(std::memory_order_relaxed)) changed_ = true;
    if (is_final) {
      kept.edges.resize(edges_before);
      set_value(number, static_cast<std::int16_t>(best));
      return;
    }
    kept.edges.back() |= is_last;
    if (best != -infinite_score && best != draw) kept.known_moves.emplace_back(number, best);
    set_value(number, as_undecided(open + (best != -infinite_score ? 1 : 0)));
  }

  void work_back() {
    part_.free_all_but_keys();
    WorkBack work(values_);
    // A counting sort by child. Each count becomes the end of that child's parents, and then, as
    // they are filled in from the back, their beginning.
    auto first_parent = workshop_.array<std::uint32_t>(part_.size + 1, 0);
    for (const Kept& kept : kept_) {
      for (const std::uint32_t edge : kept.edges) ++first_parent[edge >> 2];
      for (const auto& [number, score] : kept.known_moves) work.add_move(number, score);
    }
    std::partial_sum(first_parent.begin(), first_parent.end(), first_parent.begin());
    auto parents = workshop_.array<std::uint32_t>(first_parent.back(), 0);
    for (std::uint32_t parent = 0; Kept & kept : kept_) {
      for (const std::uint32_t edge : std::exchange(kept, {}).edges) {
        while (!is_undecided(values_[parent])) ++parent;
        parents[--first_parent[edge >> 2]] = parent << 2 | (edge & flips);
        parent += edge & is_last;
      }
      workshop_.spend(1);
    }
    for (std::size_t number = 0; number < part_.size; ++number) {
      if (is_decided(values_[number]) && first_parent[number] < first_parent[number + 1])
        work.add_decided(number);
    }
    work.run(
        [&](std::size_t child, auto tell) {
          for (std::size_t at = first_parent[child]; at < first_parent[child + 1]; ++at)
            tell(parents[at] >> 2, (parents[at] & flips) != 0);
        },
        workshop_);
  }

  Score value_of(std::size_t number) {
    return AtomicRef<std::int16_t>(values_[number]).load(std::memory_order_relaxed);
  }
  void set_value(std::size_t number, std::int16_t value) {
    AtomicRef<std::int16_t>(values_[number]).store(value, std::memory_order_relaxed);
  }

  Part& part_;
  Workshop& workshop_;
  std::vector<std::int16_t> values_;
  std::vector<Kept> kept_;
  std::atomic<bool> changed_ = false;  // Or a longer win is waiting for its turn.
};

}  // namespace damier::detail
