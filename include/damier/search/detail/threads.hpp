// Runs one task on several threads.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace damier::detail {

// Calls `work(0)` on this thread and `work(1)`, `work(2)`... on others, and waits for them all.
// `cancel` is called when one throws; the exception is thrown again here.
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
  std::vector<std::thread> helpers;
  guarded(0, [&](int) {
    for (int index = 1; index < threads; ++index) {
      helpers.emplace_back([&, index] { guarded(index, work); });
    }
    work(0);
  });
  for (std::thread& helper : helpers) helper.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace damier::detail
