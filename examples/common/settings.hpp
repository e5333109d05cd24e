// From the command line to the library's settings.
#pragma once

#include <damier/play/settings.hpp>

#include "common/arguments.hpp"

namespace app {

// The job decides the defaults.
enum class Job : std::uint8_t { play, analyze, solve, depth, match, review };

damier::Settings settings_for(Job job, const EngineArguments& engine, damier::StopToken stop = {});

}  // namespace app
