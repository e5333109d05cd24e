// The library's version.
#pragma once

#include <damier/core/detail/compiler.hpp>
#include <string_view>

namespace damier {

/// Major, minor and patch. A program written for one major version works with every later one.
inline constexpr std::string_view version = "1.1.0";

}  // namespace damier
