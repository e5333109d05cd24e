// From the command line to the library's settings.
#pragma once

#include <array>
#include <damier/app/arguments.hpp>
#include <damier/play/settings.hpp>
#include <damier/system/environment.hpp>
#include <damier/system/interruption.hpp>

namespace damier::detail::app {

// The job decides the defaults.
enum class Job : std::uint8_t { play, analyze, solve, depth, match, review, book };

struct Defaults {
  std::optional<double> milliseconds;  // Unless some other limit is given.
  std::size_t megabytes;
};

inline constexpr std::array<Defaults, 7> defaults_by_job{
    {{500, 64}, {2000, 64}, {std::nullopt, 256}, {1000, 64}, {100, 16}, {200, 64}, {500, 256}}};

inline std::optional<Seconds> in_seconds(std::optional<double> milliseconds) {
  return milliseconds ? std::optional(Seconds(*milliseconds / 1000)) : std::nullopt;
}

inline Settings settings_for(Job job, const EngineArguments& engine, StopToken stop = {}) {
  const Defaults& defaults = defaults_by_job[static_cast<std::size_t>(job)];
  const bool on_game_clock = engine.game_milliseconds && (job == Job::play || job == Job::match);
  const bool limited =
      engine.milliseconds || (job != Job::depth && (engine.depth || engine.nodes || on_game_clock));
  Settings settings{
      .algorithm = engine.algorithm,
      .level = engine.level,
      .limits = {.depth = engine.depth,
                 .nodes = engine.nodes,
                 .time = in_seconds(limited ? engine.milliseconds : defaults.milliseconds),
                 .stop = std::move(stop)},
      .game_time = on_game_clock ? in_seconds(engine.game_milliseconds) : std::nullopt,
      .options = {.threads = engine.threads.value_or(job == Job::match ? 1 : core_count()),
                  .table_megabytes = engine.megabytes.value_or(defaults.megabytes),
                  .pruning = engine.pruning.value_or(job == Job::depth ? Pruning::minimax
                                                                       : Pruning::selective),
                  .seed = engine.seed,
                  .prepare_memory = job == Job::solve ? use_large_pages : touch_pages}};
  require_memory(settings.options.table_megabytes);
  return settings;
}

}  // namespace damier::detail::app
