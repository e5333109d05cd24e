// The languages that the console speaks.
#pragma once

#include <cstdint>
#include <damier/core/detail/compiler.hpp>

namespace damier {

/// The language of the prompts.
enum class Language : std::uint8_t { english, french };

}  // namespace damier
