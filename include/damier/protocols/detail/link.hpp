// An engine's end of a line-by-line protocol.
#pragma once

#include <damier/core/lines.hpp>
#include <damier/search/limits.hpp>
#include <functional>
#include <future>
#include <istream>
#include <mutex>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <utility>

namespace damier::detail {

// Commands are read on the calling thread. A search runs on another, so that one can interrupt it.
class Link {
 public:
  // `stop` ends the search in hand, and every later one.
  Link(std::istream& input, std::ostream& output, StopToken stop = {})
      : input_(input), reader_(input), output_(output), outer_stop_(std::move(stop)) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() { stop_.request_stop(); }

  std::optional<std::string> receive() { return reader_.next_or_too_long(); }

  void send(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    if (muted_) return;
    if (!(output_ << text << '\n' << std::flush))
      throw std::runtime_error("cannot write the output");
  }

  void start(std::function<void(StopToken)> search) {
    finish();
    stop_ = {};
    scripted_ = input_.rdbuf()->in_avail() > 1;
    search_ = std::async(std::launch::async, [this, search = std::move(search)] {
      const std::stop_callback pass_on(outer_stop_, [this] { stop_.request_stop(); });
      search(stop_.get_token());
    });
  }

  void finish() {
    if (search_.valid()) search_.get();
  }

  // A script sends its commands without waiting for the replies, so its search gets a moment more.
  void interrupt() {
    if (search_.valid() && scripted_) search_.wait_for(Seconds(0.5));
    stop_.request_stop();
    finish();
  }

  // The same, but a controller that has said goodbye is told nothing more.
  void hang_up() {
    {
      const std::scoped_lock lock(mutex_);
      muted_ = !scripted_;
    }
    interrupt();
  }

 private:
  std::istream& input_;
  LineReader reader_;
  std::ostream& output_;
  std::mutex mutex_;
  bool muted_ = false;
  bool scripted_ = false;
  StopToken outer_stop_;
  StopSource stop_;
  std::future<void> search_;  // Last, since its destructor waits for the search.
};

// The first word in lower case, and the rest.
inline std::pair<std::string, std::string_view> split_command(std::string_view line) {
  line = trim(line);
  const std::string_view word = line.substr(0, line.find_first_of(blanks));
  return {lower_case(word), trim(line.substr(word.size()))};
}

inline long long read_number(std::string_view text, long long least, long long most) {
  const auto number = parse_integer<long long>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError(in_quotes(text) + " is not a number from " + std::to_string(least) + " to " +
                   std::to_string(most));
}

}  // namespace damier::detail
