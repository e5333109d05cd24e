// A place in a game that is being looked over, perhaps in a line that leaves it.
#pragma once

#include <damier/core/repetition.hpp>
#include <damier/play/record.hpp>
#include <optional>
#include <vector>

namespace damier::detail {

class Study {
 public:
  // At the game's end. `pass` is played unasked, and so is no step of its own.
  Study(PlayedGame<AnyGame> game, std::optional<AnyMove> pass)
      : game_(std::move(game)), line_(game_.moves), ply_(line_.size()), pass_(std::move(pass)) {}

  PlayedGame<AnyGame> so_far() const {
    return {.start = game_.start,
            .moves = {line_.begin(), line_.begin() + static_cast<std::ptrdiff_t>(ply_)},
            .start_text = game_.start_text};
  }

  std::size_t ply() const { return ply_; }
  std::size_t length() const { return line_.size(); }
  // The ply after which the line leaves the game, if it does.
  std::optional<std::size_t> branch() const { return branch_; }

  // To step back out of a line that was tried drops it. Each returns whether it could move at all.
  bool back(std::size_t steps) {
    const std::size_t from = ply_;
    for (; steps > 0 && ply_ > 0; --steps) {
      --ply_;
      while (ply_ > 0 && line_[ply_] == pass_) --ply_;
    }
    if (branch_ && ply_ <= *branch_) {
      line_ = game_.moves;
      branch_.reset();
    }
    return ply_ < from;
  }

  bool forward(std::size_t steps) {
    const std::size_t from = ply_;
    for (; steps > 0 && ply_ < line_.size(); --steps) {
      ++ply_;
      while (ply_ < line_.size() && line_[ply_] == pass_) ++ply_;
    }
    return ply_ > from;
  }

  void play(const AnyMove& move) {
    if (ply_ == line_.size() || line_[ply_] != move) {
      branch_ = std::min(branch_.value_or(ply_), ply_);
      line_.resize(ply_);
      line_.push_back(move);
    }
    ++ply_;
  }

 private:
  PlayedGame<AnyGame> game_;
  std::vector<AnyMove> line_;
  std::size_t ply_;
  std::optional<std::size_t> branch_;
  std::optional<AnyMove> pass_;
};

}  // namespace damier::detail
