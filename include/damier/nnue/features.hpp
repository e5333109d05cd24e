// What a network knows of a game: the game's own features, or else its grid's.
#pragma once

#include <damier/core/detail/fingerprint.hpp>
#include <damier/core/detail/seats.hpp>
#include <damier/nnue/move_marks.hpp>
#include <damier/nnue/surroundings.hpp>
#include <damier/nnue/weight_file.hpp>
#include <damier/nnue/window_sums.hpp>
#include <optional>
#include <string>
#include <vector>

namespace damier::detail::learn {

inline constexpr long long most_features = 1 << 19;

template <class G>
concept Learnable = HasFeatures<G> || HasGrid<G>;

template <HasGrid G>
std::string cells_of(const G& game, const PositionOf<G>& position) {
  std::string cells(
      static_cast<std::size_t>(game.rows()) * static_cast<std::size_t>(game.columns()), '.');
  scan_cells(game, position, cells.data());
  return cells;
}

// Whether it has no features of its own. Throws if it has too many, or too many cells.
template <Learnable G>
bool learns_from_grid([[maybe_unused]] const G& game) {
  if constexpr (HasFeatures<G>) {
    const auto count = static_cast<long long>(game.feature_count());
    require_range("the number of features", count, hooks_of(game).grid ? 0 : 1, most_features);
    if (count > 0) return false;
  }
  if constexpr (HasGrid<G>) {
    require_range("the number of cells to learn from",
                  static_cast<long long>(game.rows()) * static_cast<long long>(game.columns()), 1,
                  most_cells);
  }
  return true;
}

// With no regard to any weights.
template <class G>
bool has_own_evaluation(const G& game) {
  if constexpr (std::same_as<G, AnyGame>) return game.rules()->has_own_evaluation;
  return hooks_of(untrained(game)).evaluate;
}

// What the seat after sees, if each sees itself in the place of the one before.
template <class G>
View next_view(const G& game, const View& view, const Outlook& outlook, int way) {
  return view.of_image(way, outlook.rows, outlook.columns)
      .with_pieces_handed_on(outlook.pieces, hooks_of(game).seats, count_seats(game));
}

template <Learnable G>
class Features {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using List = std::vector<std::uint32_t>;

  // As a weight file has them. Throws `InputError` if that is for another game.
  Features(G game, const WeightFile& file)
      : Features(std::move(game), Outlook::read(file.features()), file.version()) {
    file.require_game(shape_);
  }

  DAMIER_DETAIL_COLD Features(G game, Outlook outlook, int version = weights_version)
      : game_(std::move(game)), outlook_(std::move(outlook)), version_(version) {
    const Hooks& hooks = hooks_of(game_);
    shape_.features = outlook_.text();
    if (outlook_.own_unit && !has_own_evaluation(game_))
      throw InputError("the weights correct the game's own evaluation, but this game has none");
    if (learns_from_grid(game_)) {
      if constexpr (HasGrid<G>) use_grid();
    } else if constexpr (HasFeatures<G>) {
      if (outlook_.has_grid()) refuse(std::string(own_features));
      shape_.inputs = static_cast<std::size_t>(game_.feature_count());
    }
    const auto turns = static_cast<std::size_t>(count_seats(game_)) * (hooks.chance ? 2 : 1);
    phases_ = learning().phases > 0 ? static_cast<std::size_t>(learning().phases) : turns;
    shape_.phases = phases_ * outputs();
    if (!hooks.payoffs()) count_move_features();
    shape_.game = name(version);
  }

  // A `Learning::name` serves all rules. But a game that has features of its own names only those,
  // and not the grid on which it falls back.
  bool is_named() const {
    return !learning().name.empty() && !(hooks_of(game_).features && windows_);
  }

  // What a weight file of this version calls the game.
  DAMIER_DETAIL_COLD std::string name(int version) const {
    if constexpr (!HasPayoffs<G>) {
      if (version == 2 && (learning().name.empty() || windows_))
        return "rules " + std::to_string(fingerprint_of_version_2());
    }
    return is_named() ? std::string(learning().name) : "rules " + fingerprint();
  }

  // A move is known by what it leads to, since a game that learns need not name its moves.
  DAMIER_DETAIL_COLD std::string fingerprint() const {
    List features;
    return fingerprint_rules(game_, [&](const Move& /*move*/, const Position& child) {
      std::uint64_t sum = 0;
      if (const auto payoffs = final_values(game_, child); payoffs && hooks_of(game_).seats) {
        for (const double payoff : as_payoffs(game_, *payoffs))
          sum = scramble(sum) + std::bit_cast<std::uint32_t>(static_cast<float>(payoff) + 0.0F);
      }
      if constexpr (HasGrid<G>) {
        if (hooks_of(game_).grid) return sum + checksum(cells_of(game_, child));
      }
      if (!game_.outcome(child)) {
        features.clear();
        list(child, features);
        for (const std::uint32_t feature : features) sum += scramble(feature + 1);
      }
      return sum;
    });
  }

