// The referee's round robin.
#pragma once

#include <damier/console/detail/default_view.hpp>
#include <damier/protocols/line_client.hpp>
#include <damier/referee/outside.hpp>
#include <damier/referee/pairing.hpp>
#include <damier/referee/results_file.hpp>
#include <damier/system/interruption.hpp>
#include <deque>
#include <iostream>

namespace damier::detail::app {

inline constexpr std::size_t most_entrants = 200;

// An engine that can be told a time is told a little less than it may take.
inline ClientTerms referee_terms(const EngineArguments& engine, const StopToken& stop) {
  const Seconds most(std::min(engine.milliseconds.value_or(5000) / 1000, 1e8));
  return {.move_time = most,
          .limits = {.depth = engine.depth,
                     .time = std::max(0.9 * most - Seconds(0.02), most / 4),
                     .stop = stop},
          .megabytes = engine.megabytes};
}

inline std::size_t memory_limit(const Arguments& arguments) {
  return arguments.match.memory.value_or(1024 + arguments.engine.megabytes.value_or(0));
}

// What `--writable` grants to an engine, among those of these names.
inline std::vector<fs::path> writable_for(const std::string& name,
                                          const std::vector<std::string>& names,
                                          const Arguments& arguments) {
  std::vector<fs::path> paths;
  for (const std::string& text : arguments.match.writable) {
    const auto owner = std::ranges::find_if(
        names, [&](const std::string& any) { return text.starts_with(any + '='); });
    const fs::path path = owner == names.end() ? text : text.substr(owner->size() + 1);
    if (std::error_code ignored; !fs::exists(path, ignored)) {
      throw InputError(
          "--writable: there is no folder " + in_quotes(path.string()) +
          (path.string().find('=') == std::string::npos ? "" : ", nor such an engine"));
    }
    if (owner == names.end() || *owner == name) paths.push_back(path);
  }
  return paths;
}

// The programs in a folder, by name. What is left out is said, since it may be a student's entry.
inline std::vector<fs::path> programs_in(const fs::path& folder,
                                         std::vector<std::string>& left_out) {
  std::error_code error;
  std::vector<fs::path> paths{fs::directory_iterator(folder, error), fs::directory_iterator()};
  if (error) throw InputError(cannot("read", folder) + error.message());
  std::ranges::sort(paths);
  std::erase_if(paths, [&](const fs::path& path) {
    if (path.filename().string().starts_with('.')) return true;
    const fs::file_status status = fs::status(path, error);
    if (fs::is_regular_file(status) &&
        (status.permissions() & fs::perms::owner_exec) != fs::perms::none)
      return false;
    warn("warning: " + path.string() + " is not a program, so it is left out");
    left_out.push_back(printable(path.filename().string()));
    return true;
  });
  return paths;
}

// Games are numbered from 1, pair after pair.
class Schedule {
 public:
  Schedule(std::size_t engines, int games) : games_(games) {
    for (std::size_t one = 0; one < engines; ++one) {
      for (std::size_t other = one + 1; other < engines; ++other) pairs_.push_back({one, other});
    }
    if (pairs_.size() * static_cast<std::size_t>(games) > INT32_MAX / 2)
      throw InputError("--games: a tournament has a limit of a thousand million games");
  }

  int size() const { return static_cast<int>(pairs_.size()) * games_; }
  std::size_t opening_of(int number) const { return round_of(number) / 2; }

  std::array<std::size_t, 2> engines_of(int number) const {
    const auto [one, other] = pairs_[static_cast<std::size_t>((number - 1) / games_)];
    return round_of(number) % 2 == 0 ? std::array{one, other} : std::array{other, one};
  }

 private:
  std::size_t round_of(int number) const { return static_cast<std::size_t>((number - 1) % games_); }

  int games_;
  std::vector<std::array<std::size_t, 2>> pairs_;
};

class Tournament {
 public:
  Tournament(const Setup& setup, const Arguments& arguments)
      : setup_(setup),
        arguments_(arguments),
        openings_(load_openings(setup, arguments)),
        protocols_(setup.game, own_protocols()),
        launcher_(memory_limit(arguments)),
        names_(enter_engines()),
        schedule_(names_.size(), arguments.match.games) {}

  int run() {
    const MatchArguments& match = arguments_.match;
    const bool overwrite = open_results() || arguments_.overwrite;
    const auto page = page_for(setup_, arguments_, overwrite);
    if (!match.logs.empty()) open_logs(overwrite);
    Scoreboard scoreboard(names_, schedule_.size() / static_cast<int>(arguments_.shard.count),
                          arguments_.tsv, page.get());
    if (results_) {
      results_->read([&](const GameRow& row) {
        if (!scoreboard.has(row.number)) scoreboard.add(row);
      });
    }
    play_all(scoreboard);
    if (results_) results_->finish();
    if (page) page->name_those_left_out(left_out_);
    scoreboard.finish(schedule_.size(), interruption_.status() != 0);
    if (!arguments_.tsv) scoreboard.warn_of_repeats();  // Else `standings` will.
    for (std::size_t index = 0; index < names_.size() && !arguments_.tsv; ++index) {
      std::cout << (index == 0 ? "\n" : "") << names_[index] << " thought for "
                << format_fixed(static_cast<double>(engines_[index].microseconds) / 1e6, 1)
                << " s\n";
    }
    flush_output();
    return interruption_.status();
  }

