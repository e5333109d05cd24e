// A network with its features: the plain way to a position's value, which any faster one must
// agree with.
#pragma once

#include <cmath>
#include <damier/core/detail/payoff_guess.hpp>
#include <damier/nnue/features.hpp>
#include <memory>

namespace damier::detail::learn {

// What an output stands for: a margin; the inverse hyperbolic tangent of a result from -1 to 1; or
// the inverse hyperbolic sine of a payoff, since good play may get a hundred times what random play
// does.
enum class Link : std::uint8_t { linear, tanh, sinh };

template <class G>
Link link_of(const G& game) {
  if (hooks_of(game).seats) return Link::sinh;
  return has_margin(game) ? Link::linear : Link::tanh;
}

// With no regard to any weights.
template <class G>
Score own_evaluation([[maybe_unused]] const G& game,
                     [[maybe_unused]] const PositionOf<G>& position) {
  if constexpr (std::same_as<G, AnyGame>) {
    return clamp_evaluation(game, game.rules()->own_evaluation(position));
  } else if constexpr (HasSeats<G>) {
    return 0;
  } else {
    return clamp_evaluation(
        game, static_cast<Score>(resolve_evaluator(untrained(game), DefaultEvaluator{})(position)));
  }
}

// Between two players: the share of a score that comes from the game's own evaluation.
template <class G>
DAMIER_DETAIL_INLINE Score own_share(const G& game, const Outlook& outlook,
                                     const PositionOf<G>& position) {
  if (!outlook.own_unit) return 0;
  return static_cast<Score>(std::int64_t{own_evaluation(game, position)} * unit_of(game) /
                            *outlook.own_unit);
}

// With seats: the payoffs that outputs of 0 stand for.
template <class G>
SeatValues<G> base_payoffs([[maybe_unused]] const G& game, const Outlook& outlook,
                           [[maybe_unused]] const PositionOf<G>& position) {
  SeatValues<G> values{};
  if constexpr (std::same_as<G, AnyGame>) {
    if (outlook.own_unit) values = game.rules()->guess_payoffs(position);
  } else if constexpr (HasSeats<G> && HasEvaluate<Untrained<G>>) {
    if (outlook.own_unit) values = untrained(game).evaluate(position);
  }
  for (double& value : values)
    value += std::ldexp(outlook.centre.value_or(0), outlook.unit_power.value_or(0));
  return values;
}

template <class G, class Net>
struct Model {
  using Position = PositionOf<G>;

  std::shared_ptr<const Features<G>> features;
  Net network;
  WindowSums<Net> empty_grid;  // From which a tracker starts.

  // `known` spares the work of finding the features again, if they are the file's.
  Model(const G& game, const WeightFile& file, std::shared_ptr<const Features<G>> known = {})
      : features(known && known->suit(file) ? std::move(known)
                                            : std::make_shared<const Features<G>>(game, file)),
        network(file.has_network() ? file.read<Net>(features->shape()) : Net({})) {
    file.require_game(features->shape());
    if (has_network() && features->windows()) empty_grid = {*features->windows(), network};
  }

  bool has_network() const { return !network.heads.empty(); }
  const G& game() const { return features->game(); }

  DAMIER_DETAIL_INLINE typename Net::Sums sums_of(const Position& position) const {
    typename Net::Sums sums{};
    features->visit(position, [&](std::uint32_t feature) { add_row(sums, network.rows[feature]); });
    return sums;
  }

  // Between two players, for the side to move.
  template <class Set>
  DAMIER_DETAIL_INLINE Score score(Set set, const Position& position,
                                   const typename Net::Sums& inputs) const {
    return network.score(set, inputs, features->phase(position), unit_of(game())) +
           own_share(game(), features->outlook(), position);
  }

  Score score(const Position& position) const {
    if (!has_network()) return own_evaluation(game(), position);
    return score(Portable{}, position, Net::activate(sums_of(position)));
  }

  // With chance or seats.
  SeatValues<G> payoffs(const Position& position) const {
    if (!hooks_of(game()).chance || detail::is_chance(game(), position)) return guess(position);
    const std::size_t seat = seat_to_move(game(), position);
    std::optional<SeatValues<G>> best;
    for (const MoveOf<G>& move : some_moves(game(), position)) {
      const Position child = game().apply(position, move);
      std::optional<SeatValues<G>> values = final_values(game(), child);
      if (!values && !detail::is_chance(game(), child)) return guess(position);  // `looks_ahead`.
      if (!values) values = guess(child);
      if (!best || beats((*values)[seat], (*best)[seat])) best = values;
    }
    return *best;
  }

 private:
  DAMIER_DETAIL_APART SeatValues<G> guess(const Position& position) const {
    SeatValues<G> outputs{};
    with_small_kernels([&](auto set) {
      const typename Net::Sums inputs = Net::activate(sums_of(position));
      const auto* const heads = &network.heads[features->phase(position)];
      for (std::size_t output = 0; output < features->outputs(); ++output)
        outputs[output] = run_head(set, heads[output], inputs) / double{Net::output_scale};
    });
    if constexpr (!HasSeats<G>) {
      if (is_zero_sum(game()))
        return for_both_sides(game(), position, value_of(position, outputs[0]));
    }
    const Outlook& outlook = features->outlook();
    const PayoffBounds bounds = detail::payoff_bounds(game(), position);
    const std::size_t seats = features->outputs();
    SeatValues<G> values = base_payoffs(game(), outlook, position);
    for (std::size_t output = 0; output < seats; ++output) {
      double& value = values[(seat_to_move(game(), position) + output) % seats];
      const double growth = std::exp(std::clamp(outputs[output], -8.0, 8.0));
      value += std::ldexp(growth - 1 / growth, outlook.unit_power.value_or(0) - 1);
      value = std::min(std::max(value, bounds.lower), bounds.upper);
    }
    return without_unused_seats(game(), values);
  }

  // It stays short of what only a finished game can give.
  double value_of(const Position& position, double output) const {
    const double unit = unit_of(game());
    const double score = output * unit + own_share(game(), features->outlook(), position);
    const double most = max_margin(game()) - 1e-3;
    if (has_margin(game())) return std::min(std::max(score, -most), most);
    return 1 - 2 / (std::exp(2 * std::clamp(score / unit, -6.0, 6.0)) + 1);  // tanh, but quicker.
  }
};

}  // namespace damier::detail::learn
