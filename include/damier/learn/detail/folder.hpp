// A training folder. Every file is replaced in one step, and `state` decides what counts, so a kill
// or a full disk loses only the work in hand.
#pragma once

#include <cstring>
#include <damier/core/detail/files.hpp>
#include <damier/learn/detail/any_fitter.hpp>
#include <damier/learn/detail/games.hpp>
#include <damier/learn/options.hpp>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace damier::detail::learn {

// All that the next generation depends on, besides the games.
struct State {
  std::vector<Generation> generations;
  std::string best;              // Weight files: the champion,
  std::string player;            // the one that plays the next generation's games,
  std::string newest;            // and the one for those after.
  std::string fitter;            // The numbers in floating point, as this processor holds them.
  bool skips_zeros = true;       // In `fitter`, from version 3 on.
  std::uint64_t given = 0;       // Stands for the game as given, which `best` is known to match.
  std::uint64_t trial_cost = 0;  // Of all trials so far, in games of self-play.

  // Most features are never met. So each run of bytes has a flag, and is left out if all zeros.
  void keep(AnyFitter& from) {
    fitter.clear();
    skips_zeros = true;
    visit_runs(from, [&](char* run, std::size_t size) {
      const bool is_held = run[0] != 0 || std::memcmp(run, run + 1, size - 1) != 0;
      fitter.append(1, is_held ? '1' : '0').append(run, is_held ? size : 0);
    });
  }

  void restore(AnyFitter& to) const {
    std::string_view rest = fitter;
    const auto take = [&](std::size_t size) {
      if (rest.size() < size) throw InputError("the folder's state is for other features");
      return std::exchange(rest, rest.substr(size)).data();
    };
    visit_runs(to, [&](char* run, std::size_t size) {
      std::fill_n(run, size, 0);
      if (!skips_zeros || *take(1) == '1') std::copy_n(take(size), size, run);
    });
  }

 private:
  static void visit_runs(AnyFitter& fitter, const auto& visit) {
    constexpr std::size_t run = 256;
    fitter.visit_state([&](char* bytes, std::size_t size) {
      for (std::size_t first = 0; first < size; first += run)
        visit(bytes + first, std::min(run, size - first));
    });
  }
};

class Folder {
 public:
  static constexpr int about_version = 3;

  // What a folder is about. Its games and its state only make sense under these.
  struct About {
    int version = about_version;
    std::uint64_t seed = 1;
    std::string features{};  // As `Outlook` writes them. Versions 1 and 2 have none.
    std::string identity{};  // A line that tells games apart.
  };

  // Throws if the folder has weights that were not trained in it.
  explicit Folder(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    fs::create_directories(path_ / "games", error);
    if (error) throw InputError(cannot("make", path_) + error.message());
    if (!fs::exists(about_path()) && fs::exists(best_path()))
      throw InputError(cannot("write", best_path()) +
                       "it exists, but was not trained here; start from it in a new folder");
  }

  fs::path about_path() const { return path_ / "about"; }

  // Nothing, if it is new.
  std::optional<About> about() const {
    if (!fs::exists(about_path())) return std::nullopt;
    return read_bytes_with(about_path(), [&](std::string_view file) {
      const Unsealed sealed = unseal(about_kind, 1, about_version, file);
      std::string_view text = sealed.payload;
      const auto take = [&](char end) {
        const std::size_t length = std::min(text.find(end), text.size());
        return std::exchange(text, text.substr(std::min(length + 1, text.size())))
            .substr(0, length);
      };
      About about{sealed.version, parse_integer<std::uint64_t>(take(' ')).value_or(0)};
      if (about.version > 2) about.features = take('\n');
      about.identity = text;
      return about;
    });
  }

  void save(const About& about) const {
    write_file(about_path(),
               seal(about_kind, about_version,
                    std::to_string(about.seed) + ' ' + about.features + '\n' + about.identity));
  }

  std::optional<State> load() const {
    if (!fs::exists(state_path())) return std::nullopt;
    const std::string file = read_file(state_path(), 1024);
    return with_error_source(state_path(), [&] { return decode(unseal(state_kind, 1, 3, file)); });
  }

  void save(const State& state) const {
    write_file(state_path(), seal(state_kind, 3, encode(state)));
    show_best(state.best);
  }

  void show_best(const std::string& weights) const {
    if (!fs::exists(best_path()) || read_file(best_path(), 1024) != weights)
      write_file(best_path(), weights);
  }

