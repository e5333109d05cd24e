// Improves the weights that Reversi and gomoku ship with. Their games are dear, and their networks
// already good. So unlike `train`, this keeps every game, and fits to all of them at a low rate.
#include <damier/games/in_a_row.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/learn/embed.hpp>
#include <damier/learn/train.hpp>
#include <iostream>

namespace {

using namespace damier;
namespace learn = detail::learn;
namespace fs = std::filesystem;

constexpr const char* usage = R"(usage: retrain GAME WEIGHTS play FOLDER NODES BATCHES
       retrain GAME WEIGHTS fit NAME SAMPLES FOLDER...
GAME is reversi or in_a_row, and WEIGHTS is a file, or - for the shipped ones.
play makes the folder's missing batches, of 10,000 moves each.
fit writes NAME.weights and NAME.hpp. A folder that is named twice counts twice, and the first one
gives ProbCut's margins.
)";

void play(const AnyGame& game, const fs::path& folder, std::uint64_t nodes, std::uint64_t batches) {
  const learn::Features<AnyGame> features(game, learn::Outlook{});
  fs::create_directories(folder);
  for (std::uint64_t batch = 0; batch < batches; ++batch) {
    const fs::path file = folder / (std::to_string(batch) + ".games");
    if (fs::exists(file)) continue;
    const std::uint64_t seed = hash_fields(detail::checksum(game.weights()), nodes, batch)[0];
    learn::SelfPlay player(game, features, {nodes}, 1, 400, seed, {});
    detail::write_file(file, learn::write_batch(player.play(10'000)));
  }
}

std::vector<learn::Batch> read_batches(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".games") files.push_back(entry.path());
  }
  if (files.empty()) throw InputError(folder.string() + " has no games");
  std::ranges::sort(files);
  std::vector<learn::Batch> batches;
  batches.reserve(files.size());
  for (const fs::path& file : files)
    batches.push_back(learn::read_batch(detail::read_file(file, 64)));
  return batches;
}

std::string fit(const AnyGame& game, learn::FitterMaker make_fitter, float total,
                std::span<const std::string> folders) {
  const learn::Features<AnyGame> features(game, learn::Outlook{});
  learn::Sampler sampler(features);
  const auto fitter =
      make_fitter(features.shape(), sampler.parts(), learn::link_of(game), Random());
  const std::string weights = game.weights();
  learn::Forecasts forecasts = fitter->start_from(learn::WeightFile(weights));
  std::vector<learn::ReplayBuffer> buffers(folders.size());
  std::vector<const learn::Episode*> games;
  for (std::size_t index = 0; index < folders.size(); ++index) {
    buffers[index].add(1, read_batches(folders[index]));
    std::ranges::copy(buffers[index].games(), std::back_inserter(games));
  }
  const auto rate_at = [&](float done) { return 0.015F * std::max(1 - done / total, 0.01F); };
  for (float done = 0; done < total;) {
    const learn::Samples& samples =
        sampler.draw(games, static_cast<std::size_t>(std::min(total - done + 1, 250'000.0F)));
    const float before = std::exchange(done, done + static_cast<float>(samples.all.size() + 1));
    fitter->fit(samples, rate_at(before), rate_at(done));
  }
  buffers.front().measure(forecasts);
  return fitter->averaged_weights(1, forecasts);
}

template <class G>
void run(const G& shipped, const std::vector<std::string>& words) {
  const auto number = [&](std::size_t place) {
    const auto value = detail::parse_integer<std::uint64_t>(words[place]);
    if (!value || *value == 0)
      throw InputError(detail::in_quotes(words[place]) + " is not a count");
    return *value;
  };
  const AnyGame game = with_searches(
      words[1] == "-" ? shipped : shipped.with_weights(detail::read_file(words[1], 64)));
  if (words[2] == "play") return play(game, words[3], number(4), number(5));
  const std::string weights = fit(game, learn::make_fitter<learn::NetworkOf<G>>,
                                  static_cast<float>(number(4)), std::span(words).subspan(5));
  detail::write_file(words[3] + ".weights", weights);
  detail::write_file(
      words[3] + ".hpp",
      embedding_header("damier::detail::" + words[0] + "::shipped_weights", weights));
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 6 || (words[0] != "reversi" && words[0] != "in_a_row") ||
      (words[2] != "play" && words[2] != "fit")) {
    std::cerr << usage;
    return 2;
  }
  try {
    words[0] == "reversi" ? run(trained_reversi(), words) : run(InARow(), words);
  } catch (const std::exception& error) {
    std::cerr << "retrain: " << error.what() << '\n';
    return 2;
  }
}
