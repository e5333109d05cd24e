// One game's positions behind `AnyPositions`.
#pragma once

#include <damier/core/repetition.hpp>
#include <damier/search/detail/whole/depth_first.hpp>
#include <damier/search/detail/whole/work_back.hpp>

namespace damier::detail {

// How a game is cut up and keyed.
struct Layout {
  bool tiered = false;
  bool folds = false;  // Mirror images share a key.
  // A choice that follows a roll is not a position of its own, but a branch of the roll.
  bool skips_rolled = false;
  // Those that draw count as finished, and then no two positions share a key.
  const EarlierPositions* earlier = nullptr;
};

// The game and the earlier positions must outlive it.
template <class G, bool Indexed>
class PositionsOf final : public AnyPositions {
 public:
  using Position = PositionOf<G>;
  using Game = G;

  PositionsOf(const G& game, Layout layout, std::uint64_t first_index = 0)
      : game_(game), layout_(layout), first_index_(first_index) {
    if (layout.earlier != nullptr && layout.earlier->gives_same_values({}))
      layout_.earlier = nullptr;
  }

  const G& game() const { return game_; }

  void add(Position position) {
    take_banked(game_, position);
    if (size_ / block == blocks_.size()) blocks_.emplace_back();
    blocks_[size_++ / block].push_back(std::move(position));
  }

  decltype(auto) at(std::size_t number) const {
    if constexpr (Indexed) {
      return game_.position_at(static_cast<std::size_t>(first_index_ + number));
    } else {
      return blocks_[number / block][number % block];
    }
  }

  // Of a position whose bank is empty.
  DAMIER_DETAIL_INLINE Arrow arrow_of(const Position& position) const {
    Arrow arrow{{}, HasTier<G> && layout_.tiered ? place_of(game_, position) : 0, false, false};
    if constexpr (Indexed) {
      if (arrow.place <= highest_) arrow.key[0] = game_.index_of(position);
    } else {
      if constexpr (HasRepetition<G>) {
        if (layout_.earlier != nullptr)
          return {spread(identity_of(game_, position)), 0, false, false};
      }
      arrow.key = table_key(game_, position, layout_.folds);
    }
    return arrow;
  }

  DAMIER_DETAIL_INLINE std::optional<Score> outcome(const Position& position) const {
    if (HasRepetition<G> && layout_.earlier != nullptr)
      return layout_.earlier->outcome(game_, position);
    return outcome_as_score(game_, position);
  }

  Traits traits() const override {
    const bool scores = !hooks_of(game_).payoffs();
    return {.indexed = Indexed,
            .wide_keys = has_wide_key<G> || layout_.earlier != nullptr,
            .wins = scores && !has_margin(game_),
            .margins = scores && has_margin(game_),
            .banks = hooks_of(game_).take_banked,
            .plain = std::is_trivially_copyable_v<Position>,
            .width = HasSeats<G> ? static_cast<std::size_t>(count_seats(game_)) : 1,
            .position_bytes = sizeof(Position) + (std::is_trivially_copyable_v<Position> ? 0 : 64)};
  }

  std::unique_ptr<AnyPositions> another(std::uint64_t first_index) const override {
    auto other = std::make_unique<PositionsOf>(game_, layout_, first_index);
    if constexpr (Indexed && HasTier<G>) {
      if (layout_.tiered) other->highest_ = place_of(game_, other->at(0));
    }
    return other;
  }

  std::uint64_t index_count() const override {
    if constexpr (Indexed) return game_.position_count();
    return 0;
  }

  Arrow arrow_to(std::size_t number) const override { return arrow_of(at(number)); }

  std::optional<Score> outcome_at(std::size_t number) const override { return outcome(at(number)); }

  void expand(std::span<const std::uint32_t> numbers, Expansion& into,
              AnyPositions* children) const override {
    for (const std::uint32_t number : numbers) {
      const Position& position = at(number);
      const auto arrows = static_cast<std::uint32_t>(into.arrows.size());
      const auto branches = static_cast<std::uint32_t>(into.branches.size());
      if (add_payoffs(position, into)) continue;
      if constexpr (HasChance<G>) {
        if (game_.is_chance(position)) add_rolls(position, into, children);
      }
      if (into.arrows.size() == arrows) add_choice(position, 1, into, children);
      into.nodes.push_back({arrows, static_cast<std::uint32_t>(into.arrows.size()) - arrows,
                            branches, static_cast<std::uint32_t>(into.branches.size()) - branches});
    }
  }

  void add_from([[maybe_unused]] const AnyPositions& other,
                [[maybe_unused]] std::size_t number) override {
    if constexpr (!Indexed) add(static_cast<const PositionsOf&>(other).at(number));
  }

  void add_bytes([[maybe_unused]] const char* bytes) override {
    if constexpr (!Indexed && HasTier<G> && std::is_trivially_copyable_v<Position>) {
      Position position{};
      std::memcpy(static_cast<void*>(&position), bytes, sizeof position);
      add(position);
    }
  }

  const void* bytes_of([[maybe_unused]] std::size_t number) const override {
    if constexpr (!Indexed && HasTier<G>) return &at(number);
    return nullptr;
  }

  // A short list keeps its room.
  void clear() override {
    blocks_.resize(std::min<std::size_t>(blocks_.size(), 1));
    if (!blocks_.empty()) blocks_[0].clear();
    size_ = 0;
  }

  void free_block(std::size_t which) override {
    if (which < blocks_.size()) blocks_[which] = std::vector<Position>();
  }