  // A champion that the game as given has beaten is not thrown away.
  void keep_deposed(const std::string& weights) const {
    int number = 1;
    const auto path = [&] { return numbered(path_ / "deposed.weights", number); };
    while (fs::exists(path()) && read_file(path(), 1024) != weights) ++number;
    write_file(path(), weights);
  }

  void save(int generation, std::size_t index, const Batch& batch) const {
    write_file(batch_path(generation, index), write_batch(batch));
  }

  bool has(int generation, std::size_t index) const {
    return fs::exists(batch_path(generation, index));
  }

  // A generation's batches, as far as they go.
  std::vector<Batch> load(int generation) const {
    std::vector<Batch> batches;
    while (has(generation, batches.size())) {
      try {
        batches.push_back(read_bytes_with(batch_path(generation, batches.size()), read_batch));
      } catch (const InputError& error) {
        throw InputError(std::string(error.what()) + "; delete it to go on");
      }
    }
    return batches;
  }

  // Deletes the games before a generation, and the drafts that a killed run left long ago.
  void tidy(int oldest_wanted) const {
    std::error_code ignored;
    for (const fs::path& folder : {path_, path_ / "games"}) {
      for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename().string();
        const bool draft =
            entry.path().extension().string().starts_with(".part") &&
            (folder != path_ || name.starts_with("state.") || name.starts_with("best.weights."));
        const bool stale = draft && entry.last_write_time(ignored) + std::chrono::minutes(1) <
                                        fs::file_time_type::clock::now();
        const bool old =
            folder != path_ && name.ends_with(".games") &&
            parse_integer(name.substr(0, name.find('-'))).value_or(oldest_wanted) < oldest_wanted;
        if (stale || old) fs::remove(entry.path(), ignored);
      }
    }
  }

 private:
  static constexpr std::string_view about_kind = "damier-training";
  static constexpr std::string_view state_kind = "damier-training-state";

  fs::path best_path() const { return path_ / "best.weights"; }
  fs::path state_path() const { return path_ / "state"; }
  fs::path batch_path(int generation, std::size_t index) const {
    return path_ / "games" / (std::to_string(generation) + "-" + std::to_string(index) + ".games");
  }

  // Five blocks, each after a line with its length; the first has a line for each generation.
  // Version 2 adds a line of two numbers.
  static std::string encode(const State& state) {
    std::string rows;
    for (const Generation& row : state.generations) {
      rows += std::to_string(row.games) + ' ' + format_fixed(row.error, 6) + ' ' +
              format_fixed(row.time.count(), 3) + (row.kept ? " 1" : " 0");
      for (const Tally& tally : {row.against_best, row.against_start}) {
        for (const int count : {tally.wins, tally.draws, tally.losses})
          rows.append(" ").append(std::to_string(count));
      }
      rows += '\n';
    }
    std::string text;
    for (const std::string_view block : std::array<std::string_view, 5>{
             rows, state.best, state.player, state.newest, state.fitter})
      text.append(std::to_string(block.size())).append("\n").append(block);
    return text.append(std::to_string(state.given) + ' ' + std::to_string(state.trial_cost) + '\n');
  }

  static State decode(const Unsealed& file) {
    std::string_view text = file.payload;
    State state;
    state.skips_zeros = file.version > 2;
    std::string rows;
    for (std::string* block : {&rows, &state.best, &state.player, &state.newest, &state.fitter}) {
      const std::size_t end = text.find('\n');
      const auto size = parse_integer<std::size_t>(text.substr(0, end));
      if (end == std::string_view::npos || !size || *size >= text.size() - end)
        throw InputError("it is damaged");
      *block = text.substr(end + 1, *size);
      text.remove_prefix(end + 1 + *size);
    }
    if (const auto numbers = split_words(text); numbers.size() == 2) {
      state.given = parse_integer<std::uint64_t>(numbers[0]).value_or(0);
      state.trial_cost = parse_integer<std::uint64_t>(numbers[1]).value_or(0);
    }
    const auto all_words = split_words(rows);
    for (std::span words(all_words); words.size() >= 10; words = words.subspan(10)) {
      const auto count = [&](std::size_t word) { return parse_integer(words[word]).value_or(0); };
      state.generations.push_back({.number = static_cast<int>(state.generations.size()) + 1,
                                   .games = parse_integer<std::uint64_t>(words[0]).value_or(0),
                                   .error = parse_decimal(words[1]).value_or(0),
                                   .against_best = {count(4), count(5), count(6)},
                                   .against_start = {count(7), count(8), count(9)},
                                   .kept = count(3) != 0,
                                   .time = Seconds(parse_decimal(words[2]).value_or(0))});
    }
    return state;
  }

  fs::path path_;
};

}  // namespace damier::detail::learn
