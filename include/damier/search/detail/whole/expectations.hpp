// The expected payoffs of a part: it stores the moves as a graph, and solves that group by group.
#pragma once

#include <damier/search/detail/whole/groups.hpp>
#include <damier/search/detail/whole/part.hpp>
#include <damier/search/detail/whole/value_iteration.hpp>
#include <deque>
#include <mutex>

namespace damier::detail {

// By the numbers of the part. There are either scores, or payoffs and steps.
struct PartValues {
  std::vector<std::int16_t> scores{};
  std::vector<double> payoffs{};
  std::vector<std::uint32_t> steps{};
};

struct Unsettled : std::runtime_error {
  Unsettled()
      : std::runtime_error(
            "the values do not settle: in some cycle of positions, the best moves keep changing "
            "each other") {}
};

class Expectations {
 public:
  Expectations(Part& part, Workshop& workshop)
      : part_(part),
        workshop_(workshop),
        width_(part.traits.width),
        words_(workshop.prepare_memory) {}

  PartValues solve() {
    make_graph();
    const std::vector<bool> ends_group = renumber();
    bool has_cycles = false;
    std::size_t first = 0;
    std::size_t last = 0;
    const std::function<void(double)> progress = [&](double done) {
      const double solved = static_cast<double>(first) + done * static_cast<double>(last - first);
      workshop_.report(0.15 + 0.85 * solved / static_cast<double>(ends_group.size()));
    };
    for (workshop_.begin_stage(0, 0); first < ends_group.size(); first = last) {
      while (!ends_group[last++]) continue;
      ValueIteration group(graph_, first, last, workshop_, progress);
      has_cycles = has_cycles || group.is_cycle();
      if (!group.solve()) throw Unsettled();
      workshop_.spend(0);
      if (first >> 16 != last >> 16) progress(1);
    }
    return results(part_.traits.margins && !has_cycles);
  }

 private:
  // Values that are known: of each position that is over or has only moves that leave the part, and
  // at the end of every other such move.
  struct Known {
    std::deque<double> values;
    std::deque<std::uint32_t> steps;
    std::deque<std::uint32_t> numbers;  // In the part, or `KeyIndex::none`.
  };

  // A chunk's share of the graph. Its own `values` are the known ones.
  struct Piece : ValueGraph {
    std::vector<std::uint32_t> numbers;
    std::vector<std::uint32_t> words;
    std::vector<std::size_t> exits;                             // The words that lead to those.
    std::vector<std::pair<std::uint32_t, std::size_t>> starts;  // Of each position's words.
    std::array<std::uint32_t, 64> last_alike{};                 // The last run of so many branches.

    void add_known(std::uint32_t number, const double* first, std::uint32_t to_end) {
      numbers.push_back(number);
      values.insert(values.end(), first, first + width);
      steps.push_back(to_end);
    }
  };

  static constexpr std::size_t chunk = 4096;

  // The lower tiers make way for the values and the order of the groups.
  void require_room() const {
    const std::uint64_t positions = part_.size + known_.steps.size();
    if (positions > ValueGraph::most_positions) throw TooManyPositions(part_.size);
    const std::uint64_t graph = std::uint64_t{8} * part_.size + words_.bytes() +
                                graph_.branches.size() * sizeof(Branch) +
                                known_.steps.size() * (8 + 8 * width_);
    const std::uint64_t lower = part_.lower ? part_.lower->bytes_held() : 0;
    workshop_.require_room(
        part_.keys.bytes() + graph + std::max(lower, positions * (12 + 8 * width_)), part_.size);
  }

  void make_graph() {
    require_room();
    graph_.width = width_;
    graph_.nodes = workshop_.array<const std::uint32_t*>(part_.size, nullptr);
    std::vector<std::size_t> done(part_.size / AnyPositions::block + 1);
    std::mutex mutex;
    workshop_.begin_stage(0, 0.1);
    workshop_.in_chunks(part_.size, chunk, [&](std::size_t first, std::size_t last) {
      Piece piece;
      piece.width = width_;
      Expansion expansion;
      in_batches(
          first, last, [](std::size_t) { return true; },
          [&](std::span<const std::uint32_t> numbers) {
            part_.expand(numbers, expansion);
            for (std::size_t at = 0; at < numbers.size(); ++at)
              add_node(numbers[at], expansion, expansion.nodes[at], piece);
          });
      const std::scoped_lock lock(mutex);
      join(piece);
      const std::size_t block = first / AnyPositions::block;
      done[block] += last - first;
      if (done[block] == AnyPositions::block) part_.positions->free_block(block);
    });
    part_.free_all_but_keys();
  }

