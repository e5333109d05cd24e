// An open file, pipe or socket, which no outside program inherits. POSIX only.
#pragma once

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace damier::detail::app {

class Descriptor {
 public:
  Descriptor() = default;
  // Throws if the call that gave `number` has failed.
  Descriptor(int number, const char* failure) : number_(number) {
    if (number < 0) throw std::system_error(errno, std::generic_category(), failure);
    fcntl(number, F_SETFD, FD_CLOEXEC);
  }
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }  // Or -1, which `poll` passes over.

 private:
  int number_ = -1;
};

}  // namespace damier::detail::app
#endif
