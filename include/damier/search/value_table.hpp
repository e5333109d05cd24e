// Exact values in a game with chance or seats, cycles included.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/search/detail/whole/graph_walk.hpp>
#include <damier/search/detail/whole/perfect_payoffs.hpp>
#include <damier/search/tablebase.hpp>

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

  /// It takes only as much of the memory as it needs, and leaves out what any `tablebase` has.
  explicit ValueTable(G game, std::size_t megabytes = usual_value_megabytes,
                      const Tablebase* tablebase = nullptr)
      : game_(std::move(game)),
        megabytes_(megabytes),
        store_(empty_store()),
        stored_{.tablebase = tablebase} {}

  /// The positions that it has met.
  std::size_t size() const { return store_.size(); }

  /// The best `count` moves, best first; before a roll or after the end, one result without a move.
  /// It gives none if a limit comes first, but keeps what it has solved. Throws `std::length_error`
  /// if the game is too large.
  std::vector<Result<Move>> solve(const Position& position, int count = 1,
                                  const Limits& limits = {}) {
    detail::require_range("the number of lines", count, 1, INT32_MAX);
    if (auto known = detail::known_lines(game_, stored_, position, count); !known.empty())
      return known;
    if (!hooks_of(game_).key) clear();
    detail::Budget budget(limits);
    detail::NodeCounter counter(budget);
    const auto solved = [&](const Position& wanted) {
      try {
        return detail::GraphWalk<G>(game_, store_, megabytes_, counter,
                                    detail::probe_for<G>(stored_, wanted))
            .solve(wanted);
      } catch (const std::length_error&) {
        clear();
        throw;
      }
    };
    const std::uint32_t root = solved(position);
    std::vector<Result<Move>> lines = look_up(position, count);
    if (lines.empty()) lines = rank(position, root, count, solved);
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
    const std::uint32_t root = find(position);
    bool whole = true;
    auto lines = rank(position, root, count, [&](const Position& child) {
      const std::uint32_t number = find(child);
      whole = whole && number != none;
      return number;
    });
    if (whole) return lines;
    // With bounds, a walk leaves out the moves that cannot be best. But the best may be missing
    // too, if only its mirror image was met.
    const bool has_best =
        count == 1 && hooks_of(game_).payoff_bounds && !lines.empty() &&
        !detail::beats(expected(root)->values[detail::seat_to_move(game_, position)],
                       lines.front().value);
    return has_best ? lines : std::vector<Result<Move>>{};
  }

  /// Forgets every position.
  void clear() { store_ = empty_store(); }

 private:
  using Store = detail::PositionStore;
  static constexpr std::uint32_t none = Store::none;

  Store empty_store() const {
    return Store(detail::is_zero_sum(game_) ? 1
                                            : static_cast<std::size_t>(detail::count_seats(game_)));
  }

  std::uint32_t find(const Position& position) const {
    if (!hooks_of(game_).key) return none;
    const std::uint32_t number = store_.find(detail::stored_key(game_, position));
    return number == none || store_.record(number).state == Store::State::unseen ? none : number;
  }

  std::optional<detail::Expected<G>> expected(std::uint32_t number) const {
    if (number == none) return std::nullopt;
    detail::Expected<G> known{{}, store_.record(number).steps};
    std::copy_n(store_.values(number), store_.width(), known.values.begin());
    if constexpr (!HasSeats<G>) {
      if (detail::is_zero_sum(game_)) known.values[1] = 0 - known.values[0];
    }
    return known;
  }

  template <class Number>
  std::vector<Result<Move>> rank(const Position& position, std::uint32_t root, int count,
                                 Number number_of) const {
    if (root == none) return {};
    const bool exact = store_.record(root).state == Store::State::solved;
    const detail::Probe probe = detail::probe_for<G>(stored_, position);
    const detail::PerfectPayoffs<G> play{game_, [&](const Position& any) {
                                           const auto known = expected(find(any));
                                           return known ? known : probe.payoffs(game_, any);
                                         }};
    if (!play.has_choice(position))
      return {detail::payoff_result(game_, position, expected(root)->values, exact)};
    return play.best_lines(position, count, exact,
                           [&](const Position& child) { return expected(number_of(child)); });
  }

  G game_;
  std::size_t megabytes_;
  Store store_;
  Options stored_;  // Only its tablebase counts.
};

}  // namespace damier
