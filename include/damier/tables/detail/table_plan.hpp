// What is decided about a table before any position is solved.
#pragma once

#include <damier/search/detail/whole/positions_of.hpp>
#include <damier/tables/detail/game_positions.hpp>
#include <damier/tables/detail/opened_table.hpp>
#include <damier/tables/options.hpp>
#include <deque>

namespace damier::detail {

// Whether the choices that follow a roll are best left out. That pays in a large game where few
// rolls lead to the same choice, as in a race: most of its positions are then never stored.
inline bool should_skip_rolled(const AnyGame& game, const AnyPosition& root) {
  constexpr std::size_t sample = 150'000;
  KeyIndex seen(true, nullptr);
  std::deque<AnyPosition> open{root};
  double rolls = 0;
  double choices = 0;
  for (; !open.empty() && seen.size() < sample; open.pop_front()) {
    const AnyPosition& position = open.front();
    if (game.outcome(position)) continue;
    for (const AnyMove& move : game.legal_moves(position)) {
      if (!is_possible(game, position, move)) continue;
      const AnyPosition child = game.apply(position, move);
      const bool is_new = seen.add(spread(seated_key(game, child)));
      if (is_new) open.push_back(child);
      if (!game.is_chance(position) || game.is_chance(child)) continue;
      ++rolls;
      choices += is_new ? 1 : 0;
    }
  }
  return !open.empty() && rolls < 3 * choices;
}

// A `canonical_key` may stop folding late in the game, to save time. A position could then be in
// the table as its mirror image, while its children were not. So this plays games side by side with
// their images. With several seats, an image's order of moves would break the ties differently.
inline bool should_fold(const AnyGame& game, const AnyPosition& root) {
  if (!game.hooks().canonical_key || (game.hooks().seats && game.seats() > 1)) return false;
  const auto children_of = [&](const AnyPosition& position) {
    std::vector<AnyPosition> children;
    for (const AnyMove& move : some_moves(game, position)) {
      if (is_possible(game, position, move)) children.push_back(game.apply(position, move));
    }
    if (children.empty()) fail_without_moves();
    return children;
  };
  Random random;
  for (std::size_t round = 0, work = 0; round < 2000 && work < 100'000; ++round) {
    AnyPosition position = round % 2 == 0 ? game.start() : root;
    AnyPosition image = position;
    for (int ply = 0; ply < 1000 && !game.outcome(position); ++ply) {
      position = random.pick(children_of(position));
      std::vector<AnyPosition> images = children_of(image);
      work += images.size();
      std::erase_if(images, [&, key = game.canonical_key(position)](const AnyPosition& other) {
        return game.canonical_key(other) != key;
      });
      if (images.empty()) return false;
      image = random.pick(images);
    }
  }
  return true;
}

struct TablePlan {
  Layout layout;
  std::unique_ptr<AnyPositions> root;  // A list of that one, unless the game has the index hooks.
  TableHeader header;                  // Without its sections.

  TablePlan(const AnyGame& game, const AnyPosition& position, PositionsMaker make_positions,
            const TableOptions& options) {
    const Hooks& hooks = game.hooks();
    if (make_positions == nullptr)
      throw InputError("a table needs the hook `key`, by which it knows a position");
    if (options.top_tier && !hooks.tier)
      throw InputError("a table of the low tiers needs the hook `tier`");
    require_range("the top tier", options.top_tier.value_or(0), 0, max_tier);
    layout = {.tiered = hooks.tier,
              .folds = !hooks.index && should_fold(game, position),
              .skips_rolled = hooks.chance && !hooks.index && should_skip_rolled(game, position)};
    root = make_positions(game, layout, position);
    if (hooks.tier && !hooks.index && !root->traits().plain)
      throw InputError(
          "with `tier`, positions are kept in files, so they must be trivially copyable");

    const int own_tier = tier_in(game.rules()->place(position));
    header.addressing = {options.top_tier.value_or(own_tier), layout.folds};
    if (hooks.index && hooks.tier) keep_to_numbered_tiers(options.top_tier.has_value());
    header.rules = table_fingerprint(game, header.addressing);
    header.options = options.game_options;
    header.job = hash_fields(header.rules, header.addressing.top_tier,
                             hooks.index ? Key128{} : root->arrow_to(0).key)[0];
  }

  // With the index hooks: the parts, without their kinds.
  std::vector<Section> numbered_parts() const {
    std::vector<Section> parts;
    const std::uint64_t count = root->index_count();
    for (std::uint64_t first = 0;
         first < count && tier_in(place_at_index(first)) <= header.addressing.top_tier;) {
      const Place place = place_at_index(first);
      if (!parts.empty() && place <= parts.back().place)
        throw std::logic_error(
            "`index_of` must rise with `tier`, and then with `part`: `check` shows where");
      std::uint64_t last = first + 1;
      for (std::uint64_t beyond = count; last < beyond;) {
        const std::uint64_t middle = last + (beyond - last) / 2;
        place_at_index(middle) == place ? last = middle + 1 : beyond = middle;
      }
      parts.push_back({.place = place, .positions = last - first, .first_index = first});
      first = last;
    }
    return parts;
  }

 private:
  Place place_at_index(std::uint64_t index) const {
    return root->another(index)->arrow_to(0).place;
  }

  void keep_to_numbered_tiers(bool asked) const {
    const int highest =
        tier_in(place_at_index(std::max<std::uint64_t>(root->index_count(), 1) - 1));
    if (header.addressing.top_tier <= highest) return;
    throw InputError("the index hooks number the positions up to tier " + std::to_string(highest) +
                     ", not " + std::to_string(header.addressing.top_tier) +
                     (asked ? "" : "; ask for the low tiers only (--tiers N)"));
  }
};

}  // namespace damier::detail
