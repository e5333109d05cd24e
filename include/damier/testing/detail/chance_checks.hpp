// Checks the dice and the payoffs of a game with chance or seats.
#pragma once

#include <damier/core/any_game.hpp>
#include <damier/testing/detail/broken_rule.hpp>
#include <deque>
#include <set>

namespace damier::detail {

class ChanceChecks {
 public:
  explicit ChanceChecks(const AnyGame& game) : game_(game) {}

  // Throws `BrokenRule`.
  void check(const AnyPosition& position) {
    if (const auto payoffs = game_.payoffs(position)) {
      require_numbers(*payoffs, "outcome");
      return;
    }
    require_numbers(as_payoffs(game_, game_.rules()->guess_payoffs(position)), "evaluate");
    if (game_.is_chance(position)) check_rolls(position);
  }

  // The same, of what needs more than the position itself. It must see each position of a game in
  // turn, and `is_first` at the start.
  void follow(const AnyPosition& position, bool is_first) {
    if (is_first) promised_ = {};
    if (const auto payoffs = game_.payoffs(position)) {
      require(std::ranges::min(*payoffs) >= promised_.lower &&
                  std::ranges::max(*payoffs) <= promised_.upper,
              "payoff_bounds", "a payoff lies outside those of an earlier position");
      return;
    }
    const PayoffBounds bounds = game_.payoff_bounds(position);
    require(bounds.lower <= bounds.upper, "payoff_bounds",
            "the lower is above the upper, or one is not a number");
    promised_ = {std::max(promised_.lower, bounds.lower), std::min(promised_.upper, bounds.upper)};
    if (!keeps_rolling(position)) return;
    require(walks_out(position, 1000) || finds_way_out(position) || walks_out(position, 100'000),
            "is_chance", "these rolls go on for ever: no decision and no end can be reached");
  }

 private:
  static void require_numbers(const Payoffs& payoffs, const char* rule) {
    for (std::size_t seat = 0; seat < payoffs.size(); ++seat) {
      if (std::isfinite(payoffs[seat])) continue;
      throw BrokenRule{rule, "the payoff of seat " + std::to_string(seat) +
                                 " is not a number: " + format_fixed(payoffs[seat], 0)};
    }
  }

  void check_rolls(const AnyPosition& position) const {
    const std::vector<AnyMove> rolls = game_.legal_moves(position);
    require(!rolls.empty(), "legal_moves", "a chance position has no outcomes: list its rolls");
    double sum = 0;
    for (const AnyMove& roll : rolls) {
      const double share = probability(game_, position, roll, rolls.size());
      if (std::isnan(share) || share < 0)
        throw BrokenRule{"probability",
                         "it gives " + format_fixed(share, 6) + ", which is no probability"};
      sum += share;
    }
    if (!adds_up_to_one(sum))
      throw BrokenRule{"probability",
                       "the probabilities add up to " + format_payoff(sum) + ", not to 1"};
  }

  bool keeps_rolling(const AnyPosition& position) const {
    return !game_.outcome(position) && game_.is_chance(position);
  }

  // A position whose rolls are at fault counts as a way out, so that `check` gets to name it.
  std::vector<AnyMove> possible_rolls(const AnyPosition& position) const {
    std::vector<AnyMove> rolls = game_.legal_moves(position);
    std::erase_if(rolls, [&](const AnyMove& roll) { return !is_possible(game_, position, roll); });
    return rolls;
  }

  bool walks_out(AnyPosition position, int most_rolls) {
    for (; most_rolls > 0 && keeps_rolling(position); --most_rolls) {
      const std::vector<AnyMove> rolls = possible_rolls(position);
      if (rolls.empty()) return true;
      position = game_.apply(position, random_.pick(rolls));
    }
    return !keeps_rolling(position);
  }

  // Breadth first, for a way that needs a run of luck.
  bool finds_way_out(const AnyPosition& start) const {
    std::deque<AnyPosition> waiting{start};
    std::set<Key128> seen;
    for (int work = 0; !waiting.empty() && work < 200'000; waiting.pop_front()) {
      for (const AnyMove& roll : possible_rolls(waiting.front())) {
        const AnyPosition child = game_.apply(waiting.front(), roll);
        if (!keeps_rolling(child)) return true;
        if (!game_.hooks().key || seen.insert(seated_key(game_, child)).second)
          waiting.push_back(child);
        ++work;
      }
    }
    return false;
  }

  const AnyGame& game_;
  Random random_;
  PayoffBounds promised_;
};

}  // namespace damier::detail
