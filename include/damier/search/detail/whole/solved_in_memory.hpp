// A game of two players without dice, solved as one part and kept in memory.
#pragma once

#include <damier/search/detail/whole/listing.hpp>
#include <damier/search/detail/whole/perfect_play.hpp>
#include <damier/search/detail/whole/positions_of.hpp>
#include <damier/search/detail/whole/solve_part.hpp>

namespace damier::detail {

// It holds all that the index hooks number, or else all that `root` can reach.
template <class G, bool Indexed>
class SolvedInMemory {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  SolvedInMemory(G game, [[maybe_unused]] const Position& root, EarlierPositions earlier,
                 std::size_t most_positions, Workshop& workshop)
      : game_(std::move(game)), earlier_(std::move(earlier)) {
    if constexpr (Indexed) {
      part_.size = game_.position_count();
      if (part_.size > most_positions) throw TooManyPositions(part_.size, most_positions);
    } else {
      auto progress = std::exchange(workshop.progress, {});
      Listing listing(part_, workshop, most_positions);
      positions_.add(root);
      listing.add(positions_, {positions_.arrow_to(0)});
      listing.complete();
      workshop.progress = std::move(progress);
    }
    // A game compiles only the solver that it needs.
    if constexpr (HasMargin<G>) {
      values_ = solve_part(part_, workshop);
    } else if constexpr (Indexed && HasNumbering<G>) {
      positions_.solve_by_predecessors(part_, values_.scores, workshop);
    } else {
      values_ = solve_wins(part_, workshop);
    }
    part_.positions->clear();
    part_.keys.reserve(part_.keys.size());
  }
  SolvedInMemory(const SolvedInMemory&) = delete;
  SolvedInMemory& operator=(const SolvedInMemory&) = delete;
  ~SolvedInMemory() = default;

  std::size_t size() const { return part_.size; }

  Finding find(Position position) const {
    if (const auto outcome = earlier_.outcome(game_, position))
      return {{final_score(game_, *outcome)}};
    if constexpr (Indexed && HasTier<G>) {
      if (place_of(game_, position) > place_of(game_, game_.position_at(part_.size - 1)))
        throw std::invalid_argument("the position lies above the tiers that are numbered");
    }
    const Score banked = take_banked(game_, position);
    const Key128 key = positions_.arrow_of(position).key;
    const std::uint32_t number = Indexed ? part_.number_of(key) : part_.keys.find(key);
    if (number == KeyIndex::none)
      throw std::invalid_argument("the position cannot be reached from the start");
    if (values_.scores.empty())
      return {{static_cast<Score>(values_.payoffs[number]), values_.steps[number]}};
    if constexpr (Indexed && HasClock<G> && !HasMargin<G>)
      return {{by_the_clock(values_.scores[number], game_.clock(position))}};
    return {{values_.scores[number] + banked}};
  }

  Result<Move> best(const Position& position, std::uint64_t seed) const {
    if (earlier_.outcome(game_, position)) return {.score = find(position).score, .exact = true};
    const auto known = [this](const Position& any) { return std::optional(find(any)); };
    return PerfectPlay(game_, known, seed).best_lines(position, 1, earlier_, false).front();
  }

 private:
  G game_;
  EarlierPositions earlier_;
  PositionsOf<G, Indexed> positions_{game_, {.earlier = &earlier_}};
  Part part_{positions_.another(0)};
  PartValues values_;
};

}  // namespace damier::detail
