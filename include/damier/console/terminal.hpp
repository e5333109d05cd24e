// The one header that calls the system: it finds out about the terminal, and reads single keys.
#pragma once

#include <chrono>
#include <cstdlib>
#include <damier/console/options.hpp>
#include <optional>
#include <string>
#include <thread>

#ifdef _WIN32
#include <conio.h>
#include <io.h>
#else
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#endif

namespace damier {
namespace detail {

// A word cannot be typed one key at a time, so some keys stand for commands.
inline std::string name_key(const std::string& key) {
  if (key == "\x1b") return "00";
  if (key == "\t") return "hint";
  if (key == "\x01") return "scores";
  if (key == "\x02") return "back";
  return key == "\x7f" || key == "\b" ? "undo" : key;
}

inline constexpr std::chrono::milliseconds pace{300};  // Of a game that is only watched.

#ifdef _WIN32

inline bool is_terminal(int descriptor) { return _isatty(descriptor) != 0; }

inline std::optional<std::string> read_key() {
  const int key = _getch();
  if (key == 3 || key == 26) return std::nullopt;  // Ctrl-C and Ctrl-Z.
  if (key != 0 && key != 0xe0) return name_key(std::string(1, static_cast<char>(key)));
  const std::size_t arrow = std::string_view("GHIKMOPQ").find(static_cast<char>(_getch()));
  return arrow < arrow_keys.size() ? std::string(arrow_keys[arrow]) : read_key();
}

inline bool pause_unless_escaped() {
  std::this_thread::sleep_for(pace);
  while (_kbhit() != 0) {
    if (_getch() == '\x1b') return false;
  }
  return true;
}

#else

inline bool is_terminal(int descriptor) { return isatty(descriptor) != 0; }

// Takes the terminal out of line mode. Signals are held meanwhile, and take effect once it is
// restored, so no handler is needed.
class SingleKeys {
 public:
  SingleKeys() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : signals) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &mask_before_);
    tcgetattr(STDIN_FILENO, &before_);
    termios keys = before_;
    keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    keys.c_cc[VMIN] = 1;
    keys.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &keys);
  }
  SingleKeys(const SingleKeys&) = delete;
  SingleKeys& operator=(const SingleKeys&) = delete;
  ~SingleKeys() {
    tcsetattr(STDIN_FILENO, TCSANOW, &before_);
    pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr);
  }

  static bool signalled() {
    sigset_t pending;
    sigpending(&pending);
    return std::ranges::any_of(signals,
                               [&](int signal) { return sigismember(&pending, signal) == 1; });
  }

  // The next byte, if one comes within a moment. The end of the input reads as Ctrl-D.
  static std::optional<char> next() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    char byte = 0;
    if (poll(&input, 1, 20) <= 0) return std::nullopt;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : '\x04';
  }

 private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};

  termios before_{};
  sigset_t mask_before_{};
};

// An arrow sends several bytes, the last of them a letter that must not be taken for a key.
inline bool is_whole_key(std::string_view key) {
  if (key.front() == '\x1b') return key.size() > 2 && key.back() >= '@';
  return character_length(key) > 0;
}

// Terminals differ in what they send for Home and End. Any other special key is nothing.
inline std::optional<std::string> name_special_key(std::string_view key) {
  const char code = key.back() == '~' && key.size() == 4 ? key[2] : key.back();
  for (const std::string_view codes : {"HA5DCFB6", "1A5DC4B6", "7A5DC8B6"}) {
    if (const std::size_t arrow = codes.find(code); arrow != std::string_view::npos)
      return std::string(arrow_keys[arrow]);
  }
  return std::nullopt;
}

inline std::string rest_of_key(char first) {
  std::string key(1, first);
  for (std::optional<char> byte;
       !is_whole_key(key) && key.size() < 16 && (byte = SingleKeys::next());)
    key += *byte;
  return key;
}

// Other keys are dropped, and not shown.
inline bool pause_unless_escaped() {
  if (!is_terminal(0)) {
    std::this_thread::sleep_for(pace);
    return true;
  }
  const SingleKeys terminal;
  for (const auto end = std::chrono::steady_clock::now() + pace;
       std::chrono::steady_clock::now() < end && !SingleKeys::signalled();) {
    if (const auto byte = SingleKeys::next(); byte && rest_of_key(*byte) == "\x1b") return false;
  }
  return true;
}

inline std::optional<std::string> read_key() {
  for (;;) {
    const SingleKeys terminal;
    std::optional<char> byte;
    while (!byte && !SingleKeys::signalled()) byte = SingleKeys::next();
    if (!byte || *byte == ' ' || *byte == '\n') continue;
    if (*byte == '\x04' || *byte == '\x03') return std::nullopt;
    const std::string key = rest_of_key(*byte);
    if (key.size() == 1 || *byte != '\x1b') return name_key(key);
    if (auto arrow = name_special_key(key)) return arrow;
  }
}

#endif

}  // namespace detail

/// Fits the options to standard input and output: echo for a pipe, colour for a terminal unless
/// `NO_COLOR` is set, single keys and pauses where a game uses them, and one game for two wired
/// programs.
inline ConsoleOptions for_this_terminal(ConsoleOptions options = {}) {
  const char* const no_colour = std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe)
  const bool typed = detail::is_terminal(0);
  options.colour = detail::is_terminal(1) && (no_colour == nullptr || *no_colour == '\0');
  options.echo = !typed || !detail::is_terminal(1);
  options.one_game = options.one_game || (!typed && !options.players.empty());
  if (typed) options.read_key = detail::read_key;
  if (detail::is_terminal(1)) options.pause = detail::pause_unless_escaped;
  return options;
}

}  // namespace damier
