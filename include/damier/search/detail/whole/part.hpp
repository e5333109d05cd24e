// The seam of the solvers of whole games: positions that are solved together, of any game.
#pragma once

#include <damier/search/detail/whole/key_index.hpp>
#include <damier/search/detail/whole/stored_values.hpp>
#include <damier/search/detail/whole/value_graph.hpp>
#include <span>
#include <string_view>

namespace damier::detail {

// Where a move leads.
struct Arrow {
  Key128 key;
  Place place;
  bool flips;  // Between two players: the other side moves next.
  bool ends_branch;
};

// The moves of a batch of positions.
struct Expansion {
  struct Node {
    std::uint32_t first_arrow;
    std::uint32_t arrows;        // None, if the game is over.
    std::uint32_t first_branch;  // Or of its payoffs, if it is over.
    std::uint32_t branches;
  };

  std::vector<Node> nodes;
  std::vector<Arrow> arrows;
  std::vector<Branch> branches;
  std::vector<double> payoffs;
  std::vector<std::uint32_t> numbers;  // Of each arrow in the part, or `KeyIndex::none`.
  const KeyIndex* keys = nullptr;      // Their slots are fetched while the next moves are made.

  void reset(const KeyIndex& index) {
    nodes.clear();
    arrows.clear();
    branches.clear();
    payoffs.clear();
    numbers.clear();
    keys = &index;
  }
};

struct Part;

// A list of a game's positions, or a run of those that its index hooks number. `PositionsOf` fills
// it in, and is all that a table compiles for a game.
class AnyPositions {
 public:
  // What never changes.
  struct Traits {
    bool indexed;
    bool wide_keys;
    bool wins;     // Its values are wins and losses at a distance,
    bool margins;  // or whole numbers; or else expected payoffs.
    bool banks;
    bool plain;         // A position is its bytes.
    std::size_t width;  // As in `ValueGraph`.
    std::size_t position_bytes;
  };

  // Positions are freed in blocks of so many.
  static constexpr std::size_t block = 1 << 16;

  virtual ~AnyPositions() = default;

  virtual Traits traits() const = 0;
  // An empty list; or with the index hooks, the run from that index on.
  virtual std::unique_ptr<AnyPositions> another(std::uint64_t first_index) const = 0;
  virtual std::uint64_t index_count() const = 0;
  virtual Arrow arrow_to(std::size_t number) const = 0;
  // Of a game of two players.
  virtual std::optional<Score> outcome_at(std::size_t number) const = 0;
  // Adds to `into`, and to any `children` the position at the end of each arrow.
  virtual void expand(std::span<const std::uint32_t> numbers, Expansion& into,
                      AnyPositions* children) const = 0;

  virtual void add_from(const AnyPositions& other, std::size_t number) = 0;
  virtual void add_bytes(const char* bytes) = 0;
  virtual const void* bytes_of(std::size_t number) const = 0;
  virtual void clear() = 0;
  virtual void free_block(std::size_t which) = 0;

  // The two ways that need no stored moves. Each returns false if it does not suit the game.
  virtual bool solve_by_predecessors(const Part&, std::vector<std::int16_t>&, Workshop&) const = 0;
  virtual bool solve_depth_first(const Part&, std::vector<std::int16_t>&, Workshop&) const = 0;
};

[[noreturn]] DAMIER_DETAIL_COLD inline void fail_to_find(Place from, Place to, bool indexed) {
  if (tier_in(to) > tier_in(from))
    throw std::logic_error("a move raises `tier`: `check` shows where");
  if (to != from && tier_in(to) == tier_in(from))
    throw std::logic_error("a move changes `part` within a tier: `check` shows where");
  throw std::logic_error(
      indexed ? "`index_of` gives a number outside a position's tier or part: `check` shows where"
              : "positions with one key play differently: `check` shows where");
}

struct Part {
  static constexpr std::size_t most_positions = std::size_t{1} << 30;
  static constexpr std::size_t batch = 32;  // Whose arrows stay in the cache.

  std::unique_ptr<AnyPositions> positions;
  AnyPositions::Traits traits = positions->traits();
  KeyIndex keys{traits.wide_keys, nullptr};
  Place place = 0;
  std::uint64_t first_index = 0;
  std::size_t size = 0;
  std::unique_ptr<const StoredValues> lower{};  // The tiers below it.

  std::uint64_t bytes() const {
    return traits.indexed ? 0 : keys.bytes() + std::uint64_t{size} * traits.position_bytes;
  }

  // Once the moves are stored, it needs only its keys.
  void free_all_but_keys() {
    positions->clear();
    keys.keep_only_keys();
    lower.reset();
  }

  // For an arrow that stays in the part, once that is listed.
  DAMIER_DETAIL_INLINE std::uint32_t number_of(const Key128& key) const {
    if (!traits.indexed) return keys.find_listed(key);
    return key[0] - first_index < size ? static_cast<std::uint32_t>(key[0] - first_index)
                                       : KeyIndex::none;
  }

  // Makes the moves of a batch, and looks for each child in the part.
  void expand(std::span<const std::uint32_t> numbers, Expansion& into) const {
    into.reset(keys);
    positions->expand(numbers, into, nullptr);
    for (const Arrow& arrow : into.arrows)
      into.numbers.push_back(arrow.place == place ? number_of(arrow.key) : KeyIndex::none);
  }

  // For an arrow that does not.
  DAMIER_DETAIL_INLINE Score lower_score(Place to, const Key128& key) const {
    const auto known = is_lower(to) ? lower->score(to, key) : std::nullopt;
    if (!known) fail_to_find(place, to, traits.indexed);
    return known->score;
  }

  KnownPayoffs lower_payoffs(const Arrow& arrow) const {
    const auto known =
        is_lower(arrow.place) ? lower->payoffs(arrow.place, arrow.key) : std::nullopt;
    if (!known) fail_to_find(place, arrow.place, traits.indexed);
    return *known;
  }

  bool is_lower(Place to) const { return tier_in(to) < tier_in(place); }
};

// Calls `task` with the numbers in a range that are `wanted`, a batch at a time.
template <class Wanted, class Task>
void in_batches(std::size_t first, std::size_t last, Wanted wanted, Task task) {
  std::array<std::uint32_t, Part::batch> numbers{};
  while (first < last) {
    std::size_t count = 0;
    for (; first < last && count < numbers.size(); ++first) {
      if (wanted(first)) numbers[count++] = static_cast<std::uint32_t>(first);
    }
    task(std::span<const std::uint32_t>(numbers.data(), count));
  }
}

}  // namespace damier::detail
