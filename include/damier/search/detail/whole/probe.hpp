// A search's way into a table.
#pragma once

#include <damier/search/detail/whole/stored_values.hpp>

namespace damier::detail {

struct Finding : KnownScore {
  bool is_sure = true;  // Or else a repetition may bring it nearer to a draw.

  // It rises with every move of the winner's best play, and with every reply.
  std::int64_t strength() const { return (std::int64_t{std::abs(score)} << 32) - steps; }
};

template <class G>
struct Expected {
  SeatValues<G> values;
  std::uint32_t steps;
};

// The quickest win and the slowest loss are the same with a clock, as long as they fit it.
constexpr Score by_the_clock(Score score, int clock) {
  return is_decided(score) && plies_to_end(score) > clock ? draw : score;
}

// Without a table, it finds nothing.
struct Probe {
  const StoredValues* values = nullptr;
  Addressing addressing{};
  // The strongest of the earlier positions that would draw by coming again, and its tier. The way
  // from a weaker position may lead through it; no other can be spoilt, and nor can a draw.
  std::int64_t spoiler = 0;
  int spoiler_tier = max_tier;

  // A hot loop asks this first: even an empty result passes through memory, and stalls it.
  bool is_on() const { return values != nullptr; }

  template <class G>
  DAMIER_DETAIL_INLINE std::optional<Finding> score(const G& game,
                                                    const PositionOf<G>& position) const {
    if constexpr (HasKey<G> || HasIndex<G>) {
      if (values != nullptr) [[unlikely]]
        return find_score(game, position);
    }
    return std::nullopt;
  }

  template <class G>
  DAMIER_DETAIL_INLINE std::optional<Expected<G>> payoffs(const G& game,
                                                          const PositionOf<G>& position) const {
    if constexpr (HasKey<G> || HasIndex<G>) {
      if (values != nullptr) [[unlikely]]
        return find_payoffs(game, position);
    }
    return std::nullopt;
  }

  // What each seat gets, if the game is over, or can expect, if the table has it.
  template <class G>
  DAMIER_DETAIL_INLINE std::optional<SeatValues<G>> exact_values(
      const G& game, const PositionOf<G>& position) const {
    if (const auto final = final_values(game, position)) return final;
    if (const auto known = payoffs(game, position)) return known->values;
    return std::nullopt;
  }

 private:
  template <class G>
  DAMIER_DETAIL_APART std::optional<Finding> find_score(const G& game,
                                                        const PositionOf<G>& position) const {
    const std::optional<Address> address = address_of(game, position, addressing);
    const auto known = address ? values->score(address->place, address->key) : std::nullopt;
    if (!known) return std::nullopt;
    Finding found{*known};
    found.score = has_margin(game) ? found.score + address->banked
                                   : by_the_clock(found.score, address->clock);
    found.is_sure = spoiler == 0 || found.score == draw || found.strength() >= spoiler ||
                    tier_in(address->place) < spoiler_tier;
    return found;
  }

  template <class G>
  DAMIER_DETAIL_APART std::optional<Expected<G>> find_payoffs(const G& game,
                                                              const PositionOf<G>& position) const {
    const std::optional<Address> address = address_of(game, position, addressing);
    const auto known = address ? values->payoffs(address->place, address->key) : std::nullopt;
    if (!known) return std::nullopt;
    Expected<G> expected{{}, known->steps};
    std::copy_n(known->values.begin(), expected.values.size(), expected.values.begin());
    if constexpr (!HasSeats<G>) {
      if (is_zero_sum(game)) expected.values = for_both_sides(game, position, known->values[0]);
    }
    return expected;
  }
};

}  // namespace damier::detail