  // Whether they serve this file too.
  bool suit(const WeightFile& file) const {
    return file.version() == version_ && file.features() == shape_.features;
  }

  const G& game() const { return game_; }
  const Outlook& outlook() const { return outlook_; }
  const Shape& shape() const { return shape_; }
  const std::optional<Windows>& windows() const { return windows_; }
  const std::optional<BlockUses>& block_uses() const { return block_uses_; }
  const std::optional<MarkTable<G>>& marks() const { return marks_; }
  bool marks_moves() const { return shape_.move_patterns > 0; }
  const std::optional<Surroundings>& surroundings() const { return surroundings_; }

  // The grid's views, and the place among them of that of the side to move.
  const std::vector<View>& views() const { return views_; }
  std::size_t viewer(const Position& position) const {
    return outlook_.turn ? seat_to_move(game_, position) : 0;
  }

  // With seats, a network gives each one's payoff, from the mover's on.
  std::size_t outputs() const {
    return hooks_of(game_).seats ? static_cast<std::size_t>(count_seats(game_)) : 1;
  }

  // The first of the position's heads.
  std::size_t phase(const Position& position) const {
    if constexpr (learning_of<G>.phases > 0 || std::same_as<G, AnyGame>) {
      if (learning().phases > 0)
        return outputs() * checked("phase", game_.phase(position), phases_);
    }
    if (!hooks_of(game_).payoffs()) return static_cast<std::size_t>(game_.to_move(position));
    const bool rolls = detail::is_chance(game_, position);
    return outputs() * (seat_to_move(game_, position) + (rolls ? phases_ / 2 : 0));
  }

  // The board that the windows read. `spare` is any other.
  DAMIER_DETAIL_INLINE void scan(const Position& position, Board& board, Board& spare) const
    requires HasGrid<G>
  {
    board.scan(game_, position);
    if constexpr (!HasChance<G>) {
      if (outlook_.shows_open_cells) marks_->show_open_cells(game_, position, board, spare);
    }
  }

  template <class Visitor>
  DAMIER_DETAIL_INLINE void visit(const Position& position, Visitor visit) const {
    if constexpr (HasGrid<G>) {
      if (!HasFeatures<G> || windows_) {
        Board board(windows_->start());
        Board spare = outlook_.shows_open_cells ? board : Board();
        scan(position, board, spare);
        List features;
        windows_->list(board, views_[viewer(position)], features);
        for (const std::uint32_t feature : features) visit(feature);
        return;
      }
    }
    if constexpr (HasFeatures<G>) {
      for (const auto feature : game_.features(position))
        visit(checked("feature", feature, shape_.inputs));
    }
  }

  // These two append to the list. The second is for moves that have no marks.
  void list(const Position& position, List& features) const {
    visit(position, [&](std::uint32_t feature) { features.push_back(feature); });
  }

  void list(const Position& position, const Move& move, List& features) const {
    if (shape_.moves_read) {
      features.push_back(slot(position, move));
    } else if constexpr (HasMoveFeatures<G>) {
      add_own(game_.move_features(position, move), features);
    }
  }

  // A move's features, as the game lists them.
  void add_own(const auto& own, List& features) const {
    for (const auto feature : own)
      features.push_back(checked("move feature", feature, shape_.moves));
  }

  DAMIER_DETAIL_INLINE std::uint32_t slot(const Position& position, const Move& move) const {
    return static_cast<std::uint32_t>(slot_for(game_.to_move(position), move));
  }

  // Marks of one kind share their weights. Two players who see the grid alike have the same kinds.
  std::size_t first_kind(const Position& position) const {
    return outlook_.turn ? 0 : mark_roles * static_cast<std::size_t>(game_.to_move(position));
  }

  // The move feature of a mark.
  std::size_t row_of(std::size_t kind, std::size_t place) const {
    return kind * views_[0].places.size() + place;
  }

  // Of one of the game's own features.
  List parts(std::uint32_t feature) const {
    if constexpr (HasFeatureParts<G>) {
      List parts;
      for (const auto part : game_.feature_parts(static_cast<int>(feature)))
        parts.push_back(checked("part", part, 2 * most_features));
      return parts;
    }
    return {feature};
  }

