// One of several parts of a job.
#pragma once

#include <cstddef>

namespace app {

struct Shard {
  std::size_t index = 1;  // From 1.
  std::size_t count = 1;

  // Items, numbered from 0, are dealt out in turn.
  bool owns(std::size_t item) const { return item % count == index - 1; }
};

}  // namespace app