 private:
  std::vector<ClientProtocol<AnyGame>> own_protocols() const {
    const ConsoleView<AnyGame> view = completed(setup_.view({}, arguments_), setup_.game, {});
    std::vector<ClientProtocol<AnyGame>> protocols = setup_.program.protocols;
    protocols.push_back(line_client<AnyGame>(view.pass, view.write));
    return protocols;
  }

  // Returns their names.
  std::vector<std::string> enter_engines() {
    const ClientTerms terms = referee_terms(arguments_.engine, interruption_.token());
    for (const std::string& text : arguments_.match.commands)
      engines_.emplace_back(text, protocols_.prefixes(), terms);
    for (const std::string& folder : arguments_.match.folders) {
      for (const fs::path& path : programs_in(folder, left_out_)) {
        engines_.emplace_back("line:" + as_one_word(path.string()), protocols_.prefixes(), terms)
            .name = path.filename().string();
      }
    }
    if (engines_.size() < 2 || engines_.size() > most_entrants) {
      throw InputError("--engine and --engines: give from 2 to " + std::to_string(most_entrants) +
                       " programs, not " + std::to_string(engines_.size()));
    }
    std::vector<std::string> names;
    for (const Outside& engine : engines_) {
      protocols_.check(engine, !openings_.empty());
      names.push_back(engine.name);
    }
    names = distinct_names(names);
    for (std::size_t index = 0; index < names.size(); ++index)
      engines_[index].writable = writable_for(names[index], names, arguments_);
    return names;
  }

  // Returns whether the tournament goes on from an earlier run.
  bool open_results() {
    if (arguments_.match.results.empty()) return false;
    results_.emplace(arguments_.match.results);
    results_->drop_cut_row(rules_cell(setup_));
    int rows = 0;
    results_->read([&](const GameRow& row) {
      const bool listed = row.number >= 1 && row.number <= schedule_.size();
      const auto [first, second] = schedule_.engines_of(listed ? row.number : 1);
      if (!listed || row.first != names_[first] || row.second != names_[second] ||
          (!row.rules.empty() && row.rules != rules_cell(setup_))) {
        throw InputError("game " + std::to_string(row.number) + ", " + in_quotes(row.first) +
                         " against " + in_quotes(row.second) +
                         ", is of another tournament: give the same engines, rules and --games");
      }
      ++rows;
    });
    if (rows > 0)
      warn("going on from the " + std::to_string(rows) + " games in " + arguments_.match.results);
    return !results_->is_empty();
  }

  // Shards may share the folder, since each writes only its own games.
  void open_logs(bool overwrite) const {
    const fs::path folder = arguments_.match.logs;
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw InputError(cannot("write", folder) + error.message());
    require_writable(GameLog::path(folder, 2 * static_cast<int>(arguments_.shard.index) - 1),
                     overwrite);
  }

  void play_all(Scoreboard& scoreboard) {
    if (results_) results_->open();
    std::mutex mutex;
    std::atomic<int> next = 1;
    const StopToken stop = interruption_.token();
    const auto work = [&](int) {
      for (int number = next++; number <= schedule_.size() && !stop.stop_requested();
           number = next++) {
        std::unique_lock lock(mutex);
        if (!owns_game(arguments_.shard, number) || scoreboard.has(number)) continue;
        lock.unlock();
        const auto [first, second] = schedule_.engines_of(number);
        GameLog log(names_[first], names_[second]);
        const GameRow row = play(number, log);
        if (stop.stop_requested()) return;
        lock.lock();
        if (results_) results_->add(row);
        scoreboard.add(row);
        if (!arguments_.match.logs.empty())
          log.save(arguments_.match.logs, number, verdict_of(row));
      }
    };
    run_in_parallel(arguments_.match.parallel.value_or(1), work,
                    [&] { next = schedule_.size() + 1; });
  }

  GameRow play(int number, GameLog& log) {
    const auto [first, second] = schedule_.engines_of(number);
    const Entrant<AnyGame> one =
        protocols_.entrant(engines_[first], launcher_, &log.of(Player::first));
    const Entrant<AnyGame> other =
        protocols_.entrant(engines_[second], launcher_, &log.of(Player::second));
    MatchGame<AnyMove> played{.number = number};
    if (!openings_.empty())
      played.moves = openings_[schedule_.opening_of(number) % openings_.size()];
    played.seating = {0, 1};
    play_game<AnyGame>(setup_.game, std::array{one, other}, played,
                       {.stop = interruption_.token()});
    GameRow row = row_of(setup_, played, names_[first], names_[second]);
    if (row.reason != "rules")
      row.last_lines = log.of(row.result < 0 ? Player::first : Player::second).last_lines();
    return row;
  }

  static std::string verdict_of(const GameRow& row) {
    return "Result: " + format_result(row.result) +
           (row.fault.empty() ? "" : ". " + row.loser() + " forfeits " + printable(row.fault));
  }

  const Setup& setup_;
  const Arguments& arguments_;
  Interruption interruption_;
  Openings openings_;
  Protocols protocols_;
  Launcher launcher_;
  std::deque<Outside> engines_;
  std::vector<std::string> left_out_;
  std::vector<std::string> names_;
  Schedule schedule_;
  std::optional<ResultsFile> results_;
};

}  // namespace damier::detail::app