  bool solve_by_predecessors([[maybe_unused]] const Part& part,
                             [[maybe_unused]] std::vector<std::int16_t>& values,
                             [[maybe_unused]] Workshop& workshop) const override {
    if constexpr (Indexed && HasNumbering<G> && !HasMargin<G> && !HasPayoffs<G>) {
      if (layout_.tiered) return false;
      workshop.require_room(std::uint64_t{2} * part.size, part.size);
      values = workshop.array<std::int16_t>(part.size, 0);
      work_back(values, workshop);
      return true;
    }
    return false;
  }

  bool solve_depth_first([[maybe_unused]] const Part& part,
                         [[maybe_unused]] std::vector<std::int16_t>& values,
                         [[maybe_unused]] Workshop& workshop) const override {
    if constexpr (HasMargin<G> && !HasPayoffs<G>)
      return DepthFirst<PositionsOf>(*this, part, values).solve(workshop);
    return false;
  }

 private:
  DAMIER_DETAIL_INLINE bool add_payoffs(const Position& position, Expansion& into) const {
    const auto first = static_cast<std::uint32_t>(into.payoffs.size());
    if constexpr (HasSeats<G>) {
      const auto payoffs = game_.outcome(position);
      if (!payoffs) return false;
      for (const double payoff : std::span(*payoffs).first(traits().width)) {
        if (!std::isfinite(payoff))
          throw std::logic_error("a payoff is not a number: `check` shows where");
        into.payoffs.push_back(payoff);
      }
    } else {
      const std::optional<Score> score = outcome(position);
      if (!score) return false;
      into.payoffs.push_back(has_margin(game_) ? *score : sign(*score));
    }
    into.nodes.push_back({0, 0, first, 0});
    return true;
  }

  bool flips(const Position& parent, const Position& child) const {
    return !HasSeats<G> && game_.to_move(parent) != game_.to_move(child);
  }

  DAMIER_DETAIL_INLINE void add_arrow(const Position& parent, Position child, Expansion& into,
                                      [[maybe_unused]] AnyPositions* children) const {
    take_banked(game_, child);
    // Field by field: a copy of the whole would wait for each of them to be stored.
    const Arrow found = arrow_of(child);
    Arrow& arrow = into.arrows.emplace_back();
    arrow.key[0] = found.key[0];
    arrow.key[1] = found.key[1];
    arrow.place = found.place;
    arrow.flips = flips(parent, child);
    if constexpr (!Indexed) {
      into.keys->prefetch_slot(found.key);
      if (children != nullptr) static_cast<PositionsOf*>(children)->add(std::move(child));
    }
  }

  void add_choice(const Position& position, double share, Expansion& into,
                  AnyPositions* children) const {
    for (const MoveOf<G>& move : some_moves(game_, position))
      add_arrow(position, game_.apply(position, move), into, children);
    into.arrows.back().ends_branch = true;
    const std::size_t seat = HasSeats<G> ? seat_to_move(game_, position) : 0;
    into.branches.push_back({share, static_cast<std::uint32_t>(seat)});
  }

  // Probabilities that were typed with a few digits would lose a little in every cycle.
  void add_rolls(const Position& position, Expansion& into, AnyPositions* children) const {
    const auto rolls = some_moves(game_, position);
    const std::size_t first = into.branches.size();
    double sum = 0;
    for (const MoveOf<G>& roll : rolls) {
      const double share = detail::probability(game_, position, roll, rolls.size());
      if (share <= 0) continue;
      sum += share;
      const Position child = game_.apply(position, roll);
      if (layout_.skips_rolled && !game_.is_chance(child) && !game_.outcome(child)) {
        add_choice(child, flips(position, child) ? -share : share, into, children);
        continue;
      }
      add_arrow(position, child, into, children);
      into.arrows.back().ends_branch = true;
      into.branches.push_back({share, 0});
    }
    require_whole(sum);
    for (Branch& branch : std::span(into.branches).subspan(first)) branch.share /= sum;
  }

  void work_back(std::vector<std::int16_t>& values, Workshop& workshop) const {
    WorkBack work(values);
    workshop.begin_stage(0, 0.5);
    for (std::size_t first = 0; first < values.size(); first += block) {
      const std::size_t last = std::min(first + block, values.size());
      for (std::size_t index = first; index < last; ++index) {
        const Position position = game_.position_at(index);
        if (const std::optional<Score> score = outcome(position)) {
          values[index] = static_cast<std::int16_t>(final_score(game_, *score));
          if (*score != draw) work.add_decided(index);
        } else {
          values[index] = as_undecided(game_.legal_moves(position).size());
        }
      }
      workshop.spend(last - first);
      workshop.report(0.5 * static_cast<double>(last) / static_cast<double>(values.size()));
    }
    // The numbers may cover only the low tiers.
    const Place last = place_of(game_, game_.position_at(values.size() - 1));
    work.run(
        [&](std::size_t index, auto tell) {
          const Position child = game_.position_at(index);
          for (const Position& parent : game_.predecessors(child)) {
            if (!HasTier<G> || place_of(game_, parent) <= last)
              tell(game_.index_of(parent), flips(parent, child));
          }
        },
        workshop);
  }

  const G& game_;
  Layout layout_;
  std::uint64_t first_index_;
  Place highest_ = UINT32_MAX;  // A faulty `tier` must not take `index_of` beyond its numbers.
  std::vector<std::vector<Position>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace damier::detail
