// Positions, moves and rules whose types have been erased.
#pragma once

#include <damier/core/detail/address.hpp>
#include <damier/core/detail/box.hpp>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/detail/move_slot.hpp>
#include <damier/core/detail/seats.hpp>
#include <memory>
#include <string>
#include <vector>

namespace damier {

/// A position of an `AnyGame`. `as<Position>()` gives back the game's own.
struct AnyPosition : detail::Box<64> {
  using Box::Box;
};

/// A move of an `AnyGame`. `as<Move>()` gives back the game's own.
class AnyMove : public detail::Box<24> {
 public:
  AnyMove() = default;
  template <class Move>
  AnyMove(std::in_place_t tag, const Move& move) : Box(tag, move), type_(&type_of<Move>) {}

  /// The hash of the game's own move, by which tables of moves are indexed.
  std::uint64_t move_hash() const { return type_->hash(*this); }

  friend bool operator==(const AnyMove& one, const AnyMove& other) {
    return one.type_ != nullptr && other.type_ != nullptr ? one.type_->equal(one, other)
                                                          : one.type_ == other.type_;
  }

 private:
  struct Type {
    bool (*equal)(const Box&, const Box&);
    std::uint64_t (*hash)(const Box&);
  };

  template <class Move>
  static constexpr Type type_of{
      [](const Box& one, const Box& other) -> bool { return one.as<Move>() == other.as<Move>(); },
      [](const Box& move) { return detail::hash_value(move.as<Move>()); }};

  const Type* type_ = nullptr;
};

namespace detail {

// The hooks that list some of the legal moves.
enum class MoveKind : std::uint8_t { legal, forced, plausible, noisy };

// The table of functions behind `AnyGame`, which documents them. `RulesOf` fills it in.
class AnyRules {
 public:
  using Position = AnyPosition;
  using Move = AnyMove;
  using Moves = std::vector<AnyMove>;
  using Numbers = std::vector<long long>;

  virtual ~AnyRules() = default;

  virtual Position start() const = 0;
  virtual int seat_to_move(const Position&) const = 0;
  virtual Moves moves(const Position&, MoveKind) const = 0;
  virtual Position apply(const Position&, const Move&) const = 0;
  virtual std::optional<Score> outcome(const Position&) const = 0;

  virtual bool is_chance(const Position&) const = 0;
  virtual double probability(const Position&, const Move&) const = 0;
  virtual std::optional<SeatValues<AnyGame>> payoffs(const Position&) const = 0;
  virtual SeatValues<AnyGame> guess_payoffs(const Position&) const = 0;
  virtual PayoffBounds payoff_bounds(const Position&) const = 0;

  virtual Score evaluate(const Position&) const = 0;
  virtual Key128 key(const Position&, bool canonical) const = 0;
  virtual int priority(const Position&, const Move&, const Position& child) const = 0;
  virtual int moves_left(const Position&) const = 0;
  virtual Bounds bounds(const Position&, Score target) const = 0;
  virtual float prior(const Position&, const Move&) const = 0;
  virtual Move random_move(const Position&, Random&) const = 0;
  virtual char piece_at(const Position&, Cell) const = 0;

  virtual Score take_banked(Position&) const = 0;
  virtual Place place(const Position&) const = 0;
  virtual std::optional<Address> address(const Position&, Addressing) const = 0;

  virtual std::string describe_rules() const = 0;
  virtual std::string format_move(const Move&) const = 0;
  virtual std::string format_position(const Position&) const = 0;
  virtual Move parse_move(const Position&, std::string_view) const = 0;
  virtual Moves parse_moves(const Position&, std::string_view) const = 0;
  virtual Position parse_position(std::string_view) const = 0;
  virtual Moves parse_opening(std::string_view) const = 0;
  virtual std::vector<Cell> winning_line(const Position&) const = 0;

  virtual Numbers features(const Position&) const = 0;
  virtual Numbers feature_parts(int feature) const = 0;
  virtual Numbers move_features(const Position&, const Move&) const = 0;
  virtual std::vector<Numbers> all_move_features(const Position&,
                                                 const std::vector<Move>&) const = 0;
  virtual int phase(const Position&) const = 0;
  virtual void scan(const Position&, char* cells) const = 0;
  // Like `guess_payoffs`, it takes no notice of a `Trainable`'s weights.
  virtual Score own_evaluation(const Position&) const = 0;
  virtual std::optional<SeatValues<AnyGame>> learnt_payoffs(const Position&) const = 0;
  virtual std::shared_ptr<const AnyRules> with_weights(std::string_view file) const = 0;
  virtual std::string weights() const = 0;
  virtual std::string in_current_format(std::string_view weights) const = 0;

  // What never changes is asked once.
  Hooks hooks;
  bool has_own_evaluation = false;
  bool runs_network = false;  // It has `with_weights` of its own, and not from `Trainable`.
  int seats = 2;
  Score max_margin = 0;
  int rows = 0;
  int columns = 0;
  long long feature_count = 0;
  long long move_feature_count = 0;
  std::optional<std::string_view> bytes;  // Of a game that is only plain numbers.
};

}  // namespace detail

}  // namespace damier
