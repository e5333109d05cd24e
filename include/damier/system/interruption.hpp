// Turns Ctrl-C into a request to stop.
#pragma once

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <damier/core/stop.hpp>
#include <damier/search/detail/threads.hpp>
#include <thread>

namespace damier::detail::app {

inline constexpr int interrupted_status = 130;

#ifdef _WIN32

// Windows puts the default handler back when a signal comes, which is how it is seen without a
// flag.
struct HeldSignals {
  HeldSignals() { std::signal(SIGINT, ignore); }
  ~HeldSignals() { std::signal(SIGINT, SIG_DFL); }

  static void ignore(int /*signal*/) {}
  static bool take_one() { return std::signal(SIGINT, ignore) != ignore; }
};

#else

// Blocked signals wait to be taken, so no handler is needed. Later threads inherit the block.
class HeldSignals {
 public:
  HeldSignals() {
    sigemptyset(&held_);
    sigaddset(&held_, SIGINT);
    sigaddset(&held_, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &held_, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() {
    while (take_one()) continue;
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

  bool take_one() const {
    sigset_t pending;
    sigpending(&pending);
    int signal = 0;
    return (sigismember(&pending, SIGINT) == 1 || sigismember(&pending, SIGTERM) == 1) &&
           sigwait(&held_, &signal) == 0;
  }

 private:
  sigset_t held_{};
  sigset_t before_{};
};

#endif

// While one lives, Ctrl-C asks for a stop. A program that then takes a second more is ended, as the
// signal would have: it may be waiting for input, and every finished row has been written.
class Interruption {
 public:
  Interruption() : watcher_(try_to_start([this] { watch(); })) {}
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption() {
    done_.request_stop();
    if (watcher_.joinable()) watcher_.join();
  }

  StopToken token() const { return source_.get_token(); }
  int status(int otherwise = 0) const {
    return source_.stop_requested() ? interrupted_status : otherwise;
  }

 private:
  void watch() {
    for (int waited = 0; !done_.stop_requested();
         std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
      if (signals_.take_one()) source_.request_stop();
      if (source_.stop_requested() && ++waited > 500) std::_Exit(interrupted_status);
    }
  }

  HeldSignals signals_;
  StopSource source_ = new_stop_source();
  StopSource done_ = new_stop_source();
  std::thread watcher_;
};

}  // namespace damier::detail::app
