// The best moves in a game with chance or seats, from exact values.
#pragma once

#include <damier/search/detail/payoffs/results.hpp>
#include <damier/search/detail/whole/probe.hpp>
#include <damier/search/detail/whole/value_graph.hpp>

namespace damier::detail {

template <class G>
struct PerfectPayoffs {
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Find = std::function<std::optional<Expected<G>>(const Position&)>;

  const G& game;
  Find find;

  bool has_choice(const Position& position) const {
    return !game.outcome(position) && !detail::is_chance(game, position);
  }

  // Of the moves for which `find_child` has a value.
  std::vector<Result<Move>> best_lines(const Position& position, int count, bool exact,
                                       const Find& find_child) const {
    std::vector<Result<Move>> lines;
    for (const Choice& choice : best_first(position, find_child)) {
      if (std::ssize(lines) == count) break;
      lines.push_back(
          payoff_result(game, position, choice.values, exact, line_from(position, choice)));
      lines.back().depth = static_cast<int>(lines.back().line.size());
    }
    return lines;
  }

 private:
  struct Choice : Expected<G> {
    Move move;
  };

  // Of moves that are the same to every seat, the one that ends the game soonest comes first, or
  // else a won game might go round for ever. A player who is behind takes the slowest.
  std::vector<Choice> best_first(const Position& position, const Find& find_child) const {
    std::vector<Choice> choices;
    for (const Move& move : game.legal_moves(position)) {
      if (const auto known = find_child(game.apply(position, move)))
        choices.push_back({*known, move});
    }
    const std::size_t seat = seat_to_move(game, position);
    sort_by_value(choices, [&](const Choice& choice) { return choice.values[seat]; });
    for (Choice& other : choices) {
      Choice& best = choices[0];
      const bool delays = is_zero_sum(game) && beats(0, other.values[seat]);
      if (ValueGraph::are_worth_the_same(best.values.data(), other.values.data(),
                                         best.values.size()) &&
          (delays ? other.steps > best.steps : other.steps < best.steps))
        std::swap(best, other);
    }
    return choices;
  }

  // Up to the first roll, as far as best play comes nearer to an end.
  std::vector<Move> line_from(Position position, Choice choice) const {
    std::vector<Move> line{choice.move};
    position = game.apply(position, choice.move);
    for (std::uint32_t steps = ValueGraph::endless; has_choice(position) && choice.steps < steps;) {
      steps = choice.steps;
      const std::vector<Choice> choices = best_first(position, find);
      if (choices.empty()) break;
      choice = choices.front();
      line.push_back(choice.move);
      position = game.apply(position, choice.move);
    }
    return line;
  }
};

}  // namespace damier::detail
