// The words after `go`, in UGI and in UCI.
#pragma once

#include <algorithm>
#include <damier/play/clock.hpp>
#include <damier/protocols/detail/link.hpp>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace damier::detail {

// A manager waits for `bestmove` whatever it has sent, so a bad word is noted and passed over.
class UgiGo {
 public:
  explicit UgiGo(std::span<const std::string_view> words) {
    bool listing_moves = false;
    for (std::size_t at = 0; at < words.size(); ++at) {
      std::string key = lower_case(words[at]);
      if (contains(split_words("wtime btime winc binc"), key))
        key.replace(0, 1, key[0] == 'w' ? "p1" : "p2");
      if (contains(split_words(numbers), key) || is_clock(key)) {
        listing_moves = false;
        read_value(key, ++at < words.size() ? words[at] : "");
      } else if (key == "infinite" || key == "ponder" || key == "searchmoves") {
        listing_moves = key == "searchmoves";
        given_[key] = 1;
      } else if (listing_moves) {
        moves_.emplace_back(words[at]);
      } else {
        faults_.push_back(in_quotes(key) + " is not a limit");
      }
    }
  }

  const std::vector<std::string>& faults() const { return faults_; }
  // Those of `searchmoves`.
  const std::vector<std::string>& moves() const { return moves_; }

  bool ponders() const { return given_.contains("ponder"); }
  // After `ponderhit` it is an ordinary search.
  void end_pondering() { given_.erase("ponder"); }
  // Whether `bestmove` may only come after `stop`.
  bool waits() const { return ponders() || given_.contains("infinite"); }
  // Whether it may well never end without one.
  bool is_endless() const { return waits() || get("depth") == max_depth; }

  // `usual` holds where it sets no limit. `moves_left` is for sharing out a clock.
  Limits limits(const Limits& usual, std::size_t seat, int moves_left) const {
    if (ponders()) return {};
    Limits limits;
    if (given_.contains("depth")) limits.depth = static_cast<int>(get("depth"));
    if (given_.contains("nodes")) limits.nodes = static_cast<std::uint64_t>(get("nodes"));
    if (given_.contains("movetime")) limits.time = time("movetime");
    const std::string side = "p" + std::to_string(seat + 1);
    if (given_.contains(side + "time")) {
      const int moves =
          get("movestogo") > 0 ? static_cast<int>(std::min(get("movestogo"), 100LL)) : moves_left;
      limits = within_clock(limits, time(side + "time"), moves, time(side + "inc"));
    }
    if (!limits.is_bounded() && !waits()) limits = usual;
    // A mate in N lies within 2N plies, but a selective search may need a few more to see it.
    if (given_.contains("mate") && !given_.contains("depth"))
      limits.depth = static_cast<int>(std::min<long long>(2 * get("mate") + 6, max_depth));
    return limits;
  }

 private:
  static constexpr std::string_view numbers = "depth nodes mate movetime movestogo";

  // `p1time` to `p8time`, and `p1inc` to `p8inc`.
  static bool is_clock(std::string_view key) {
    return key.size() > 2 && key[0] == 'p' && key[1] >= '1' && key[1] <= '0' + max_seats &&
           (key.substr(2) == "time" || key.substr(2) == "inc");
  }

  void read_value(const std::string& key, std::string_view text) {
    try {
      if (text.empty()) throw InputError(in_quotes(key) + " has no value");
      const bool is_time = key[0] == 'p' || key == "movetime";
      given_[key] = read_capped(text, is_time ? -INT32_MAX : 0,
                                key == "depth" ? max_depth : 1'000'000'000'000'000);
    } catch (const InputError& error) {
      faults_.emplace_back(error.what());
    }
  }

  long long get(const std::string& key) const { return given_.contains(key) ? given_.at(key) : 0; }
  Seconds time(const std::string& key) const {
    return Seconds(static_cast<double>(get(key)) / 1000);
  }

  std::map<std::string, long long> given_;
  std::vector<std::string> moves_;
  std::vector<std::string> faults_;
};

}  // namespace damier::detail