  void add_node(std::uint32_t number, const Expansion& expansion, const Expansion::Node& node,
                Piece& piece) {
    if (node.arrows == 0) {
      piece.add_known(number, &expansion.payoffs[node.first_branch], 0);
      return;
    }
    const std::size_t start = piece.words.size();
    const std::size_t exits_before = piece.exits.size();
    piece.words.push_back(add_branches(
        std::span(expansion.branches).subspan(node.first_branch, node.branches), piece));
    for (std::size_t at = node.first_arrow; at < node.first_arrow + node.arrows; ++at) {
      const Arrow& arrow = expansion.arrows[at];
      std::size_t child = expansion.numbers[at];
      if (child == KeyIndex::none) {
        const KnownPayoffs known = part_.lower_payoffs(arrow);
        child = piece.steps.size();
        piece.exits.push_back(piece.words.size());
        piece.add_known(KeyIndex::none, known.values.data(), known.steps);
      }
      piece.words.push_back(
          ValueGraph::edge_to(child, (arrow.flips ? ValueGraph::flips : 0) |
                                         (arrow.ends_branch ? ValueGraph::ends_branch : 0)));
    }
    piece.words.back() |= ValueGraph::ends_node;
    if (piece.exits.size() - exits_before < node.arrows) {
      piece.starts.emplace_back(number, start);
      return;
    }
    // All its moves leave the part, so they need not be kept.
    std::array<double, max_seats> values{};
    piece.weigh(&piece.words[start], values.data());
    const std::uint32_t steps = std::min(piece.steps_of(&piece.words[start]), ValueGraph::endless);
    piece.words.resize(start);
    piece.exits.resize(exits_before);
    piece.numbers.resize(piece.numbers.size() - node.arrows);
    piece.values.resize(piece.numbers.size() * width_);
    piece.steps.resize(piece.numbers.size());
    piece.add_known(number, values.data(), steps);
  }

  // Most positions roll the same dice, and share one run.
  static std::uint32_t add_branches(std::span<const Branch> branches, Piece& piece) {
    std::uint32_t& first =
        piece.last_alike[(branches.size() + std::size_t{8} * branches[0].seat) % 64];
    if (first + branches.size() > piece.branches.size() ||
        !std::equal(branches.begin(), branches.end(), &piece.branches[first])) {
      first = static_cast<std::uint32_t>(piece.branches.size());
      piece.branches.insert(piece.branches.end(), branches.begin(), branches.end());
    }
    return first;
  }

  // For now, the known values are numbered after the part's positions.
  void join(Piece& piece) {
    if (graph_.branches.size() > INT32_MAX) throw TooManyPositions(part_.size);
    for (const std::size_t at : piece.exits)
      piece.words[at] += ValueGraph::edge_to(part_.size + known_.steps.size(), 0);
    if (!piece.starts.empty()) {
      std::uint32_t* const words = words_.copy(piece.words.data(), piece.words.size());
      for (const auto& [number, start] : piece.starts) {
        words[start] += static_cast<std::uint32_t>(graph_.branches.size());
        graph_.nodes[number] = words + start;
      }
      runs_.emplace_back(words, piece.words.size());
      graph_.branches.insert(graph_.branches.end(), piece.branches.begin(), piece.branches.end());
    }
    known_.values.insert(known_.values.end(), piece.values.begin(), piece.values.end());
    known_.steps.insert(known_.steps.end(), piece.steps.begin(), piece.steps.end());
    known_.numbers.insert(known_.numbers.end(), piece.numbers.begin(), piece.numbers.end());
    require_room();
  }

  // Puts the open positions in the order of their groups, and the known values after them. Returns
  // where each group ends.
  std::vector<bool> renumber() {
    Groups groups(graph_, !part_.traits.indexed, workshop_);
    const std::size_t open = groups.order.size();
    new_number_ = workshop_.array<std::uint32_t>(part_.size, 0);
    auto nodes = workshop_.array<const std::uint32_t*>(open, nullptr);
    for (std::uint32_t at = 0; const std::uint32_t number : std::exchange(groups.order, {})) {
      nodes[at] = graph_.nodes[number];
      new_number_[number] = at++;
    }
    graph_.nodes = std::move(nodes);
    for (auto at = static_cast<std::uint32_t>(open);
         const std::uint32_t number : std::exchange(known_.numbers, {})) {
      if (number != KeyIndex::none) new_number_[number] = at;
      ++at;
    }
    graph_.values = after_zeros(open * width_, std::exchange(known_.values, {}));
    graph_.steps = after_zeros(open, std::exchange(known_.steps, {}));
    workshop_.begin_stage(0.13, 0.15);
    workshop_.in_chunks(runs_.size(), 1, [&](std::size_t run, std::size_t) {
      bool is_edge = false;
      for (std::uint32_t& word : runs_[run]) {
        const std::uint32_t child = ValueGraph::target(word);
        if (is_edge)
          word = ValueGraph::edge_to(
              child < part_.size ? new_number_[child] : child - part_.size + open, word % 8);
        is_edge = !is_edge || (word & ValueGraph::ends_node) == 0;
      }
    });
    return std::move(groups.ends_group);
  }

  template <class T>
  std::vector<T> after_zeros(std::size_t zeros, const std::deque<T>& rest) const {
    std::vector<T> list = workshop_.array<T>(zeros + rest.size(), 0);
    std::ranges::copy(rest, list.data() + zeros);
    return list;
  }

  PartValues results(bool as_scores) {
    words_ = Slabs<std::uint32_t>(nullptr);
    PartValues values;
    for (const std::uint32_t number : new_number_) {
      const double* const own = &graph_.values[number * width_];
      if (as_scores) {
        values.scores.push_back(static_cast<std::int16_t>(*own));
      } else {
        values.payoffs.insert(values.payoffs.end(), own, own + width_);
        values.steps.push_back(graph_.steps[number]);
      }
    }
    return values;
  }

  Part& part_;
  Workshop& workshop_;
  std::size_t width_;
  ValueGraph graph_;
  Slabs<std::uint32_t> words_;
  std::vector<std::span<std::uint32_t>> runs_;  // Each piece's words.
  Known known_;
  std::vector<std::uint32_t> new_number_;
};

}  // namespace damier::detail
