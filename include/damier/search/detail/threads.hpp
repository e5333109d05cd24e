// Runs one task on several threads.
#pragma once

#include <cstddef>
#include <damier/core/detail/compiler.hpp>
#include <exception>
#include <functional>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace damier::detail {

// A thread that runs `task`; or, where the system has none to give, one that is not joinable.
inline std::thread try_to_start([[maybe_unused]] const std::function<void()>& task) {
#if !defined(__EMSCRIPTEN__) || defined(__EMSCRIPTEN_PTHREADS__)
  try {
    return std::thread(task);
  } catch (const std::system_error&) {
    return {};
  }
#else
  return {};
#endif
}

// Calls `work(0)` on this thread and `work(1)`, `work(2)`... on others, and waits for them all.
// Work that gets no thread is done here, afterwards. `cancel` is called when one throws; the
// exception is thrown again here.
inline void run_in_parallel(int threads, const std::function<void(int)>& work,
                            const std::function<void()>& cancel) {
  std::vector<std::exception_ptr> failures(static_cast<std::size_t>(threads));
  const auto guarded = [&](int index, const std::function<void(int)>& task) {
    try {
      task(index);
    } catch (...) {
      failures[static_cast<std::size_t>(index)] = std::current_exception();
      cancel();
    }
  };
  std::vector<std::thread> helpers(failures.size());
  guarded(0, [&](int) {
    for (int index = 1; index < threads; ++index)
      helpers[static_cast<std::size_t>(index)] = try_to_start([&, index] { guarded(index, work); });
    work(0);
    for (int index = 1; index < threads; ++index) {
      if (!helpers[static_cast<std::size_t>(index)].joinable()) work(index);
    }
  });
  for (std::thread& helper : helpers) {
    if (helper.joinable()) helper.join();
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace damier::detail
