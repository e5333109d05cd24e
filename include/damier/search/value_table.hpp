// Exact values in a game with chance or seats, cycles included.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/search/detail/payoffs/results.hpp>
#include <damier/search/detail/whole/graph_walk.hpp>

namespace damier {

/// The memory that a `ValueTable` may take, unless it is told otherwise.
inline constexpr std::size_t usual_value_megabytes = 800;

/// Lists the positions that one can reach, and finds what each seat can expect of them. Where they
/// form cycles it iterates, until six decimals are sure. Play that never ends is worth 0. Among
/// moves that are equally good for the mover but not for the others, the first in `legal_moves`
/// counts. Without `key`, it only solves small games without cycles.
///
/// With several seats the values may not settle, as each seat's best move changes another's. The
/// result is then not `exact`.
template <CheckedGame G>
class ValueTable {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using HeldGame = G;

  /// It takes only as much of the memory as it needs.
  explicit ValueTable(G game, std::size_t megabytes = usual_value_megabytes)
      : game_(std::move(game)), megabytes_(megabytes), store_(empty_store()) {}

  /// The positions that it has met.
  std::size_t size() const { return store_.size(); }

  /// The best `count` moves, best first; before a roll or after the end, one result without a move.
  /// It gives none if a limit comes first, but keeps what it has solved. Throws `std::length_error`
  /// if the game is too large.
  std::vector<Result<Move>> solve(const Position& position, int count = 1,
                                  const Limits& limits = {}) {
    detail::require_range("the number of lines", count, 1, INT32_MAX);
    if (!hooks_of(game_).key) clear();
    detail::Budget budget(limits);
    detail::NodeCounter counter(budget);
    const auto solved = [&](const Position& wanted) {
      try {
        return detail::GraphWalk<G>(game_, store_, megabytes_, counter).solve(wanted);
      } catch (const std::length_error&) {
        clear();
        throw;
      }
    };
    // The best move is among those that the walk has followed, which may not be all.
    const bool needs_more = count > 1 || !hooks_of(game_).key;
    const std::uint32_t root = solved(position);
    std::vector<Result<Move>> lines = rank(position, root, count, [&](const Position& child) {
      return needs_more ? solved(child) : find(child);
    });
    if (counter.stopped()) return {};
    counter.flush();
    for (Result<Move>& line : lines) {
      line.nodes = budget.nodes();
      line.time = budget.elapsed();
    }
    return lines;
  }

  /// The same, if that is already known, and else nothing. Several threads may call it at once.
  std::vector<Result<Move>> look_up(const Position& position, int count = 1) const {
    bool whole = true;
    auto lines = rank(position, find(position), count, [&](const Position& child) {
      whole = whole && find(child) != none;
      return find(child);
    });
    if (!whole && count > 1) return {};
    return lines;
  }

  /// Forgets every position.
  void clear() { store_ = empty_store(); }

 private:
  using Store = detail::PositionStore;
  static constexpr std::uint32_t none = Store::none;

  struct Choice {
    Move move;
    std::uint32_t number;
  };

  Store empty_store() const {
    return Store(detail::is_zero_sum(game_) ? 1
                                            : static_cast<std::size_t>(detail::count_seats(game_)));
  }

  std::uint32_t find(const Position& position) const {
    if (!hooks_of(game_).key) return none;
    const std::uint32_t number = store_.find(detail::stored_key(game_, position));
    return number == none || store_.record(number).state == Store::State::unseen ? none : number;
  }

  detail::SeatValues<G> values_of(std::uint32_t number) const {
    detail::SeatValues<G> values{};
    std::copy_n(store_.values(number), store_.width(), values.begin());
    if constexpr (!HasSeats<G>) {
      if (detail::is_zero_sum(game_)) values[1] = 0 - values[0];
    }
    return values;
  }

  bool has_choice(const Position& position) const {
    return !game_.outcome(position) && !detail::is_chance(game_, position);
  }

  template <class Number>
  std::vector<Result<Move>> rank(const Position& position, std::uint32_t root, int count,
                                 Number number_of) const {
    if (root == none) return {};
    const bool exact = store_.record(root).state == Store::State::solved;
    if (!has_choice(position))
      return {detail::payoff_result(game_, position, values_of(root), exact)};
    std::vector<Result<Move>> lines;
    for (const Choice& choice : best_first(position, number_of)) {
      if (std::ssize(lines) == count) break;
      lines.push_back(detail::payoff_result(game_, position, values_of(choice.number), exact,
                                            line_from(position, choice.move)));
      lines.back().depth = static_cast<int>(lines.back().line.size());
    }
    return lines;
  }

  // Of moves that are the same to every seat, the one that ends the game soonest comes first, or
  // else a won game might go round for ever. A player who is behind takes the slowest.
  template <class Number>
  std::vector<Choice> best_first(const Position& position, Number number_of) const {
    std::vector<Choice> choices;
    for (const Move& move : game_.legal_moves(position)) {
      if (const std::uint32_t number = number_of(game_.apply(position, move)); number != none)
        choices.push_back({move, number});
    }
    const std::size_t seat = detail::seat_to_move(game_, position);
    const auto value_of = [&](const Choice& choice) { return values_of(choice.number)[seat]; };
    detail::sort_by_value(choices, value_of);
    for (Choice& other : choices) {
      const std::uint32_t steps = store_.record(other.number).steps;
      const std::uint32_t best_steps = store_.record(choices[0].number).steps;
      const bool delays = detail::is_zero_sum(game_) && detail::beats(0, value_of(other));
      if (detail::ValueIteration::are_worth_the_same(store_, choices[0].number, other.number) &&
          (delays ? steps > best_steps : steps < best_steps))
        std::swap(choices[0], other);
    }
    return choices;
  }

  // Up to the first roll, as far as best play comes nearer to an end.
  std::vector<Move> line_from(Position position, const Move& move) const {
    std::vector<Move> line{move};
    position = game_.apply(position, move);
    const auto known = [&](const Position& child) { return find(child); };
    for (std::uint32_t steps = detail::ValueIteration::endless; has_choice(position);) {
      const std::uint32_t number = find(position);
      if (number == none || store_.record(number).steps >= steps) break;
      steps = store_.record(number).steps;
      line.push_back(best_first(position, known).front().move);
      position = game_.apply(position, line.back());
    }
    return line;
  }

  G game_;
  std::size_t megabytes_;
  Store store_;
};

}  // namespace damier
