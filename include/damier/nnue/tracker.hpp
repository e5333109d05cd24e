// A network's values and its order of moves, along the path of a search.
#pragma once

#include <damier/nnue/model.hpp>

namespace damier::detail::learn {

// It does no work for a position until it is asked about it. A grid's sums then follow from those
// of the nearest position above that has the same view.
template <class G, class Net>
class NetworkTracker {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  explicit NetworkTracker(const Model<G, Net>& model)
      : model_(&model), features_(model.features.get()) {
    if (!model.has_network() || !features_->windows()) return;
    spare_ = model.empty_grid;
    child_ = spare_.board;
    if (!features_->marks_moves()) return;
    merits_.resize(features_->shape().moves + 1);
    wanted_.resize(merits_.size());
  }

  void reset(const Position& /*root*/) {
    ply_ = 0;
    frames_[0].is_seen = false;
  }

  DAMIER_DETAIL_INLINE void push(const Position& /*parent*/, Move /*move*/,
                                 const Position& /*child*/) {
    if (++ply_ == frames_.size()) [[unlikely]]
      add_frames();
    frames_[ply_].is_seen = false;
  }

  void pop() { --ply_; }

  Score evaluate(const Position& position) {
    if (!model_->has_network()) [[unlikely]]
      return own_evaluation(model_->game(), position);
    return seen(position).score;
  }

  // See `HasOdds`.
  bool gives_odds() const { return model_->has_network(); }

  int priority(const Position& position, Move move)
    requires(learning_of<G>.orders_moves)
  {
    struct {
      Move move;
      int priority;
    } one{move, 0};
    rank_all(position, std::span(&one, 1));
    return one.priority;
  }

  // Gives each element's `move` its `priority`, which is quicker than one by one.
  template <class Ranked>
  DAMIER_DETAIL_INLINE void rank_all(const Position& position, std::span<Ranked> moves) {
    if constexpr (HasGrid<G> && !HasPayoffs<G>) {
      if (model_->has_network() && features_->marks_moves()) return rank_by_marks(position, moves);
    }
    for (Ranked& ranked : moves) ranked.priority = priority_without_marks(position, ranked.move);
  }

 private:
  static constexpr std::size_t no_viewer = SIZE_MAX;

  struct Frame {
    WindowSums<Net> grid;
    typename Net::Sums inputs{};
    std::size_t viewer = no_viewer;  // Of `grid`, which may be that of an earlier position.
    std::uint32_t number = 0;        // Tells the position from all others.
    Score score = 0;
    bool is_seen = false;
  };

  // Of one mark, in the position that has this number.
  struct Merit {
    std::uint32_t number;
    int priority;
  };

  struct Mark {
    std::uint16_t kind;
    std::uint16_t place;
  };

  DAMIER_DETAIL_COLD void add_frames() { frames_.resize(2 * frames_.size()); }

  DAMIER_DETAIL_INLINE const Frame& seen(const Position& position) {
    if (!frames_[ply_].is_seen) see(position);
    return frames_[ply_];
  }

  DAMIER_DETAIL_APART void see(const Position& position) {
    Frame& frame = frames_[ply_];
    with_kernels([&](auto set) {
      frame.inputs = Net::activate(sums_of(set, frame, position));
      frame.score = model_->score(set, position, frame.inputs);
    });
    frame.is_seen = true;
    frame.number = ++positions_;
  }

  template <class Set>
  DAMIER_DETAIL_INLINE typename Net::Sums sums_of([[maybe_unused]] Set set,
                                                  [[maybe_unused]] Frame& frame,
                                                  const Position& position) {
    if constexpr (HasGrid<G> && HasFeatures<G>) {
      return features_->windows() ? follow(set, frame, position) : model_->sums_of(position);
    } else if constexpr (HasGrid<G>) {
      return follow(set, frame, position);
    } else {
      return model_->sums_of(position);
    }
  }

  template <class Set>
  DAMIER_DETAIL_INLINE const typename Net::Sums& follow(Set set, Frame& frame,
                                                        const Position& position) {
    const std::size_t viewer = features_->viewer(position);
    const WindowSums<Net>* before = nullptr;
    for (std::size_t ply = ply_; ply-- > 0 && before == nullptr;) {
      if (frames_[ply].is_seen && frames_[ply].viewer == viewer) before = &frames_[ply].grid;
    }
    if (before == nullptr && frame.viewer == viewer) {
      std::swap(frame.grid, spare_);
      before = &spare_;
    }
    if (frame.viewer == no_viewer) [[unlikely]]
      make_room(frame);
    frame.viewer = viewer;
    features_->scan(position, frame.grid.board, child_);
    frame.grid.follow(set, before != nullptr ? *before : model_->empty_grid, *features_->windows(),
                      *features_->block_uses(), features_->views()[viewer], model_->network);
    return frame.grid.sums;
  }

