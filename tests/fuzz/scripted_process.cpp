// Takes the place of referee/process.cpp: the first word of the command is all that the program
// will ever say.
#include "referee/process.hpp"

namespace app {

Process::Process(const std::vector<std::string>& words, damier::StopToken stop)
    : stop_(std::move(stop)), pending_(words.front()) {}

Process::~Process() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the real one cannot be.
void Process::send(const std::string& /*line*/, Clock::time_point /*deadline*/) {}

std::optional<std::string> Process::receive(Clock::time_point /*deadline*/) {
  std::optional<std::string> line = take_line();
  ended_ = !line;
  return line;
}

}  // namespace app
