// Games of self-play, as they are kept in memory and on disk.
#pragma once

#include <damier/core/detail/packing.hpp>
#include <damier/nnue/weight_file.hpp>
#include <vector>

namespace damier::detail::learn {

inline constexpr int label_scale = 4096;

// Moves count by their place among the legal ones, so that any `Move` can be stored.
struct Step {
  static constexpr std::int16_t none = -1;

  std::int16_t played = 0;
  std::int16_t best = none;   // `none` where the search does not tell the moves apart.
  std::int16_t label = 0;     // For the side to move.
  std::int16_t labelled = 0;  // 0 in the random moves of an opening.
};

using Episode = std::vector<Step>;

// How far one deep search lay from its forecast.
struct Deviation {
  int place;  // In `Forecasts::errors`.
  Score difference;
};

// The unit of work, which one thread plays and one file holds.
struct Batch {
  int played = 0;  // The games that are no mirror images.
  std::vector<Episode> games;
  std::vector<Deviation> deviations;
};

inline constexpr std::string_view batch_kind = "damier-self-play";
inline constexpr int batch_version = 2;

inline std::string write_batch(const Batch& batch) {
  NumberWriter writer;
  writer.write(batch.played);
  writer.write(static_cast<int>(batch.games.size()));
  for (const Episode& game : batch.games) {
    writer.write(static_cast<int>(game.size()));
    for (const Step& step : game) {
      for (const int number : {step.played, step.best, step.label, step.labelled})
        writer.write(number);
    }
  }
  writer.write(static_cast<int>(batch.deviations.size()));
  for (const Deviation& deviation : batch.deviations) {
    writer.write(deviation.place);
    writer.write(deviation.difference);
  }
  return seal(batch_kind, batch_version, writer.bytes());
}

inline Batch read_batch(std::string_view file) {
  NumberReader reader(unseal(batch_kind, batch_version, file));
  Batch batch{.played = reader.read(), .games = {}, .deviations = {}};
  for (int games = reader.read(); games > 0; --games) {
    Episode& game = batch.games.emplace_back();
    for (int steps = reader.read(); steps > 0; --steps) {
      Step& step = game.emplace_back();
      for (std::int16_t* number : {&step.played, &step.best, &step.label, &step.labelled})
        read_within(reader, *number, INT16_MAX);
    }
    game.shrink_to_fit();
  }
  for (int count = reader.read(); count > 0; --count)
    batch.deviations.push_back({reader.read(), reader.read()});
  return batch;
}

}  // namespace damier::detail::learn
