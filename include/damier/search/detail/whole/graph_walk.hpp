// Walks every position that one can reach, depth first, and solves each group that forms a cycle as
// soon as all that follows it is solved. The groups are Tarjan's strongly connected components.
#pragma once

#include <damier/search/detail/context.hpp>
#include <damier/search/detail/whole/position_store.hpp>
#include <damier/search/detail/whole/probe.hpp>
#include <damier/search/detail/whole/size_estimate.hpp>
#include <damier/search/detail/whole/walked_group.hpp>
#include <stdexcept>
#include <string>

namespace damier::detail {

// A mirror image lists its moves in another order, which would break the ties of seats differently.
template <class G>
Key128 stored_key(const G& game, const PositionOf<G>& position) {
  return seated_key(game, position, is_zero_sum(game) || count_seats(game) == 1);
}

// The game and the store must outlive it. What it has solved stays in the store, however it ends.
template <class G>
class GraphWalk {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using State = PositionStore::State;

  GraphWalk(const G& game, PositionStore& store, std::size_t megabytes, NodeCounter& counter,
            const Probe& probe)
      : game_(game),
        store_(store),
        megabytes_(megabytes),
        counter_(counter),
        probe_(probe),
        groups_(store, counter) {}
  GraphWalk(const GraphWalk&) = delete;
  GraphWalk& operator=(const GraphWalk&) = delete;

  ~GraphWalk() {
    for (const Frame& frame : path_) store_.record(frame.node.number).state = State::unseen;
    for (const GraphNode& node : waiting_) store_.record(node.number).state = State::unseen;
  }

  // The position's number in the store, or `none` if a limit came first. Throws `std::length_error`
  // if the memory is too small.
  std::uint32_t solve(const Position& root) {
    const std::uint32_t number = visit(root);
    while (!path_.empty()) {
      if (!counter_.tick()) return PositionStore::none;
      if (path_.back().next_move < moves_.size()) {
        follow_next_move();
      } else if (!leave()) {
        return PositionStore::none;
      }
    }
    return number;
  }

 private:
  // A position on the path from the root.
  struct Frame {
    Position position;
    GraphNode node;          // Its edges so far are in `path_edges_`.
    std::size_t first_move;  // In `moves_`, where its own come last.
    std::size_t next_move;
    std::size_t first_waiting;  // Those that were left since it was entered.
    std::uint32_t earliest;     // In the order of the walk, of the open positions that it reaches.
    double best;                // For the mover, of the solved children.
  };

  // Without keys a cycle cannot be seen, and only shows as a path without end.
  static constexpr std::size_t longest_without_keys = 100'000;

  std::uint32_t visit(const Position& position) {
    const std::uint32_t number =
        hooks_of(game_).key ? store_.find_or_add(stored_key(game_, position)) : store_.add();
    PositionStore::Record& record = store_.record(number);
    if (record.state != State::unseen) return number;
    if (++visits_ % 1024 == 0) require_room();
    const auto payoffs = final_values(game_, position);
    std::copy_n(payoffs.value_or(SeatValues<G>{}).begin(), store_.width(), store_.values(number));
    if (payoffs) {
      if (!std::ranges::all_of(*payoffs, [](double value) { return std::isfinite(value); }))
        throw std::logic_error("a payoff is not a number: `check` shows where");
      record = {record.key, 0, State::solved};
    } else if (const auto known = probe_.payoffs(game_, position)) {
      std::copy_n(known->values.begin(), store_.width(), store_.values(number));
      record = {record.key, known->steps, State::solved};
    } else {
      enter(position, number);
      record = {record.key, visits_, State::open};
    }
    return number;
  }

  void enter(const Position& position, std::uint32_t number) {
    GraphNode node{number, static_cast<std::uint32_t>(path_edges_.size()), 0, 0, 0};
    const std::size_t first_move = moves_.size();
    for (const Move& move : some_moves(game_, position)) moves_.push_back(move);
    if (!detail::is_chance(game_, position)) {
      const std::size_t seat = seat_to_move(game_, position);
      node.column = static_cast<std::uint8_t>(is_zero_sum(game_) ? 0 : seat);
      node.sense = is_zero_sum(game_) && seat == 1 ? -1 : 1;
      if (is_bounded_puzzle()) order_moves(position, first_move);
    }
    path_.push_back(
        {position, node, first_move, first_move, waiting_.size(), visits_, PayoffBounds{}.lower});
  }

  // Only there does the order of the moves save work and change no value.
  bool is_bounded_puzzle() const { return hooks_of(game_).payoff_bounds && store_.width() == 1; }

  void order_moves([[maybe_unused]] const Position& position, [[maybe_unused]] std::size_t first) {
    if constexpr (HasPriority<G>) {
      const auto own = moves_.begin() + static_cast<std::ptrdiff_t>(first);
      std::vector<Move> moves(own, moves_.end());
      sort_best_first(moves, [&](const Move& move) {
        return game_.priority(position, move, game_.apply(position, move));
      });
      moves_.resize(first);
      moves_.insert(moves_.end(), moves.begin(), moves.end());
    }
  }

