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
  std::int16_t best = none;  // `none` where the search does not tell the moves apart.
  bool labelled = false;     // Not in the random moves of an opening.
};

struct Episode {
  std::vector<Step> steps;
  // For each step, what each of the network's outputs is to stand for.
  std::vector<std::int16_t> labels;

  std::size_t outputs() const { return steps.empty() ? 1 : labels.size() / steps.size(); }
};

// How far one deep search lay from its forecast.
struct Deviation {
  int place;  // In `Forecasts::errors`.
  Score difference;
};

// The unit of work, which one thread plays and one file holds.
struct Batch {
  std::vector<Episode> games;
  std::vector<Deviation> deviations;
};

inline constexpr std::string_view batch_kind = "damier-self-play";
inline constexpr int batch_version = 3;

inline std::string write_batch(const Batch& batch) {
  NumberWriter writer;
  writer.write(static_cast<int>(batch.games.size()));
  for (const Episode& game : batch.games) {
    writer.write(static_cast<int>(game.steps.size()));
    writer.write(static_cast<int>(game.outputs()));
    for (const Step& step : game.steps) {
      for (const int number : {int{step.played}, int{step.best}, step.labelled ? 1 : 0})
        writer.write(number);
    }
    for (const int label : game.labels) writer.write(label);
  }
  writer.write(static_cast<int>(batch.deviations.size()));
  for (const Deviation& deviation : batch.deviations) {
    writer.write(deviation.place);
    writer.write(deviation.difference);
  }
  return seal(batch_kind, batch_version, writer.bytes());
}

inline Batch read_batch(std::string_view file) {
  const Unsealed sealed = unseal(batch_kind, 2, batch_version, file);
  NumberReader reader(sealed.payload);
  // Version 2 counts the games that are no mirror images, and has one label within each step.
  const bool is_old = sealed.version == 2;
  if (is_old) reader.read();
  Batch batch;
  for (int games = reader.read(); games > 0; --games) {
    Episode& game = batch.games.emplace_back();
    const auto read_label = [&] { read_within(reader, game.labels.emplace_back(), INT16_MAX); };
    const int steps = reader.read();
    const int outputs = is_old ? 0 : reader.read();
    while (std::ssize(game.steps) < steps) {
      Step& step = game.steps.emplace_back();
      read_within(reader, step.played, INT16_MAX);
      read_within(reader, step.best, INT16_MAX);
      if (is_old) read_label();
      step.labelled = reader.read() != 0;
    }
    while (std::ssize(game.labels) < std::int64_t{outputs} * std::ssize(game.steps)) read_label();
    game.steps.shrink_to_fit();
    game.labels.shrink_to_fit();
  }
  for (int count = reader.read(); count > 0; --count)
    batch.deviations.push_back({reader.read(), reader.read()});
  return batch;
}

}  // namespace damier::detail::learn
