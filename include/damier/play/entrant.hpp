// A computer as one side of a match.
#pragma once

#include <damier/play/computer.hpp>
#include <damier/play/match.hpp>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace damier {

/// For `play_match`. Each game gets a player with the computer's settings and a seed of its own.
/// Tables are made once for each game in parallel, not once for each game.
inline Entrant<AnyGame> entrant(AnyComputer computer) {
  struct Pool {
    AnyComputer model;  // Never plays, so any thread may read it.
    std::mutex mutex{};
    std::vector<std::unique_ptr<AnyComputer>> idle{};
  };
  const Settings settings = computer.settings();
  Settings bare = settings;
  bare.options.table_megabytes = 0;
  const std::shared_ptr<Pool> pool(new Pool{computer.with_settings(bare)});
  pool->idle.push_back(std::make_unique<AnyComputer>(std::move(computer)));
  return [pool, settings](Player, std::uint64_t seed) -> Mover<AnyGame> {
    std::unique_ptr<AnyComputer> taken;
    if (const std::scoped_lock lock(pool->mutex); !pool->idle.empty()) {
      taken = std::move(pool->idle.back());
      pool->idle.pop_back();
    }
    if (!taken) taken = std::make_unique<AnyComputer>(pool->model.with_settings(settings));
    taken->reseed(seed + settings.options.seed.value_or(0));
    const std::shared_ptr<AnyComputer> player(taken.release(), [pool](AnyComputer* done) {
      const std::scoped_lock lock(pool->mutex);
      pool->idle.emplace_back(done);
    });
    return [player](const AnyPosition& position, const std::vector<AnyMove>& moves) {
      player->set_earlier({player->game(), player->game().start(), moves});
      return player->think(position).line.front();
    };
  };
}

/// The same, for a `Computer`.
template <class G, class E>
Entrant<G> entrant(Computer<G, E> computer) {
  return detail::convert<Entrant<G>>(entrant(std::move(computer.any())));
}

/// `play_match` between two computers, each with any evaluator.
template <CheckedGame G, class One, class Other>
Tally play_match(const G& game, Computer<G, One> one, Computer<G, Other> other,
                 const std::vector<std::vector<MoveOf<G>>>& openings,
                 const MatchOptions& options = {},
                 const std::function<void(const MatchGame<MoveOf<G>>&)>& report = {}) {
  return play_match<G>(game, entrant(std::move(one)), entrant(std::move(other)), openings, options,
                       report);
}

}  // namespace damier
