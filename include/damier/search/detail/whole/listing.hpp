// Lists all that some positions lead to, breadth first. The order does not depend on the threads.
#pragma once

#include <damier/search/detail/whole/part.hpp>

namespace damier::detail {

// Positions of lower tiers are listed too, but their moves are not followed.
class Listing {
 public:
  Listing(Part& part, Workshop& workshop, std::size_t most_positions = Part::most_positions)
      : part_(part), workshop_(workshop), most_(most_positions) {
    part_.keys = KeyIndex(part.traits.wide_keys, workshop.prepare_memory);
  }

  // Of each position in the part's list.
  const std::vector<Place>& places() const { return places_; }

  // The first positions of `source`, each with its arrow.
  void add(const AnyPositions& source, const std::vector<Arrow>& arrows) {
    for (std::size_t at = 0; at < arrows.size(); ++at) {
      if (at + 16 < arrows.size()) part_.keys.prefetch_slot(arrows[at + 16].key);
      if (at + 8 < arrows.size()) part_.keys.prefetch_key(arrows[at + 8].key);
      add(source, at, arrows[at]);
    }
  }

  // The threads find the children that are not listed yet, and then one thread adds them.
  void complete() {
    const std::size_t round = 16 * chunk * static_cast<std::size_t>(workshop_.threads);
    std::vector<Finds> finds(round / chunk);
    workshop_.begin_stage(0, 0);
    for (std::size_t next = 0; next < part_.size;) {
      const std::size_t count = std::min(round, part_.size - next);
      workshop_.in_chunks(count, chunk, [&](std::size_t first, std::size_t last) {
        find_new(next + first, next + last, finds[first / chunk]);
      });
      for (const Finds& found : std::span(finds).first((count + chunk - 1) / chunk))
        add(*found.positions, found.arrows);
      next += count;
      workshop_.report(static_cast<double>(part_.size));
    }
  }

 private:
  struct alignas(128) Finds {
    std::unique_ptr<AnyPositions> positions;
    std::vector<Arrow> arrows;
  };

  static constexpr std::size_t chunk = 256;

  void find_new(std::size_t first, std::size_t last, Finds& finds) const {
    if (!finds.positions) finds.positions = part_.positions->another(0);
    finds.positions->clear();
    finds.arrows.clear();
    const auto children = part_.positions->another(0);
    Expansion expansion;
    const auto is_own = [&](std::size_t number) {
      return places_.empty() || places_[number] == part_.place;
    };
    in_batches(first, last, is_own, [&](std::span<const std::uint32_t> numbers) {
      children->clear();
      expansion.reset(part_.keys);
      part_.positions->expand(numbers, expansion, children.get());
      const std::vector<Arrow>& arrows = expansion.arrows;
      for (const Arrow& arrow : arrows) part_.keys.prefetch_key(arrow.key);
      for (std::size_t at = 0; at < arrows.size(); ++at) {
        const Arrow& arrow = arrows[at];
        if (arrow.place != part_.place && !part_.is_lower(arrow.place))
          fail_to_find(part_.place, arrow.place, false);
        if (part_.keys.find(arrow.key) != KeyIndex::none) continue;
        finds.positions->add_from(*children, at);
        finds.arrows.push_back(arrow);
      }
    });
  }

  void add(const AnyPositions& source, std::size_t number, const Arrow& arrow) {
    if (!part_.keys.add(arrow.key)) return;
    part_.positions->add_from(source, number);
    if (part_.place != 0) places_.push_back(arrow.place);
    if (++part_.size > most_) throw TooManyPositions(part_.size, most_);
    // The keys take half as much again while they move to more room.
    if (part_.size % 1024 == 0)
      workshop_.require_room(part_.bytes() + part_.keys.bytes() / 2, part_.size);
  }

  Part& part_;
  Workshop& workshop_;
  std::size_t most_;
  std::vector<Place> places_;  // Empty at the lowest place, which no move leaves.
};

}  // namespace damier::detail