 private:
  const Learning& learning() const { return hooks_of(game_).learning; }

  static std::uint32_t checked(const char* name, auto number, std::size_t count) {
    if (static_cast<std::size_t>(number) >= count) [[unlikely]]
      require_range((std::string("a ") + name).c_str(), static_cast<long long>(number), 0,
                    static_cast<long long>(count) - 1);
    return static_cast<std::uint32_t>(number);
  }

  [[noreturn]] void refuse(const std::string& own) const {
    const Outlook bare{outlook_.rows, outlook_.columns, outlook_.pieces};
    throw InputError("the weights are for " + printable(bare.text()) + ", but this game has " +
                     own);
  }

  DAMIER_DETAIL_COLD void use_grid() {
    const auto rows = static_cast<int>(game_.rows());
    const auto columns = static_cast<int>(game_.columns());
    if (outlook_.rows != rows || outlook_.columns != columns)
      refuse(Outlook::name_grid(rows, columns));
    windows_.emplace(outlook_, cells_of(game_, game_.start()));
    block_uses_.emplace(*windows_);
    shape_.inputs = windows_->feature_count();
    require_range("the number of features", static_cast<long long>(shape_.inputs), 1,
                  2 * most_features - 1);
    views_.emplace_back(windows_->start().size(), outlook_.symbols());
    while (outlook_.turn && std::ssize(views_) < count_seats(game_))
      views_.push_back(next_view(game_, views_.back(), outlook_, *outlook_.turn));
    if constexpr (!HasChance<G>) {
      if (outlook_.marks_moves || outlook_.shows_open_cells)
        marks_.emplace(game_, Board(windows_->start()));
    }
  }

  DAMIER_DETAIL_COLD void count_move_features() {
    const bool lists_own = hooks_of(game_).move_features && !windows_;
    shape_.moves_read = learning().orders_moves && !lists_own;
    if (shape_.moves_read) shape_.moves = 2 * move_slots;
    if constexpr (HasMoveFeatures<G>) {
      if (lists_own) shape_.moves = static_cast<std::size_t>(game_.move_feature_count());
    }
    if constexpr (HasGrid<G> && !HasPayoffs<G>) {
      if (!outlook_.marks_moves || !shape_.moves_read) return;
      const std::size_t kinds = mark_roles * (outlook_.turn ? 1 : 2);
      surroundings_.emplace(*windows_, outlook_.has_hexagons(), kinds);
      shape_.moves = row_of(kinds, 0);
      shape_.move_patterns = surroundings_->weight_count();
    }
  }

  // It saw too little of the rules, but stored files hold it.
  DAMIER_DETAIL_COLD std::uint32_t fingerprint_of_version_2() const {
    std::uint64_t print = 0;
    List features;
    for (int round = 0, work = 0; round < 8 && work < 4000; ++round) {
      Position position = game_.start();
      for (int ply = 0; ply < 200 && !game_.outcome(position); ++ply) {
        std::uint64_t least = UINT64_MAX;
        const Position parent = position;
        for (Move move : game_.legal_moves(parent)) {
          const Position child = game_.apply(parent, move);
          features.clear();
          if (windows_ || !game_.outcome(child)) list(child, features);
          std::uint64_t hash =
              hash_fields(print, game_.to_move(child), game_.outcome(child).value_or(1 << 16))[0];
          for (const std::uint32_t feature : features) hash += scramble(feature + print);
          if (hash < least) position = child;
          least = std::min(least, hash);
          ++work;
        }
        print = scramble(least);
      }
    }
    return static_cast<std::uint32_t>(print >> 32);
  }

  G game_;
  Outlook outlook_;
  int version_;
  Shape shape_;
  std::size_t phases_ = 0;
  std::optional<Windows> windows_;
  std::optional<BlockUses> block_uses_;
  std::vector<View> views_;
  std::optional<MarkTable<G>> marks_;
  std::optional<Surroundings> surroundings_;
};

// The weight for the places of a move's marks together; or for a move without any, for its hash.
template <class Move>
DAMIER_DETAIL_INLINE std::uint32_t weight_of_path(const Marks& marks, const View& view,
                                                  std::size_t kind, const Move& move) {
  std::uint64_t places = 0;
  for (const std::uint16_t cell : marks)
    places = places * 2 * most_cells + (cell == no_mark ? 0 : view.places[cell] + 1U);
  return Surroundings::weight_of_path((places == 0 ? ~hash_value(move) : places) * 8 + kind);
}

}  // namespace damier::detail::learn
