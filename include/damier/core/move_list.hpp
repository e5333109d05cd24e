// A list of moves that never allocates.
#pragma once

#include <array>
#include <cstddef>
#include <damier/core/detail/compiler.hpp>
#include <initializer_list>
#include <stdexcept>

namespace damier {

/// A container of at most `Capacity` moves.
template <class Move, std::size_t Capacity>
class MoveList {
 public:
  using value_type = Move;

  // Not `= default`: `MoveList{}` would then zero every slot.
  MoveList() {}  // NOLINT(modernize-use-equals-default)

  /// Throws `std::length_error` for more than `Capacity` moves.
  MoveList(std::initializer_list<Move> moves) {
    for (const Move& move : moves) push_back(move);
  }

  /// Appends a move. Throws `std::length_error` when the list is full.
  void push_back(const Move& move) {
    if (size_ == Capacity) throw std::length_error("a MoveList is full: raise its capacity");
    moves_[size_++] = move;
  }

  /// The rest is as in `std::vector`.
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const Move& operator[](std::size_t index) const { return moves_[index]; }
  Move& operator[](std::size_t index) { return moves_[index]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }
  Move* begin() { return moves_.data(); }
  Move* end() { return moves_.data() + size_; }

 private:
  std::size_t size_ = 0;
  std::array<Move, Capacity> moves_;
};

}  // namespace damier
