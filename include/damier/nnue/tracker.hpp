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
    spare_ = WindowSums<Net>(*features_->windows());
    touched_.resize(features_->windows()->count() + 1);
    child_ = spare_.board;
    if (!features_->marks_moves()) return;
    surroundings_ = features_->surroundings();
    merits_.resize(features_->shape().moves);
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

  DAMIER_DETAIL_INLINE int priority(const Position& position, Move move)
    requires(learning_of<G>.orders_moves)
  {
    const Net& network = model_->network;
    if (!model_->has_network()) [[unlikely]]
      return own_priority(position, move);
    if (HasMoveFeatures<G> && !network.shape.moves_read) {
      int sum = 0;
      touched_.clear();
      features_->list(position, move, touched_);
      for (const std::uint32_t feature : touched_) sum += network.move_weights[feature];
      return sum;
    }
    if constexpr (HasGrid<G>) {
      if (features_->marks_moves()) return priority_by_marks(position, move);
    }
    return network.priority(seen(position).inputs, features_->slot(position, move));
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

  DAMIER_DETAIL_COLD void add_frames() { frames_.resize(2 * frames_.size()); }

  DAMIER_DETAIL_INLINE const Frame& seen(const Position& position) {
    if (!frames_[ply_].is_seen) see(position);
    return frames_[ply_];
  }

  DAMIER_DETAIL_APART void see(const Position& position) {
    Frame& frame = frames_[ply_];
    with_kernels([&](auto set) {
      frame.inputs = Net::activate(sums_of(frame, position));
      frame.score = model_->score(set, position, frame.inputs);
    });
    frame.is_seen = true;
    frame.number = ++positions_;
  }

  DAMIER_DETAIL_INLINE typename Net::Sums sums_of([[maybe_unused]] Frame& frame,
                                                  const Position& position) {
    if constexpr (HasGrid<G> && HasFeatures<G>) {
      return features_->windows() ? follow(frame, position) : model_->sums_of(position);
    } else if constexpr (HasGrid<G>) {
      return follow(frame, position);
    } else {
      return model_->sums_of(position);
    }
  }

  DAMIER_DETAIL_INLINE const typename Net::Sums& follow(Frame& frame, const Position& position) {
    const Windows& windows = *features_->windows();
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
    const View& view = features_->views()[viewer];
    if (before != nullptr) {
      frame.grid.follow(*before, windows, view, model_->network, touched_.data());
    } else {
      frame.grid.start_afresh(windows, view, model_->network);
    }
    return frame.grid.sums;
  }

  DAMIER_DETAIL_APART void make_room(Frame& frame) const {
    frame.grid = WindowSums<Net>(*features_->windows());
  }

  DAMIER_DETAIL_INLINE int priority_by_marks(const Position& position, const Move& move) {
    const Frame& frame = seen(position);
    const View& view = features_->views()[frame.viewer];
    if (std::exchange(drawn_, frame.number) != frame.number)
      surroundings_.draw(frame.grid.board, view);
    const Marks marks =
        features_->marks()->find(model_->game(), position, move, frame.grid.board, child_);
    const std::size_t kind = features_->first_kind(position);
    int sum = model_->network.move_patterns[pattern_of(marks, view, kind, move)];
    for (std::size_t role = 0; role < mark_roles; ++role) {
      if (marks[role] == no_mark) continue;
      const std::size_t place = view.places[marks[role]];
      Merit& merit = merits_[features_->row_of(kind + role, place)];
      if (merit.number != frame.number) merit = {frame.number, merit_of(frame, kind + role, place)};
      sum += merit.priority;
    }
    return sum;
  }

  DAMIER_DETAIL_INLINE int merit_of(const Frame& frame, std::size_t kind, std::size_t place) const {
    const Net& network = model_->network;
    int sum = network.priority(frame.inputs, features_->row_of(kind, place));
    surroundings_.visit_patterns(
        place, kind, [&](std::uint32_t pattern) { sum += network.move_patterns[pattern]; });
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
  std::vector<std::uint32_t> touched_;
  Surroundings surroundings_;
  std::vector<Merit> merits_;
  std::uint32_t positions_ = 0;
  std::uint32_t drawn_ = 0;  // The number of the position in `surroundings_`.
};

}  // namespace damier::detail::learn
