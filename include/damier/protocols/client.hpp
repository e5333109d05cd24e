// The manager's end of a protocol: an outside program as a player.
#pragma once

#include <algorithm>
#include <chrono>
#include <damier/core/notation.hpp>
#include <damier/play/match.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace damier {

/// Lines to and from an outside program, for the length of one game.
class ClientLink {
 public:
  using Clock = std::chrono::steady_clock;

  virtual ~ClientLink() = default;

  /// Gives up if the program has gone or will not read: its silence then loses the game.
  virtual void send(const std::string& line, Clock::time_point deadline) = 0;
  /// The next whole line, or nothing by the deadline, at the end of the output, or after a stop.
  virtual std::optional<std::string> receive(Clock::time_point deadline) = 0;
  /// Whether its output has ended.
  virtual bool has_ended() const = 0;
  /// What has come after the last whole line, such as a prompt.
  virtual std::string unfinished_line() const = 0;
  /// Waits until the program shows that it runs, by reading or by writing, if the link can tell.
  virtual void await_start(Clock::time_point /*deadline*/) {}
  /// Sends the last line. Whatever the program does after it is no part of the game.
  virtual void take_leave(const std::string& line, Clock::time_point deadline) {
    send(line, deadline);
  }
  /// Why its output has ended, if the link knows.
  virtual std::optional<Forfeit> cause_of_end() { return std::nullopt; }
};

/// What an outside program is held to, and told where its protocol has a way.
struct ClientTerms {
  std::string name{};                      ///< For messages.
  Seconds move_time{5};                    ///< A later move loses the game.
  Limits limits{};                         ///< For each search. Its `stop` ends the game.
  std::optional<Seconds> game_time{};      ///< For all its moves of one game.
  std::optional<std::size_t> megabytes{};  ///< Its memory.
  std::optional<int> threads{};            ///< Its threads.
  std::vector<std::pair<std::string, std::string>> options{};  ///< Names and values of its own.
};

/// A way to talk to outside programs.
template <class G>
struct ClientProtocol {
  /// As in `--engine PREFIX:COMMAND`.
  std::string prefix;
  /// Greets the program. It and its result throw `Forfeit` for a fault of the program's. The game
  /// and the terms must outlive the result.
  std::function<Mover<G>(const G&, std::unique_ptr<ClientLink>, const ClientTerms&, Player side)>
      connect;
  /// Throws `InputError` for rules or terms that it cannot serve.
  std::function<void(const G&, const ClientTerms&, bool with_openings)> check{};
};

namespace detail {

// What every protocol shares: the link, the clock of the task in hand, and the ways to lose.
class Outsider {
 public:
  using Clock = ClientLink::Clock;

  Outsider(std::unique_ptr<ClientLink> link, const ClientTerms& terms, std::string farewell)
      : terms_(terms), link_(std::move(link)), farewell_(std::move(farewell)) {
    allow(std::max(Seconds(5), terms.move_time));  // To start.
  }
  Outsider(const Outsider&) = delete;
  Outsider& operator=(const Outsider&) = delete;
  ~Outsider() { link_->take_leave(farewell_, Clock::now() + std::chrono::milliseconds(10)); }

  const ClientTerms& terms() const { return terms_; }
  ClientLink& link() { return *link_; }
  Clock::time_point deadline() const { return deadline_; }
  void allow(Seconds time) {
    allowed_ = time;
    deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
  }
  void send(const std::string& line) { link_->send(line, deadline_); }

  // The next line that is not blank.
  std::string receive() {
    while (const auto line = link_->receive(deadline_)) {
      if (!trim(*line).empty()) return std::string(trim(*line));
    }
    give_up();
  }

  // The rest of the next line that starts with `word`.
  std::string await(std::string_view word) {
    std::string reply = receive();
    while (!reply.starts_with(word)) reply = receive();
    return std::string(trim(std::string_view(reply).substr(word.size())));
  }

  [[noreturn]] void give_up() const {
    if (!link_->has_ended()) {
      throw Forfeit("time",
                    "it did not answer within " + format_fixed(1000 * allowed_.count(), 0) + " ms");
    }
    throw link_->cause_of_end().value_or(Forfeit("crash", "it ended before it answered"));
  }

 private:
  const ClientTerms& terms_;
  std::unique_ptr<ClientLink> link_;
  std::string farewell_;
  Seconds allowed_{};
  Clock::time_point deadline_;
};

template <class Task>
auto or_forfeit(Task task) {
  try {
    return task();
  } catch (const InputError& error) {
    throw Forfeit("illegal", error.what());
  }
}

inline void require_no_options(const ClientTerms& terms) {
  if (!terms.options.empty()) throw InputError("only ugi and uci engines take options");
}

// From a class with `choose(position, moves)`, which throws `InputError` for an illegal answer.
template <class G, class Client, class... Extras>
ClientProtocol<G> protocol_of(std::string prefix, Extras... extras) {
  const auto connect = [=](const G& game, std::unique_ptr<ClientLink> link,
                           const ClientTerms& terms, Player side) -> Mover<G> {
    const auto client = or_forfeit(
        [&] { return std::make_shared<Client>(game, std::move(link), terms, side, extras...); });
    return [client](const PositionOf<G>& position, const std::vector<MoveOf<G>>& moves) {
      return or_forfeit([&] { return client->choose(position, moves); });
    };
  };
  return {std::move(prefix), connect,
          [](const G&, const ClientTerms& terms, bool) { require_no_options(terms); }};
}

}  // namespace detail
}  // namespace damier
