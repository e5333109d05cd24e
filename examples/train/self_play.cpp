#include "train/self_play.hpp"

#include <algorithm>
#include <atomic>
#include <damier/core/detail/files.hpp>
#include <damier/core/detail/packing.hpp>
#include <damier/core/lines.hpp>
#include <damier/search/detail/threads.hpp>
#include <iostream>
#include <mutex>

namespace app {
namespace {

constexpr std::size_t hold_out_one_in = 32;
constexpr std::string_view batch_kind = "damier-self-play";

void write_game(damier::detail::NumberWriter& writer, const PlayedGame& game) {
  writer.write(static_cast<int>(game.size()));
  for (const Step& step : game) {
    writer.write(step.move);
    writer.write(step.score);
    writer.write(step.explored ? 1 : 0);
  }
}

PlayedGame read_game(damier::detail::NumberReader& reader) {
  PlayedGame game(static_cast<std::size_t>(std::max(reader.read(), 0)));
  for (Step& step : game) {
    step.move = static_cast<std::int16_t>(reader.read());
    step.score = static_cast<std::int16_t>(reader.read());
    step.explored = reader.read() != 0;
  }
  return game;
}

}  // namespace

Generation::Generation(const TrainOptions& options, int number, int games, std::size_t batch_size)
    : options_(options),
      number_(number),
      games_(static_cast<std::size_t>(std::max(64.0, games * options.scale))),
      batch_size_(batch_size) {}

std::filesystem::path Generation::weights_path() const {
  return options_.folder / (options_.game + "-" + std::to_string(number_) + ".weights");
}

std::filesystem::path Generation::batch_path(std::size_t batch) const {
  return options_.folder /
         (options_.game + "-" + std::to_string(number_) + "-" + std::to_string(batch) + ".games");
}

bool Generation::play(const std::function<GameMaker()>& new_maker) const {
  const std::size_t batches = (games_ + batch_size_ - 1) / batch_size_;
  std::atomic<std::size_t> next = 0;
  std::mutex output;
  const auto work = [&](int) {
    for (std::size_t batch = next++; batch < batches; batch = next++) {
      if (!options_.shard.owns(batch) || std::filesystem::exists(batch_path(batch))) continue;
      // Seeded by the batch, so that neither threads nor shards change the games.
      damier::Random random(damier::hash_fields(options_.seed, number_, batch)[0]);
      const GameMaker make_game = new_maker();
      const std::size_t count = std::min(batch_size_, games_ - batch * batch_size_);
      damier::detail::NumberWriter writer;
      writer.write(static_cast<int>(count));
      for (std::size_t game = 0; game < count; ++game) write_game(writer, make_game(random));
      write_file(batch_path(batch), damier::detail::seal(batch_kind, 1, writer.bytes()));
      const std::scoped_lock lock(output);
      std::cerr << "generation " << number_ << ": played batch " << batch + 1 << " of " << batches
                << '\n';
    }
  };
  damier::detail::run_in_parallel(options_.threads, work, [&] { next = batches; });
  for (std::size_t batch = 0; batch < batches; ++batch) {
    if (std::filesystem::exists(batch_path(batch))) continue;
    std::cerr << "generation " << number_
              << " waits for other shards: run this again when they are done\n";
    return false;
  }
  return true;
}

void Generation::read(const std::function<void(const PlayedGame&, bool)>& visit) const {
  for (std::size_t batch = 0; batch * batch_size_ < games_; ++batch) {
    read_bytes_with(batch_path(batch), [&](std::string_view file) {
      damier::detail::NumberReader reader(damier::detail::unseal(batch_kind, 1, file));
      const auto count = static_cast<std::size_t>(std::max(reader.read(), 0));
      if (count != std::min(batch_size_, games_ - batch * batch_size_))
        std::cerr << "warning: batch " << batch + 1 << " of generation " << number_
                  << " was played with another --scale\n";
      for (std::size_t game = 0; game < count; ++game)
        visit(read_game(reader), game % hold_out_one_in == 0);
    });
  }
}

std::uint64_t seed_of_folder(const std::filesystem::path& folder, const std::string& game,
                             std::optional<std::uint64_t> asked) {
  const std::filesystem::path path = folder / (game + ".seed");
  if (!std::filesystem::exists(path)) {
    if (std::filesystem::exists(folder / (game + "-1-0.games")))
      std::cerr << "warning: the folder does not say which seed its games had; the new ones have "
                << asked.value_or(1) << '\n';
    write_file(path, std::to_string(asked.value_or(1)) + '\n');
  }
  return read_with(path, [&](std::istream& file) {
    const std::string line = damier::detail::LineReader(file).next().value_or("");
    const auto seed = damier::detail::parse_integer<std::uint64_t>(damier::detail::trim(line));
    if (!seed) throw damier::InputError(damier::detail::in_quotes(line) + " is not a seed");
    if (asked.value_or(*seed) == *seed) return *seed;
    throw damier::InputError("the folder's games have --seed " + std::to_string(*seed) + ", not " +
                             std::to_string(*asked) + ": use that seed, or another folder");
  });
}

int last_generation(const TrainOptions& options, std::size_t scheduled) {
  const auto whole = static_cast<int>(scheduled);
  return options.generations == 0 ? whole : std::min(options.generations, whole);
}

std::vector<float> blend_labels(const PlayedGame& game, float foresight,
                                const std::function<float(int)>& value_of) {
  std::vector<float> labels(game.size());
  for (std::size_t step = game.size(); step-- > 0;) {
    labels[step] = value_of(game[step].score);
    if (game[step].explored || step + 1 == game.size()) continue;
    labels[step] += foresight * (-labels[step + 1] - labels[step]);
  }
  return labels;
}

}  // namespace app
