// An outside program for the length of one game.
#pragma once

#include <damier/core/notation.hpp>
#include <damier/play/match.hpp>
#include <string>
#include <vector>

#include "referee/process.hpp"

namespace app {

struct OutsiderTerms {
  std::vector<std::string> command;
  std::chrono::microseconds move_time{};
  int depth = 0;              // For NBoard.
  std::size_t megabytes = 0;  // For Gomocup; 0 is no limit.
  damier::StopToken stop;
};

// What every protocol shares: the process, the clock of the task in hand, and the ways to lose.
class Outsider {
 public:
  Outsider(const OutsiderTerms& terms, std::string farewell)
      : terms_(terms), process_(terms.command, terms.stop), farewell_(std::move(farewell)) {
    allow(std::max<Clock::duration>(std::chrono::seconds(5), terms.move_time));  // To start.
  }
  Outsider(const Outsider&) = delete;
  Outsider& operator=(const Outsider&) = delete;
  ~Outsider() { process_.send(farewell_, Clock::now() + std::chrono::milliseconds(10)); }

  const OutsiderTerms& terms() const { return terms_; }
  Process& process() { return process_; }
  Clock::time_point deadline() const { return deadline_; }
  void allow(Clock::duration time) { deadline_ = Clock::now() + time; }
  void send(const std::string& line) { process_.send(line, deadline_); }

  // The next line that is not blank.
  std::string receive() {
    while (const auto line = process_.receive(deadline_)) {
      if (!damier::detail::trim(*line).empty()) return std::string(damier::detail::trim(*line));
    }
    give_up();
  }

  [[noreturn]] void give_up() const {
    if (process_.has_ended()) throw damier::Forfeit("crash", "it ended before it answered");
    throw damier::Forfeit("time", "it did not answer in time");
  }

 private:
  const OutsiderTerms& terms_;
  Process process_;
  std::string farewell_;
  Clock::time_point deadline_;
};

}  // namespace app
