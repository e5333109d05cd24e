// The three games from the command line's options, and their rules as a record keeps them.
#pragma once

#include <damier/games/in_a_row/geometry.hpp>
#include <damier/games/pursuit.hpp>
#include <string>

#include "common/arguments.hpp"

namespace app {

damier::InARowRules in_a_row_rules(const RulesArguments& arguments);
damier::Pursuit make_pursuit(const RulesArguments& arguments, std::uint64_t seed);

std::string describe_rules(const damier::InARowRules& rules);
std::string describe_rules(const damier::Pursuit& game);

}  // namespace app
