#include "common/system.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>
#include <damier/console/terminal.hpp>
#include <fstream>
#include <iostream>
#include <memory>

#ifndef _WIN32
#include <fcntl.h>
#endif
#ifdef __linux__
#include <sched.h>
#include <sys/mman.h>
#endif

namespace app {
namespace {

std::atomic<bool> interrupted = false;

extern "C" void note_interruption(int /*signal*/) { interrupted = true; }

}  // namespace

int run_program(ProgramKind kind, std::vector<std::string> words,
                const std::function<int(Arguments&)>& body) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
#ifndef _WIN32
  // A file or a pipe would otherwise take the place of a closed stream. Writing to these still
  // fails.
  for (int stream = 0; stream < 3; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe becomes an error with a message.
#endif
  try {
    Arguments arguments = parse_arguments(kind, std::move(words));
    if (!arguments.exit_status) return body(arguments);
    flush_output();
    return *arguments.exit_status;
  } catch (const std::logic_error& error) {
    warn(std::string("error: ") + error.what());
    return bad_usage_status;
  } catch (const std::bad_alloc&) {
    warn("error: there is not enough memory; try a smaller --hash");
    return bad_usage_status;
  } catch (const std::exception& error) {
    warn(std::string("error: ") + error.what());
    return bad_line_status;
  }
}

void warn(std::string_view message) { std::cerr << damier::detail::printable(message) + '\n'; }

void flush_output() {
  if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
}

int core_count() {
  auto cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    cores = CPU_COUNT(&allowed);
#endif
  return std::clamp(cores, 1, damier::max_threads);
}

void require_memory([[maybe_unused]] std::size_t megabytes) {
#ifdef __linux__
  auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
               static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  if (std::uint64_t cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap)
    bytes = std::min(bytes, cap);
  if (megabytes < bytes >> 20) return;
  throw damier::InputError("--hash: " + std::to_string(megabytes) +
                           " MB is more than the memory, " + std::to_string(bytes >> 20) + " MB");
#endif
}

void use_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t page = 4096;
  if (std::align(page, page, memory, bytes) != nullptr)
    madvise(memory, bytes / page * page, MADV_HUGEPAGE);
#endif
}

void touch_pages(void* memory, std::size_t bytes) {
  use_large_pages(memory, bytes);
  for (std::size_t at = 0; at < bytes; at += 4096) static_cast<volatile char*>(memory)[at] = 0;
}

Interruption::Interruption() {
  std::signal(SIGINT, note_interruption);
  std::signal(SIGTERM, note_interruption);
  watcher_ = std::thread([this] {
    using namespace std::chrono_literals;
    for (int waited = 0; !done_.stop_requested(); std::this_thread::sleep_for(2ms)) {
      if (!interrupted) continue;
      source_.request_stop();
      // It may be waiting for input. Every finished row has been written.
      if (++waited > 500) std::_Exit(interrupted_status);
    }
  });
}

Interruption::~Interruption() {
  done_.request_stop();
  watcher_.join();
}

void Progress::show(double fraction) {
  const int percent = static_cast<int>(100 * std::clamp(fraction, 0.0, 1.0));
  if (percent == shown_ || stopwatch_.elapsed() < damier::Seconds(0.2) ||
      !damier::detail::is_terminal(2))
    return;
  shown_ = percent;
  const auto filled = static_cast<std::size_t>(percent * 2 / 5);
  std::cerr << "\r[" + std::string(filled, '#') + std::string(40 - filled, ' ') + "] " +
                   std::to_string(percent) + '%';
  if (percent == 100) clear();
}

void Progress::clear() {
  if (std::exchange(shown_, -1) >= 0) std::cerr << '\r' + std::string(48, ' ') + '\r';
}

}  // namespace app
