// How a check of `check_game` fails.
#pragma once

#include <damier/core/detail/defaults.hpp>
#include <string>
#include <vector>

namespace damier::detail {

struct BrokenRule {
  std::string rule;
  std::string message;
};

inline void require(bool holds, const char* rule, const char* message) {
  if (!holds) throw BrokenRule{rule, message};
}

template <class Move, class Moves>
void require_legal(const std::vector<Move>& legal, const Moves& some, const char* rule) {
  for (Move move : some) require(contains(legal, move), rule, "it gives an illegal move");
}

template <class Move, class Moves>
void require_some_of(const std::vector<Move>& legal, const Moves& some, const char* rule) {
  require(some.size() > 0, rule, "it gives no move");
  require_legal(legal, some, rule);
}

}  // namespace damier::detail
