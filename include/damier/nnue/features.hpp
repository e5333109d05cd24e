// What a network knows of a game: the game's own features, or else its grid's.
#pragma once

#include <damier/core/detail/defaults.hpp>
#include <damier/core/detail/fingerprint.hpp>
#include <damier/core/detail/move_slot.hpp>
#include <damier/nnue/weight_file.hpp>
#include <damier/nnue/windows.hpp>
#include <optional>
#include <string>
#include <vector>

namespace damier::detail::learn {

inline constexpr long long most_features = 1 << 19;

template <class G>
concept Learnable = !HasPayoffs<G> && (HasFeatures<G> || HasGrid<G>);

template <HasGrid G>
std::string cells_of(const G& game, const PositionOf<G>& position) {
  std::string cells;
  for (int row = 0; row < static_cast<int>(game.rows()); ++row) {
    for (int column = 0; column < static_cast<int>(game.columns()); ++column)
      cells += game.piece_at(position, Cell{row, column});
  }
  return cells;
}

// The characters that a grid shows in random games.
template <HasGrid G>
std::string survey_pieces(const G& game) {
  const std::string start = cells_of(game, game.start());
  std::string pieces = ".";
  Random random;
  for (int round = 0, plies = 0; round < 500 && plies < 20'000; ++round) {
    PositionOf<G> position = game.start();
    for (int ply = 0; ply < 1000 && !game.outcome(position); ++ply, ++plies) {
      const std::string cells = cells_of(game, position);
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (start[cell] != '#' && cells[cell] != '\n' &&
            pieces.find(cells[cell]) == std::string::npos)
          pieces += cells[cell];
      }
      position = game.apply(position, random_move(game, position, random));
    }
  }
  std::sort(pieces.begin() + 1, pieces.end());
  return pieces;
}

template <Learnable G>
class Features {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using List = std::vector<std::uint32_t>;

  explicit Features(G game) : Features(std::move(game), "", weights_version) {}

  // As a weight file has them, which names the pieces that it knows.
  Features(G game, const WeightFile& file)
      : Features(std::move(game), file.features(), file.version()) {}

  Features(G game, std::string_view description, int version) : game_(std::move(game)) {
    const Hooks& hooks = hooks_of(game_);
    if constexpr (HasFeatures<G>) {
      require_range("the number of features", static_cast<long long>(game_.feature_count()),
                    hooks.grid ? 0 : 1, most_features);
      shape_.inputs = static_cast<std::size_t>(game_.feature_count());
      shape_.features = own_features;
    }
    if constexpr (HasGrid<G>) {
      if (shape_.inputs == 0) use_grid(description);
    }
    shape_.phases = learning().phases > 0 ? static_cast<std::size_t>(learning().phases) : 2;
    shape_.moves_read = learning().orders_moves && (windows_ || !hooks.move_features);
    if (shape_.moves_read) shape_.moves = 2 * move_slots;
    if constexpr (HasMoveFeatures<G>) {
      if (!windows_ && hooks.move_features)
        shape_.moves = static_cast<std::size_t>(game_.move_feature_count());
    }
    shape_.game = name(version);
  }

  // A `Learning::name` serves all rules. But a game that has features of its own names only those,
  // and not the grid on which it falls back.
  bool is_named() const {
    return !learning().name.empty() && !(hooks_of(game_).features && windows_);
  }

  // What a weight file of this version calls the game.
  DAMIER_DETAIL_COLD std::string name(int version) const {
    if (version == 2 && (learning().name.empty() || windows_))
      return "rules " + std::to_string(fingerprint_of_version_2());
    return is_named() ? std::string(learning().name) : "rules " + fingerprint();
  }

  // A move is known by what it leads to, since a game that learns need not name its moves.
  DAMIER_DETAIL_COLD std::string fingerprint() const {
    List features;
    return fingerprint_rules(game_, [&](const Move& /*move*/, const Position& child) {
      std::uint64_t sum = 0;
      if constexpr (HasGrid<G>) {
        if (hooks_of(game_).grid) return checksum(cells_of(game_, child));
      }
      if (!game_.outcome(child)) {
        features.clear();
        list(child, features);
        for (const std::uint32_t feature : features) sum += scramble(feature + 1);
      }
      return sum;
    });
  }

  const G& game() const { return game_; }
  const Shape& shape() const { return shape_; }
  const std::optional<Windows>& windows() const { return windows_; }

  std::size_t phase(const Position& position) const {
    if constexpr (learning_of<G>.phases > 0 || std::same_as<G, AnyGame>) {
      if (learning().phases > 0) return checked("phase", game_.phase(position), shape_.phases);
    }
    return static_cast<std::size_t>(game_.to_move(position));
  }

  // These append to the list.
  void list(const Position& position, List& features) const {
    if constexpr (HasGrid<G>) {
      if (windows_) {
        Board board(windows_->start());
        board.scan(game_, position);
        windows_->list(board, features);
        return;
      }
    }
    if constexpr (HasFeatures<G>) {
      for (const auto feature : game_.features(position))
        features.push_back(checked("feature", feature, shape_.inputs));
    }
  }

  void list(const Position& position, const Move& move, List& features) const {
    if (shape_.moves_read) {
      features.push_back(slot(position, move));
    } else if constexpr (HasMoveFeatures<G>) {
      for (const auto feature : game_.move_features(position, move))
        features.push_back(checked("move feature", feature, shape_.moves));
    }
  }

  DAMIER_DETAIL_INLINE std::uint32_t slot(const Position& position, const Move& move) const {
    return static_cast<std::uint32_t>(2 * slot_of(move) +
                                      static_cast<std::size_t>(game_.to_move(position)));
  }

  List parts(std::uint32_t feature) const {
    if (windows_) return windows_->parts(feature);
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

  DAMIER_DETAIL_COLD void use_grid(std::string_view description) {
    const auto rows = static_cast<int>(game_.rows());
    const auto columns = static_cast<int>(game_.columns());
    require_range("the number of cells to learn from", 1LL * rows * columns, 1, most_cells);
    const std::string grid =
        "a grid of " + std::to_string(rows) + "x" + std::to_string(columns) + " with ";
    const bool named = description.starts_with(grid) && description.size() > grid.size() &&
                       description.size() <= grid.size() + 256;
    const std::string pieces =
        named ? std::string(description.substr(grid.size())) : survey_pieces(game_);
    windows_.emplace(rows, columns, cells_of(game_, game_.start()), pieces);
    shape_.features = grid + pieces;
    shape_.inputs = windows_->feature_count();
    require_range("the number of features", static_cast<long long>(shape_.inputs), 1,
                  2 * most_features - 1);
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
  Shape shape_;
  std::optional<Windows> windows_;
};

// The plain way to a network's score, which any faster one must agree with.
template <class G, class Net>
Score score_afresh(const Features<G>& features, const Net& network, const PositionOf<G>& position) {
  std::vector<std::uint32_t> list;
  features.list(position, list);
  return network.score(Portable{}, Net::activate(network.sum_rows(list)), features.phase(position),
                       unit_of(features.game()));
}

}  // namespace damier::detail::learn
