// What the programs need of the operating system.
#pragma once

#include <algorithm>
#include <damier/console/terminal.hpp>
#include <damier/core/detail/files.hpp>
#include <damier/search/detail/budget.hpp>
#include <fstream>
#include <iostream>
#include <memory>
#include <string>
#include <thread>

#ifdef __linux__
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#endif

namespace damier::detail::app {

inline constexpr int bad_line_status = 1;
inline constexpr int bad_usage_status = 2;

// A bar on standard error, if that is a terminal and the work is slow.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(double fraction);
  void clear();

 private:
  Stopwatch stopwatch_;
  int shown_ = -1;
};

// Prints on standard error.
inline void warn(std::string_view message) { std::cerr << printable(message) + '\n'; }

// Throws unless all that was printed has been written.
inline void flush_output() {
  if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
}

// As `read_with`, but `-` is standard input.
template <class Reader>
auto read_named(const std::string& name, Reader read) {
  return name == "-" ? read(std::cin) : read_with(name, read);
}

inline int core_count() {
  auto cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    cores = CPU_COUNT(&allowed);
#endif
  return std::clamp(cores, 1, max_threads);
}

// The memory that this program can have; or a guess, where the system does not tell.
inline std::size_t machine_megabytes() {
  std::uint64_t bytes = std::uint64_t{8} << 30;
#ifdef __linux__
  bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
          static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  if (std::uint64_t cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap)
    bytes = std::min(bytes, cap);
#endif
  return static_cast<std::size_t>(bytes >> 20);
}

// Throws if the machine lacks the memory.
inline void require_memory([[maybe_unused]] std::size_t megabytes) {
#ifdef __linux__
  if (megabytes < machine_megabytes()) return;
  throw InputError("--hash: " + std::to_string(megabytes) + " MB is more than the memory, " +
                   std::to_string(machine_megabytes()) + " MB");
#endif
}

// Or else a large block that one thread frees may stay with the program, and be of no use to
// another.
inline void return_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 1 << 20);  // NOLINT(concurrency-mt-unsafe): before any thread starts.
#endif
}

// For `Options::prepare_memory`. Large pages make a table much faster to reach;
inline void use_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t page = 4096;
  if (std::align(page, page, memory, bytes) != nullptr)
    madvise(memory, bytes / page * page, MADV_HUGEPAGE);
#endif
}

// and a table that is touched at once costs no time during a move.
inline void touch_pages(void* memory, std::size_t bytes) {
  use_large_pages(memory, bytes);
  for (std::size_t at = 0; at < bytes; at += 4096) static_cast<volatile char*>(memory)[at] = 0;
}

inline void Progress::show(double fraction) {
  const int percent = static_cast<int>(100 * std::clamp(fraction, 0.0, 1.0));
  if (percent == shown_ || stopwatch_.elapsed() < Seconds(0.2) || !is_terminal(2)) return;
  shown_ = percent;
  const auto filled = static_cast<std::size_t>(percent * 2 / 5);
  std::cerr << "\r[" + std::string(filled, '#') + std::string(40 - filled, ' ') + "] " +
                   std::to_string(percent) + '%';
  if (percent == 100) clear();
}

inline void Progress::clear() {
  if (std::exchange(shown_, -1) >= 0) std::cerr << '\r' + std::string(48, ' ') + '\r';
}

}  // namespace damier::detail::app
