// Self-play for any game, kept on disk in batches: a stopped run loses only the batches in hand,
// and machines that share the folder can each play a part.
#pragma once

#include <damier/core/random.hpp>
#include <functional>
#include <span>
#include <vector>

#include "train/train.hpp"

namespace app {

struct Step {
  std::int16_t move = 0;
  std::int16_t score = 0;  // By search, for the side to move, before the move.
  bool explored = false;   // The move was random, so what follows says nothing of this position.
};

using PlayedGame = std::vector<Step>;
using GameMaker = std::function<PlayedGame(damier::Random&)>;

class Generation {
 public:
  // `games` is scaled by the options.
  Generation(const TrainOptions& options, int number, int games, std::size_t batch_size);

  // Plays this shard's missing batches, and returns whether every batch is now there.
  // `new_maker` is called once for each batch.
  bool play(const std::function<GameMaker()>& new_maker) const;

  // Calls `visit` for each game, and says whether it is one of those held out from fitting.
  void read(const std::function<void(const PlayedGame&, bool held_out)>& visit) const;

  std::filesystem::path weights_path() const;

 private:
  std::filesystem::path batch_path(std::size_t batch) const;

  const TrainOptions& options_;
  int number_;
  std::size_t games_;
  std::size_t batch_size_;
};

// The last of a schedule's generations that the options ask for.
int last_generation(const TrainOptions& options, std::size_t scheduled);

// The label of each step, in a game whose sides alternate: its own value, blended with the labels
// of the steps after it. With `foresight` 1 the label is the game's result, and with 0 the
// search's.
std::vector<float> blend_labels(const PlayedGame& game, float foresight,
                                const std::function<float(int)>& value_of);

}  // namespace app
