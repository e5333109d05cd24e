// Checks that the rules give the same answers each time, name a mover who exists, and have sound
// dice. Every search relies on those, so they come before the other checks.
#pragma once

#include <damier/core/any_game.hpp>
#include <damier/core/detail/grid_text.hpp>
#include <damier/testing/detail/broken_rule.hpp>
#include <damier/testing/detail/chance_checks.hpp>
#include <string>
#include <vector>

namespace damier::detail {

class Repeatability {
 public:
  explicit Repeatability(const AnyGame& game) : game_(game), chance_(game) {}

  // Throws `BrokenRule`. It must see each position of a game in turn, from the start.
  void check(const AnyPosition& position, const std::vector<AnyMove>& path) {
    check_answers(position);
    if (game_.hooks().payoffs()) {
      chance_.check(position);
      chance_.follow(position, path.empty());
    }
    // A second copy of the game follows, since a difference may take some moves to show.
    replica_ = path.empty() ? game_.start() : game_.apply(replica_, path.back());
    require(look_alike(position, replica_), path.empty() ? "start" : "apply",
            path.empty() ? "two calls gave two positions: it must not depend on chance"
                         : two_positions);
    if (game_.outcome(position)) return;
    for (const AnyMove& move : game_.legal_moves(position)) {
      if (!is_possible(game_, position, move)) continue;
      const AnyPosition child = game_.apply(position, move);
      check_answers(child);
      require(look_alike(child, game_.apply(position, move)), "apply", two_positions);
    }
  }

 private:
  static constexpr const char* two_positions =
      "the same moves gave two positions: it must not depend on chance, or on anything but its "
      "arguments";

  void check_answers(const AnyPosition& position) const {
    const auto twice = [&](const char* rule, const auto& ask) {
      auto answer = ask();
      require(answer == ask(), rule,
              "two calls gave two answers: it must not depend on chance, or on anything but the "
              "position");
      return answer;
    };
    const Player mover = twice("to_move", [&] { return game_.to_move(position); });
    if (const int seat = game_.seat_to_move(position); game_.hooks().seats) {
      if (seat < 0 || seat >= game_.seats()) {
        throw BrokenRule{"to_move", "it gives seat " + std::to_string(seat) +
                                        ", which is out of range: the seats are 0 to " +
                                        std::to_string(game_.seats() - 1)};
      }
    } else if (mover != Player::first && mover != Player::second) {
      throw BrokenRule{"to_move", "it gives Player(" + std::to_string(static_cast<int>(mover)) +
                                      "), but the only players are first and second"};
    }
    twice("key", [&] { return game_.key(position); });
    twice("piece_at", [&] { return pieces_of(game_, position); });
    if (twice("outcome", [&] { return game_.outcome(position); })) return;
    twice("is_chance", [&] { return game_.is_chance(position); });
    twice("legal_moves", [&] { return game_.legal_moves(position); });
  }

  // As far as the game lets them be told apart.
  bool look_alike(const AnyPosition& one, const AnyPosition& other) const {
    bool alike = game_.to_move(one) == game_.to_move(other) &&
                 game_.outcome(one) == game_.outcome(other) &&
                 (game_.outcome(one) || game_.legal_moves(one) == game_.legal_moves(other));
    alike = alike && pieces_of(game_, one) == pieces_of(game_, other);
    require(!alike || game_.key(one) == game_.key(other), "apply",
            "the same moves gave two keys: it must not depend on chance, nor key on an address");
    return alike;
  }

  const AnyGame& game_;
  ChanceChecks chance_;
  AnyPosition replica_{};
};

}  // namespace damier::detail
