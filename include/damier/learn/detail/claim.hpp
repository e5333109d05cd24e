// Makes sure that a training folder is for this game, and finds the features that it learns from.
#pragma once

#include <charconv>
#include <damier/learn/detail/folder.hpp>
#include <damier/learn/detail/survey.hpp>
#include <damier/search/any_engine.hpp>

namespace damier::detail::learn {

class Claim {
 public:
  // Throws `InputError` for a folder of another game or seed, or for weights of another game.
  Claim(const AnyGame& game, const Folder& folder, const TrainOptions& options)
      : folder_(folder),
        about_(folder.about()),
        features_(game,
                  about_ ? stored_outlook(game, *about_) : new_outlook(game, options.weights)),
        seed_(about_ ? about_->seed : options.seed.value_or(1)) {
    const std::string own = identity(features_.fingerprint());
    if (about_ && !is_ours(*about_)) refuse(other_rules);
    if (options.seed.value_or(seed_) != seed_) {
      refuse("the folder's games have --seed " + std::to_string(seed_) + ", not " +
             std::to_string(options.seed.value_or(0)) + ": use that seed, or another folder");
    }
    if (!about_ || about_->version < Folder::about_version)
      folder.save(
          Folder::About{.seed = seed_, .features = features_.shape().features, .identity = own});
  }

  const Features<AnyGame>& features() const { return features_; }
  std::uint64_t seed() const { return seed_; }

 private:
  static constexpr const char* other_rules =
      "the folder was trained for another game, or other rules: use another folder";

  [[noreturn]] void refuse(const std::string& reason) const {
    throw InputError(folder_.about_path().string() + ": " + reason);
  }

  // That of any network that it starts from.
  static Outlook new_outlook(const AnyGame& game, const std::string& weights) {
    if (weights.empty()) return survey(game);
    with_weights(game, weights);  // It throws if they are for another game.
    if (!has_network(weights)) return survey(game);
    const std::string upgraded = game.rules()->in_current_format(weights);
    return Outlook::read(WeightFile(upgraded).features());
  }

  Outlook stored_outlook(const AnyGame& game, const Folder::About& about) const {
    if (about.version < 3) return plain_outlook(game);
    Outlook outlook =
        with_error_source(folder_.about_path(), [&] { return Outlook::read(about.features); });
    const bool fits = learns_from_grid(game)
                          ? outlook.rows == game.rows() && outlook.columns == game.columns()
                          : !outlook.has_grid();
    if (!fits) refuse(other_rules);
    return outlook;
  }

  // A game that runs its own network may since have added features after the last. Its weights
  // then tell whether it can go on.
  bool is_ours(const Folder::About& about) const {
    const std::string rules = about.version == 1 ? features_.name(2) : features_.fingerprint();
    if (about.identity == identity(rules)) return true;
    const std::string start = rules + ", " + features_.shape().features + ", ";
    if (!features_.game().rules()->runs_network || !about.identity.starts_with(start)) return false;
    const std::string_view layers = std::string_view(about.identity).substr(start.size());
    const auto inputs =
        parse_integer<std::size_t>(layers.substr(0, layers.find(' '))).value_or(SIZE_MAX);
    return inputs < features_.shape().inputs && about.identity.ends_with(sample_of_play(inputs));
  }

  std::string identity(const std::string& rules) const {
    const Shape& shape = features_.shape();
    const Learning& learning = features_.game().hooks().learning;
    return rules + ", " + shape.features + ", " +
           describe_layers(shape, static_cast<std::size_t>(learning.width), learning.byte_rows) +
           sample_of_play(shape.inputs);
  }

  // Stored moves count by their place, so here the order of the legal ones matters too.
  std::string sample_of_play(std::size_t inputs) const {
    const AnyGame& game = features_.game();
    Random random;
    std::vector<std::uint32_t> seen;
    AnyPosition position = game.start();
    for (int ply = 0; ply < 30 && !game.outcome(position); ++ply) {
      features_.list(position, seen);
      const std::vector<AnyMove> moves = game.legal_moves(position);
      position = game.apply(position, game.is_chance(position) ? roll_dice(game, position, random)
                                                               : random.pick(moves));
    }
    std::erase_if(seen, [&](std::uint32_t feature) { return feature >= inputs; });
    return ", " +
           std::to_string(hash_fields(std::vector<std::uint64_t>(seen.begin(), seen.end()))[0]) +
           '\n';
  }

  const Folder& folder_;
  std::optional<Folder::About> about_;
  Features<AnyGame> features_;
  std::uint64_t seed_;
};

}  // namespace damier::detail::learn
