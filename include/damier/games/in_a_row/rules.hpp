// N-in-a-row as its users hold it: one type for every size.
#pragma once

#include <damier/games/in_a_row/detail/plain_features.hpp>
#include <damier/games/in_a_row/detail/tier.hpp>
#include <damier/games/in_a_row/detail/weights.hpp>
#include <damier/nnue/features.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace damier {

/// Tic-tac-toe, gomoku, Connect Four and their kin: `InARow game({.rows = 6, .columns = 7,
/// .align = 4, .gravity = true});`. It has every member of `Game` and most hooks, from tier.hpp.
///
/// A `Position` is opaque: read it with `stone_at`. A `Move` is a cell's number: see `move_at`.
/// `evaluate` lies within ±999. Unless it was trained on a grid, it changes only its sign with the
/// side to move.
class InARow : public detail::in_a_row::Tier<16> {
 public:
  /// Throws `InputError` for a size past the limit, or a line that cannot fit.
  explicit InARow(const InARowRules& rules = {})
      : InARow(std::make_shared<LazyTables>(rules, nullptr), rules) {}

  /// With the contents of a weight file, in place of the shipped weights. Also throws `InputError`
  /// if that is for something else, or damaged.
  InARow(const InARowRules& rules, std::string_view weight_file)
      : InARow(InARow(rules).with_weights(weight_file)) {}

  /// Another size or other rules, with the same weights; or, if those were trained on one board's
  /// grid, with the shipped ones.
  InARow with_rules(const InARowRules& rules) const {
    // The tables know nothing of the size.
    if (rules.align == geometry().align && rules.exact == geometry().exact &&
        rules.renju == geometry().renju && tables()->grid() == nullptr)
      return {tables(), rules};
    return {std::make_shared<LazyTables>(rules, tables()->weights()), rules};
  }

  /// The size and rules.
  const InARowRules& rules() const { return geometry(); }

  /// The hook by which books and weights know them: `size=6x7 align=4 gravity`.
  std::string describe_rules() const {
    return "size=" + std::to_string(rows()) + "x" + std::to_string(columns()) +
           " align=" + std::to_string(rules().align) + (rules().gravity ? " gravity" : "") +
           (rules().exact ? " exact" : "") + (rules().renju ? " renju" : "");
  }

  /// The move onto a cell of the board.
  Move move_at(Cell cell) const { return geometry().number_of(cell); }
  /// The cell on which a move puts its stone.
  Cell cell_of(Move move) const { return geometry().cell_of(move); }

  /// Whose stone is on a cell, if any.
  std::optional<Player> stone_at(const Position& position, Cell cell) const {
    if (position.own.has(move_at(cell))) return position.mover;
    if (position.other.has(move_at(cell))) return opponent(position.mover);
    return std::nullopt;
  }

  /// The grid hook: `X` is the first player's stone, and `o` the second's.
  int rows() const { return rules().rows; }
  int columns() const { return rules().columns; }
  char piece_at(const Position& position, Cell cell) const {
    return detail::in_a_row::BoardGrid<16>{&geometry()}.piece_at(position, cell);
  }

  /// A position with any stones. Throws `InputError` for one off the board, on another, or in the
  /// air.
  Position set_up(const std::vector<Cell>& first, const std::vector<Cell>& second,
                  Player mover) const {
    Cells stones;
    const auto gather = [&](const std::vector<Cell>& cells) {
      const Cells before = stones;
      for (const Cell cell : cells) {
        if (!geometry().contains(cell)) {
          throw IllegalMove(std::to_string(cell.row) + "," + std::to_string(cell.column),
                            Refusal::off_board);
        }
        if (stones.has(move_at(cell))) throw IllegalMove(format_cell(cell), Refusal::taken);
        stones.set(move_at(cell));
      }
      return stones - before;
    };
    const Cells own = gather(mover == Player::first ? first : second);
    const Cells other = gather(mover == Player::first ? second : first);
    if (const Cells loose = stones - (stones << 1) - geometry().bottom;
        rules().gravity && !loose.empty()) {
      throw InputError("the stone on " + format_cell(cell_of(loose.front())) + " is in the air");
    }
    Position position = make_board(geometry(), own, other, mover);
    if (is_restricted(geometry(), position)) draw_if_stuck(geometry(), position);
    return position;
  }

  /// Under renju, why black may not play on an empty cell, whoever is to move.
  std::optional<Refusal> foul_at(const Position& position, Cell cell) const {
    if (!rules().renju || stone_at(position, cell)) return std::nullopt;
    return detail::in_a_row::foul_at(
        geometry(), position.mover == Player::first ? position.own : position.other,
        geometry().board - position.own - position.other, move_at(cell));
  }

  /// The stones of the winning lines. Empty unless the game is won.
  std::vector<Cell> winning_line(const Position& position) const {
    std::vector<Cell> line;
    const Cells& stones = position.verdict > 0 ? position.own : position.other;
    const Player winner = position.verdict > 0 ? position.mover : opponent(position.mover);
    for (const int cell : position.verdict != 0 ? stones : Cells{}) {
      if (winning_step(geometry(), stones, cell, winner) != 0) line.push_back(cell_of(cell));
    }
    return line;
  }

  /// The hook that takes search, solve and perft to the smallest storage that fits.
  template <class Visitor>
  auto specialize(const Position& position, Visitor visit) const {
    if (small_) return visit(*small_, detail::in_a_row::resized<1>(position));
    if (medium_) return visit(*medium_, detail::in_a_row::resized<4>(position));
    return visit(static_cast<const Tier&>(*this), position);
  }

