// An engine's end of a line-by-line protocol.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <damier/core/lines.hpp>
#include <damier/play/settings.hpp>
#include <damier/search/detail/threads.hpp>
#include <damier/search/limits.hpp>
#include <deque>
#include <exception>
#include <functional>
#include <istream>
#include <mutex>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <utility>

namespace damier::detail {

// Commands are read on the calling thread and obeyed, in order, on another. So the reader is always
// free to see one that stops a search, whatever came between. Without threads, each is obeyed as it
// is read.
class Link {
 public:
  // `stop` ends the search in hand, and every later one.
  Link(std::istream& input, std::ostream& output, StopToken stop = {})
      : input_(input), reader_(input), output_(output), outer_stop_(std::move(stop)) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
      if (!jobs_.empty()) jobs_.front().stop.request_stop();
    }
    changed_.notify_all();
    if (worker_.joinable()) worker_.join();
  }

  std::optional<std::string> receive() { return reader_.next_or_too_long(); }

  void send(std::string_view text) {
    const std::scoped_lock lock(output_mutex_);
    if (muted_) return;
    if (!(output_ << text << '\n' << std::flush))
      throw std::runtime_error("cannot write the output");
  }

  // Queues a command. Throws whatever an earlier one threw.
  void post(std::function<void()> command, bool searches = false) {
    if (!worker_.joinable()) worker_ = try_to_start([this] { work(); });
    const bool scripted = input_.rdbuf()->in_avail() > 1;
    Lock lock(mutex_);
    wait_for_jobs(lock, most_jobs);
    jobs_.push_back({std::move(command), searches, scripted});
    if (!worker_.joinable()) run_front(lock);
    changed_.notify_all();
  }

  // For a command that is about to search: the limits, such that the reader can stop it.
  Limits stoppable(Limits limits) {
    const std::scoped_lock lock(mutex_);
    limits.stop = jobs_.front().stop.get_token();
    if (jobs_.front().hurried) limits.time = std::min(limits.time.value_or(grace), grace);
    return limits;
  }

  bool is_searching() {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(jobs_, &Job::searches);
  }

  // For a command whose search is over, but which may only answer once it is stopped.
  void await_stop() {
    Lock lock(mutex_);
    const Job& job = jobs_.front();
    while (worker_.joinable() && !job.hurried && !job.stop.stop_requested())
      changed_.wait_for(lock, std::chrono::milliseconds(1));
  }

  // Stops every search asked for so far,
  void interrupt(bool at_once = false) {
    Lock lock(mutex_);
    for (Job& job : jobs_) {
      hurry(job);
      if (at_once) job.stop.request_stop();
    }
    stop_front(lock);
  }

  // or only the last.
  void interrupt_last() {
    Lock lock(mutex_);
    Job* last = nullptr;
    for (Job& job : jobs_) last = job.searches ? &job : last;
    if (last != nullptr) hurry(*last);
    stop_front(lock);
  }

  // A controller that has said goodbye is told nothing more, but a script still wants its answers.
  void hang_up() {
    Lock lock(mutex_);
    const auto first = std::ranges::find_if(jobs_, &Job::searches);
    const bool awaited = first != jobs_.end() && !first->scripted;
    if (awaited) {
      const std::scoped_lock output_lock(output_mutex_);
      muted_ = true;
      for (Job& job : jobs_) job.stop.request_stop();
    }
    lock.unlock();
    interrupt_last();
    finish();
  }

  // Waits until every command is obeyed.
  void finish() {
    Lock lock(mutex_);
    wait_for_jobs(lock, 0);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Clock = std::chrono::steady_clock;

  static constexpr std::size_t most_jobs = 4096;
  // A script does not wait for the replies, so each of its searches gets this long before a stop.
  static constexpr Seconds grace{0.5};

  struct Job {
    std::function<void()> run;
    bool searches = false;
    bool scripted = false;  // More input was waiting behind it.
    bool hurried = false;
    StopSource stop = new_stop_source();
    std::optional<Clock::time_point> start{};
  };

  static void hurry(Job& job) {
    job.hurried = job.searches;
    if (job.searches && !job.scripted) job.stop.request_stop();
  }

  // A search that has begun has its limits, so only a stop can hurry it.
  void stop_front(Lock& lock) {
    if (jobs_.empty() || !jobs_.front().hurried || !jobs_.front().start) return;
    StopSource stop =
        jobs_.front().stop;  // NOLINT(misc-const-correctness): some libraries need it.
    const std::size_t jobs = jobs_.size();
    changed_.wait_until(lock, *jobs_.front().start + grace, [&] { return jobs_.size() < jobs; });
    stop.request_stop();
  }

  void wait_for_jobs(Lock& lock, std::size_t most) {
    changed_.wait(lock, [&] { return jobs_.size() <= most || failure_; });
    if (failure_) std::rethrow_exception(failure_);
  }

  void work() {
    for (Lock lock(mutex_); !failure_;) {
      changed_.wait(lock, [this] { return closing_ || !jobs_.empty(); });
      if (closing_) return;
      run_front(lock);
      changed_.notify_all();
    }
  }

  void run_front(Lock& lock) {
    Job& job = jobs_.front();
    job.start = Clock::now();
    lock.unlock();
    std::exception_ptr failure;
    try {
      const StopCallback<std::function<void()>> pass_on(outer_stop_,
                                                        [&] { job.stop.request_stop(); });
      job.run();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure;
    jobs_.pop_front();
  }

  std::istream& input_;
  LineReader reader_;
  std::ostream& output_;
  StopToken outer_stop_;
  std::mutex output_mutex_;
  bool muted_ = false;

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable changed_;
  std::deque<Job> jobs_;  // The front one is being obeyed.
  std::exception_ptr failure_;
  bool closing_ = false;
  std::thread worker_;
};

// The first word, in lower case.
inline std::string command_of(std::string_view line) {
  line = trim(line);
  return lower_case(line.substr(0, line.find_first_of(blanks)));
}

// What follows that word.
inline std::string_view arguments_of(std::string_view line) {
  line = trim(line);
  return trim(line.substr(std::min(line.find_first_of(blanks), line.size())));
}

inline long long read_number(std::string_view text, long long least, long long most) {
  const auto number = parse_integer<long long>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError(in_quotes(text) + " is not a number from " + std::to_string(least) + " to " +
                   std::to_string(most));
}

// A manager may ask for more than we can do, and then gets the most that we can.
inline long long read_capped(std::string_view text, long long least, long long most) {
  if (!text.empty() && std::ranges::all_of(text, is_digit) &&
      parse_integer<long long>(text).value_or(INT64_MAX) > most)
    return most;
  return read_number(text, least, most);
}

// For a computer that is given its limits with each request, where none means none.
inline Settings without_limits(Settings settings) {
  settings.limits = {};
  return settings;
}

}  // namespace damier::detail