  void follow_next_move() {
    Frame& frame = path_.back();
    const Move move = moves_[frame.next_move++];
    const double share =
        frame.node.sense != 0
            ? 1
            : detail::probability(game_, frame.position, move, moves_.size() - frame.first_move);
    if (share <= 0) return;
    const Position child = game_.apply(frame.position, move);
    if (hooks_of(game_).payoff_bounds && !game_.outcome(child) &&
        detail::payoff_bounds(game_, child).upper <= frame.best)
      return;
    // The edge comes before those of the child.
    const std::size_t edge = path_edges_.size();
    const std::size_t depth = path_.size();
    path_edges_.push_back({0, share});
    const std::uint32_t number = visit(child);
    path_edges_[edge] = {number, share};
    if (path_.size() == depth) note_child(number, store_.record(number).steps);
  }

  // For the last position of the path. `earliest` counts if the child is still open.
  void note_child(std::uint32_t number, std::uint32_t earliest) {
    Frame& frame = path_.back();
    if (store_.record(number).state == State::open) {
      frame.earliest = std::min(frame.earliest, earliest);
    } else if (hooks_of(game_).payoff_bounds && frame.node.sense != 0) {
      frame.best = std::max(frame.best, store_.values(number)[frame.node.column]);
      if (frame.best >= detail::payoff_bounds(game_, frame.position).upper)
        frame.next_move = moves_.size();
    }
  }

  // Returns false if a limit came first.
  bool leave() {
    GraphNode node = path_.back().node;
    const std::uint32_t earliest = path_.back().earliest;
    const std::size_t first = path_.back().first_waiting;
    const auto edges = std::span(path_edges_).subspan(node.first_edge);
    if (node.sense == 0) make_whole(edges);
    waiting_edges_.insert(waiting_edges_.end(), edges.begin(), edges.end());
    node.edges = static_cast<std::uint32_t>(edges.size());
    path_edges_.resize(node.first_edge);
    node.first_edge = static_cast<std::uint32_t>(waiting_edges_.size() - node.edges);
    waiting_.push_back(node);
    moves_.resize(path_.back().first_move);
    path_.pop_back();

    // If it reaches nothing earlier, it and all that wait after it are one group.
    if (earliest == store_.record(node.number).steps) {
      const auto group = std::span(waiting_).subspan(first);
      if (!groups_.solve(group, waiting_edges_.data())) return false;
      waiting_edges_.resize(group.front().first_edge);
      waiting_.resize(first);
    }
    if (!path_.empty()) note_child(node.number, earliest);
    return true;
  }

  // Probabilities that were typed with a few digits would lose a little in every cycle.
  static void make_whole(std::span<GraphEdge> rolls) {
    double sum = 0;
    for (const GraphEdge& roll : rolls) sum += roll.share;
    require_whole(sum);
    for (GraphEdge& roll : rolls) roll.share /= sum;
  }

  void require_room() {
    const std::size_t room = std::max<std::size_t>(megabytes_, 1) << 20;
    const std::size_t most = std::min<std::size_t>(room / store_.bytes_each(), INT32_MAX);
    const std::size_t working = bytes_of(path_) + bytes_of(moves_) + bytes_of(path_edges_) +
                                bytes_of(waiting_) + bytes_of(waiting_edges_);
    const bool full =
        store_.size() + working / store_.bytes_each() > most || waiting_edges_.size() > INT32_MAX;
    if (!hooks_of(game_).key && (full || path_.size() > longest_without_keys)) {
      throw std::length_error(
          "the game is too large or too long to solve without the hook `key`, by which a position "
          "is known when it comes again");
    }
    if (full || will_not_fit(most)) {
      throw std::length_error("the game is too large to solve: " + std::to_string(room >> 20) +
                              " MB hold at most " + std::to_string(most) + " positions");
    }
  }

  // The estimates grow with the work done, and cost a small part of it. A puzzle may be solved long
  // before all its positions are seen.
  bool will_not_fit(std::size_t most) {
    if (!hooks_of(game_).key || (is_bounded_puzzle() && !hooks_of(game_).chance)) return false;
    return (visits_ == 1 << 16 || visits_ == 1 << 18 || visits_ == 1 << 20) &&
           surely_has_more_than(game_, path_.front().position, most, visits_ >> 12, counter_);
  }

  template <class T>
  static std::size_t bytes_of(const std::vector<T>& list) {
    return list.capacity() * sizeof(T);
  }

  const G& game_;
  PositionStore& store_;
  std::size_t megabytes_;
  NodeCounter& counter_;
  Probe probe_;
  WalkedGroups groups_;
  std::uint32_t visits_ = 0;
  std::vector<Frame> path_;
  std::vector<Move> moves_;
  std::vector<GraphEdge> path_edges_;
  std::vector<GraphNode> waiting_;  // Positions that were left, but whose group is not complete.
  std::vector<GraphEdge> waiting_edges_;
};

}  // namespace damier::detail