  /// What `train` needs. A large board without gravity learns from its shapes, and its weights
  /// serve every such board. Any other has no features of its own, and learns from its grid.
  static constexpr Learning learning = detail::in_a_row::learning;
  InARow with_weights(std::string_view weight_file) const;
  int feature_count() const;
  std::vector<std::size_t> features(const Position& position) const;
  static auto feature_parts(int feature) {
    return detail::in_a_row::parts_of(static_cast<std::size_t>(feature));
  }
  static int move_feature_count() { return detail::in_a_row::move_feature::count; }
  std::vector<std::size_t> move_features(const Position& position, Move move) const {
    return all_move_features(position, {move}).front();
  }
  std::vector<std::vector<std::size_t>> all_move_features(const Position& position,
                                                          const std::vector<Move>& moves) const;
  int phase(const Position& position) const {
    return feature_count() > 0 ? 0 : static_cast<int>(position.mover);
  }

  // The notation: see core/hooks/text.hpp.

  /// A cell's name, such as `h8`.
  std::string format_cell(Cell cell) const { return detail::format_cell(as_named(cell)); }
  /// `h8`, or with gravity the column's number.
  std::string format_move(Move move) const;
  /// The board, with `X` for the first player and `O` for the second.
  std::string format_position(const Position& position) const;
  /// `h8` or `8 8` (row, column); with gravity, a column's number or letter.
  Move parse_move(const Position& position, std::string_view text) const;
  /// `h8 i9` or `h8i9`; with gravity `4 4 5 3`, `ddec` or, up to nine columns, `4453`.
  std::vector<Move> parse_moves(const Position& position, std::string_view text) const;
  /// The same from the start, or Gomocup's offsets from the centre: `0,0, 1,-1`.
  std::vector<Move> parse_opening(std::string_view text) const;

 private:
  using LazyTables = detail::in_a_row::LazyTables;
  using Small = detail::in_a_row::Tier<1>;
  using Medium = detail::in_a_row::Tier<4>;

  // Between a cell and its place in the notation, either way.
  Cell as_named(Cell cell) const {
    return {rules().rows_up ? rules().rows - 1 - cell.row : cell.row, cell.column};
  }

  // For the trainer, which knows only the current version.
  friend std::string upgrade_weights(const InARow& /*game*/, std::string_view file) {
    const bool has_shapes =
        file.starts_with(detail::in_a_row::version_1::kind) ||
        detail::learn::WeightFile(file).features() == detail::learn::own_features;
    return has_shapes ? write_weights(detail::in_a_row::read_weights(file)) : std::string(file);
  }

  // For the trainer too, whose first champion they are. Empty where it has no network.
  friend std::string weights_of(const InARow& game) { return game.own_weights(); }
  std::string own_weights() const;

  InARow(std::shared_ptr<LazyTables> shared_tables, const InARowRules& rules)
      : Tier(detail::in_a_row::validated(rules), std::move(shared_tables)) {
    if (detail::in_a_row::fits_one_word(rules)) {
      small_ = std::make_shared<const Small>(rules, tables());
    } else if ((rules.rows + 1) * rules.columns <= Medium::Cells::capacity) {
      medium_ = std::make_shared<const Medium>(rules, tables());
    }
  }

  std::shared_ptr<const Small> small_;
  std::shared_ptr<const Medium> medium_;
};

inline int InARow::feature_count() const {
  return detail::in_a_row::has_tactics(rules()) ? detail::in_a_row::feature_count : 0;
}

inline std::vector<std::size_t> InARow::features(const Position& position) const {
  return detail::in_a_row::PlainFeatures(geometry(), tables()->get(), position).of_position();
}

inline std::vector<std::vector<std::size_t>> InARow::all_move_features(
    const Position& position, const std::vector<Move>& moves) const {
  const detail::in_a_row::PlainFeatures plain(geometry(), tables()->get(), position);
  std::vector<std::vector<std::size_t>> features;
  features.reserve(moves.size());
  for (const Move move : moves) features.push_back(plain.of_move(move));
  return features;
}

inline std::string InARow::own_weights() const {
  if (const detail::in_a_row::GridWeights* const grid = tables()->grid()) {
    detail::in_a_row::Network network = grid->network;
    const auto outlook = detail::learn::Outlook::read(network.shape.features);
    network.shape.game = detail::learn::Features<InARow>(*this, outlook).shape().game;
    return write_weights(network);
  }
  if (feature_count() == 0) return "";
  return tables()->weights() ? write_weights(*tables()->weights())
                             : detail::from_base64(detail::in_a_row::shipped_weights);
}

inline InARow InARow::with_weights(std::string_view weight_file) const {
  using detail::in_a_row::GridWeights;
  using detail::in_a_row::Network;
  if (feature_count() == 0 && !weight_file.starts_with(detail::in_a_row::version_1::kind)) {
    if (const detail::learn::WeightFile file(weight_file);
        file.features() != detail::learn::own_features) {
      const detail::learn::Features<InARow> grid(*this, file);
      if (!file.has_network())
        return {std::make_shared<LazyTables>(rules(), tables()->weights()), rules()};
      if (grid.outlook().turn || grid.outlook().own_unit)
        throw InputError("the weights are for a game that has no with_weights of its own");
      auto weights = std::make_unique<const GridWeights>(GridWeights{
          *grid.windows(), *grid.block_uses(), grid.views()[0], file.read<Network>(grid.shape())});
      return {std::make_shared<LazyTables>(rules(), nullptr, std::move(weights)), rules()};
    }
  }
  auto network = std::make_shared<const Network>(detail::in_a_row::read_weights(weight_file));
  return {std::make_shared<LazyTables>(rules(), std::move(network)), rules()};
}

}  // namespace damier
