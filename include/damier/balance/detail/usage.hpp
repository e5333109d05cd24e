// Which moves and cells the games use.
#pragma once

#include <damier/balance/results.hpp>
#include <damier/core/detail/grid_text.hpp>
#include <damier/play/played_game.hpp>
#include <memory>
#include <unordered_map>
#include <unordered_set>

namespace damier::detail::balancing {

// What chance alone would have used so often, and yet is never used, is no accident.
inline constexpr double telling_uses = 20;

class CellUse {
 public:
  explicit CellUse(const AnyGame& game)
      : game_(game),
        cells_(static_cast<std::size_t>(game.rows()) * static_cast<std::size_t>(game.columns())) {}

  void add(AnyPosition position, const SampleGame& played) {
    if (cells_.empty()) return;
    ++games_;
    std::string before(cells_.size(), '.');
    std::string after = before;
    scan_cells(game_, position, before.data());
    for (const AnyMove& move : played.moves) {
      position = game_.apply(position, move);
      scan_cells(game_, position, after.data());
      for (std::size_t cell = 0; cell < cells_.size(); ++cell)
        cells_[cell].changes += before[cell] != after[cell] ? 1 : 0;
      before.swap(after);
    }
    const auto winner =
        played.payoffs && game_.seats() > 1 ? sole_winner(*played.payoffs) : std::nullopt;
    for (std::size_t cell = 0; winner && cell < cells_.size(); ++cell) {
      if (const auto owner = owner_of(game_, before[cell]))
        cells_[cell].holder.add(static_cast<std::size_t>(*owner) == *winner ? 1 : -1);
    }
  }

  int games() const { return games_; }

  void add_maps_to(GameShape& shape) const {
    for (std::size_t cell = 0; games_ > 0 && cell < cells_.size(); ++cell) {
      const Tally& holder = cells_[cell].holder;
      shape.changes.push_back(cells_[cell].changes / games_);
      shape.holder_wins.push_back(holder.games() < telling_uses ? std::nullopt
                                                                : std::optional(holder.score()));
    }
  }

  // The cells that change neither in these games nor in the others.
  std::vector<Cell> unused(const CellUse& others, const AnyPosition& start) const {
    std::vector<Cell> unused;
    double changes = 0;
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      const Cell cell{static_cast<int>(index) / game_.columns(),
                      static_cast<int>(index) % game_.columns()};
      const double here = cells_[index].changes + others.cells_[index].changes;
      if (here == 0 && game_.piece_at(start, cell) != '#') unused.push_back(cell);
      changes += here;
    }
    const bool telling = games_ + others.games_ >= 100 &&
                         changes >= telling_uses * static_cast<double>(cells_.size());
    return telling ? unused : std::vector<Cell>{};
  }

 private:
  struct Counts {
    double changes = 0;
    Tally holder{};
  };

  const AnyGame& game_;
  std::vector<Counts> cells_;
  int games_ = 0;
};

class MoveUse {
 public:
  struct Offer {
    AnyMove move;
    std::shared_ptr<const SampleGame> game;  // One that passes it over; null once it is played.
    std::size_t step = 0;
    double random_uses = 0;
  };

  explicit MoveUse(const AnyGame& game) : game_(game) {}

  // Listing the legal moves is slow, so only the first games show which are on offer. A game that
  // comes again is no new evidence.
  void add(AnyPosition position, const std::shared_ptr<const SampleGame>& played,
           std::uint64_t trace) {
    const bool lists =
        listed_ < most_listed && traces_.size() < most_games && traces_.insert(trace).second;
    if (!lists && std::ranges::none_of(offers_, is_unused)) return;
    for (std::size_t step = 0; const AnyMove& move : played->moves) {
      if (!game_.is_chance(position)) {
        if (lists) list(position, {move, played, step});
        if (const auto known = places_.find(move); known != places_.end())
          offers_[known->second].game.reset();
      }
      position = game_.apply(position, move);
      ++step;
    }
  }

  // In the order in which they first came up.
  std::vector<Offer> unused() const {
    std::vector<Offer> unused;
    std::ranges::copy_if(offers_, std::back_inserter(unused), is_unused);
    return unused;
  }

 private:
  static constexpr std::size_t most_listed = 4'000'000;
  static constexpr std::size_t most_games = 2000;
  static constexpr std::size_t most_kinds = 4096;

  struct Hash {
    std::size_t operator()(const AnyMove& move) const {
      return static_cast<std::size_t>(move.move_hash());
    }
  };

  static bool is_unused(const Offer& offer) {
    return offer.game && offer.random_uses >= telling_uses;
  }

  void list(const AnyPosition& position, Offer offer) {
    const std::vector<AnyMove> moves = game_.legal_moves(position);
    listed_ += moves.size() + 10;
    for (const AnyMove& move : moves) {
      auto known = places_.find(move);
      if (known == places_.end()) {
        if (offers_.size() == most_kinds) continue;
        known = places_.emplace(move, offers_.size()).first;
        offer.move = move;
        offers_.push_back(offer);
      }
      offers_[known->second].random_uses += 1 / static_cast<double>(moves.size());
    }
  }

  const AnyGame& game_;
  std::vector<Offer> offers_;
  std::unordered_map<AnyMove, std::size_t, Hash> places_;
  std::unordered_set<std::uint64_t> traces_;
  std::size_t listed_ = 0;
};

}  // namespace damier::detail::balancing
