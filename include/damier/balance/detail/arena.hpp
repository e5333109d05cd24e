// The three kinds of trial: random games, games between like players, and duels.
#pragma once

#include <damier/balance/detail/in_order.hpp>

namespace damier::detail::balancing {

struct Duel {
  Tally tally{};
  SampleGame best_game{};  // For the challenger.
};

// Each trial gets seeds of its own, and returns its cost where that is of use.
class Arena {
 public:
  using Taker = std::function<void(const Lot&)>;

  Arena(const Stage& stage, int threads, std::function<void(double)> progress)
      : stage_(stage), threads_(threads), progress_(std::move(progress)) {}

  // A lot has many games, since each is so short. The quota counts games.
  double random_games(std::uint64_t seed, Quota quota, double usual_plies,
                      const Taker& take) const {
    const std::size_t games = quota.lots;
    const auto size = static_cast<std::size_t>(std::clamp(20'000 / (usual_plies + 1), 1.0, 512.0));
    quota.lots = (games + size - 1) / size;
    const auto play = [&](std::size_t number) {
      Lot lot{.first_seed = seed + number * size};
      lot.batch = searches_of(stage_.game)
                      .random_games(stage_.game, stage_.course, lot.first_seed,
                                    std::min(size, games - number * size));
      for (const GameSummary& game : lot.batch.games) lot.work += (game.plies + 1) * nodes_a_ply;
      return lot;
    };
    return run(quota, take, [&] { return play; });
  }

  double self_play(std::uint64_t seed, const Quota& quota, const Settings& settings,
                   const Taker& take) const {
    return run(quota, take, [&] {
      return [seed, table = std::make_shared<GameTable>(stage_, settings, settings)](
                 std::size_t number) { return table->play(hash_fields(seed, number)[0]); };
    });
  }

  Duel duel(std::uint64_t seed, const Quota& quota, const Style& challenger,
            const Style& holder) const {
    Duel duel;
    int best = -2;
    const auto take = [&](const Lot& lot) {
      if (!lot.result) return;
      duel.tally.add(*lot.result);
      if (*lot.result > std::exchange(best, std::max(best, *lot.result)))
        duel.best_game = *lot.game;
    };
    run(quota, take, [&] {
      return [seed, table = std::make_shared<GameTable>(stage_, challenger, holder)](
                 std::size_t number) { return table->duel(hash_fields(seed, number)[0], number); };
    });
    return duel;
  }

 private:
  static constexpr double nodes_a_ply = 0.1;

  double run(const Quota& quota, const Taker& take,
             const std::function<InOrder::Player()>& make_player) const {
    if (stage_.stop.stop_requested() || quota.lots == 0 || quota.likely_cost > quota.cost) return 0;
    const auto take_and_tell = [&](const Lot& lot, double done) {
      take(lot);
      progress_(done);
    };
    return InOrder(quota, stage_.stop, take_and_tell).run(threads_, make_player);
  }

  const Stage& stage_;
  int threads_;
  std::function<void(double)> progress_;
};

}  // namespace damier::detail::balancing
