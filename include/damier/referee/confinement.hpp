// Where an outside program may write: in a folder of its own, and nowhere else. Linux's Landlock
// holds it to that, and needs no privileges.
#pragma once

#include <damier/core/detail/files.hpp>
#include <damier/system/descriptor.hpp>
#include <vector>

#ifndef _WIN32
#include <cstdlib>
#include <thread>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace damier::detail::app {

// A new folder that is removed with all that it holds.
class PrivateFolder {
 public:
  PrivateFolder() {
    std::string name = fs::absolute(fs::temp_directory_path() / "damier-XXXXXX").string();
#ifndef _WIN32
    if (mkdtemp(name.data()) == nullptr)
      throw std::runtime_error(cannot("make", name) + last_error());
#endif
    path_ = name;
  }
  PrivateFolder(const PrivateFolder&) = delete;
  PrivateFolder& operator=(const PrivateFolder&) = delete;
  ~PrivateFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

#ifdef __linux__
// The kernel's interface is spelt out, since a system's headers are often older than its kernel.
class Confinement {
 public:
  Confinement() = default;

  // Files, or folders with all that is beneath them. One that does not exist is passed over.
  explicit Confinement(const std::vector<fs::path>& writable) {
    const long version = syscall(create_ruleset, nullptr, 0, 1);
    const std::uint64_t file_rights = write_to_file | (version >= 3 ? truncate_file : 0);
    const std::uint64_t rights = file_rights | make_or_remove | (version >= 2 ? move_file : 0);
    const std::array<std::uint64_t, 3> handled{rights, 0, version >= 6 ? signal_others : 0};
    ruleset_ = {static_cast<int>(syscall(create_ruleset, &handled, sizeof handled, 0)), failure};
    for (const fs::path& path : writable) {
      std::error_code ignored;
      if (!fs::exists(path, ignored)) continue;
      const Descriptor place(open(path.c_str(), O_PATH), failure);
      const Beneath rule{fs::is_directory(path, ignored) ? rights : file_rights, place.get()};
      if (syscall(add_rule, ruleset_.get(), 1, &rule, 0) != 0)
        throw std::system_error(errno, std::generic_category(), failure);
    }
  }

  // Holds the calling thread to it for ever, with all that it starts. Returns whether it could.
  bool enter() const {
    return ruleset_.get() < 0 || (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                                  syscall(restrict_self, ruleset_.get(), 0) == 0);
  }

  // A container may forbid any of the calls, so a thread tries them all.
  static bool is_possible() {
    try {
      const Confinement trial(std::vector<fs::path>{"/dev/null"});
      bool entered = false;
      std::thread([&] { entered = trial.enter(); }).join();
      return entered;
    } catch (const std::system_error&) {
      return false;
    }
  }

 private:
  struct [[gnu::packed]] Beneath {
    std::uint64_t rights;
    std::int32_t descriptor;
  };

  static constexpr long create_ruleset = 444;
  static constexpr long add_rule = 445;
  static constexpr long restrict_self = 446;
  static constexpr std::uint64_t write_to_file = 1 << 1;
  static constexpr std::uint64_t make_or_remove = 0x1ff << 4;  // Files of every kind.
  static constexpr std::uint64_t move_file = 1 << 13;
  static constexpr std::uint64_t truncate_file = 1 << 14;
  static constexpr std::uint64_t signal_others = 1 << 1;
  static constexpr const char* failure = "cannot confine a program";

  Descriptor ruleset_;
};
#else
struct Confinement {
  Confinement() = default;
  explicit Confinement(const std::vector<fs::path>& /*writable*/) {}
  static bool enter() { return true; }
  static bool is_possible() { return false; }
};
#endif

}  // namespace damier::detail::app