  DAMIER_DETAIL_APART void make_room(Frame& frame) const { frame.grid = model_->empty_grid; }

  // Many moves share a mark, and its merit is found once. That takes three passes, but no branch
  // that is hard to predict, so the processor can wait for many weights at a time.
  template <class Ranked>
  DAMIER_DETAIL_APART void rank_by_marks(const Position& position, std::span<Ranked> moves) {
    const Frame& frame = seen(position);
    if (rows_.size() < moves.size()) rows_.resize(moves.size());
    with_small_kernels([&](auto /*set*/) {
      for (const Mark mark : std::span(wanted_.data(), find_marks(frame, position, moves)))
        merits_[features_->row_of(mark.kind, mark.place)].priority = merit_of(frame, mark);
      for (auto rows = rows_.begin(); Ranked & ranked : moves) {
        for (const std::uint32_t row : *rows++) ranked.priority += merits_[row].priority;
      }
    });
  }

  // Returns how many of them it has left in `wanted_`.
  template <class Ranked>
  DAMIER_DETAIL_INLINE std::size_t find_marks(const Frame& frame, const Position& position,
                                              std::span<Ranked> moves) {
    const View& view = features_->views()[frame.viewer];
    const std::size_t mover = seat_to_move(model_->game(), position);
    const std::size_t kind = features_->first_kind(position);
    const std::size_t cells = view.places.size();
    const auto no_row = static_cast<std::uint32_t>(merits_.size() - 1);
    const std::uint32_t number = frame.number;
    std::size_t count = 0;
    auto* rows = rows_.data();
    for (Ranked& ranked : moves) {
      const Marks marks = features_->marks()->find(model_->game(), position, mover, ranked.move,
                                                   frame.grid.board, child_);
      const int priority =
          model_->network.move_patterns[weight_of_path(marks, view, kind, ranked.move)];
      DAMIER_DETAIL_UNROLL
      for (std::size_t role = 0; role < mark_roles; ++role) {
        (*rows)[role] = no_row;
        if (marks[role] == no_mark) continue;
        const Mark mark{static_cast<std::uint16_t>(kind + role), view.places[marks[role]]};
        const std::size_t row = mark.kind * cells + mark.place;
        (*rows)[role] = static_cast<std::uint32_t>(row);
        wanted_[count] = mark;
        count += std::exchange(merits_[row].number, number) != number ? 1 : 0;
      }
      ranked.priority = priority;
      ++rows;
    }
    return count;
  }

  DAMIER_DETAIL_INLINE int merit_of(const Frame& frame, Mark mark) const {
    const Net& network = model_->network;
    int sum = network.priority(frame.inputs, features_->row_of(mark.kind, mark.place));
    features_->surroundings()->visit_weights(
        mark.place, mark.kind, [&](std::size_t window) { return frame.grid.pattern(window); },
        [&](std::uint32_t weight) { sum += network.move_patterns[weight]; });
    return sum;
  }

  DAMIER_DETAIL_INLINE int priority_without_marks(const Position& position, const Move& move) {
    const Net& network = model_->network;
    if (!model_->has_network()) [[unlikely]]
      return own_priority(position, move);
    if (!HasMoveFeatures<G> || network.shape.moves_read)
      return network.priority(seen(position).inputs, features_->slot(position, move));
    int sum = 0;
    move_features_.clear();
    features_->list(position, move, move_features_);
    for (const std::uint32_t feature : move_features_) sum += network.move_weights[feature];
    return sum;
  }

  int own_priority([[maybe_unused]] const Position& position, [[maybe_unused]] Move move) const {
    [[maybe_unused]] const G& game = model_->game();
    if constexpr (HasPriority<G>) return game.priority(position, move, game.apply(position, move));
    return 0;
  }

  WindowSums<Net> spare_;
  Board child_;  // Room to look at one.
  const Model<G, Net>* model_;
  const Features<G>* features_;
  std::vector<Frame> frames_{8};
  std::size_t ply_ = 0;
  std::vector<std::uint32_t> move_features_;
  std::vector<Merit> merits_;  // By a mark's row. The last is for no mark, and stays 0.
  std::vector<Mark> wanted_;
  std::vector<std::array<std::uint32_t, mark_roles>> rows_;  // Of the moves that are being ranked.
  std::uint32_t positions_ = 0;
};

}  // namespace damier::detail::learn
