// What a Gomocup manager has said with INFO.
#pragma once

#include <algorithm>
#include <damier/games/in_a_row/geometry.hpp>
#include <damier/play/computer.hpp>
#include <damier/protocols/detail/link.hpp>
#include <map>
#include <string>

namespace damier::detail::in_a_row {

class GomocupInfo {
 public:
  explicit GomocupInfo(Settings settings) : settings_(std::move(settings)) {}

  // The manager is not listening after INFO, so a fault is kept for its next request.
  void set(const std::string& key, std::string_view value) {
    if (!contains(split_words("timeout_turn timeout_match time_left max_memory rule max_depth "
                              "max_node thread_num time_increment"),
                  key))
      return;
    try {
      values_[key] = read_capped(value, key == "rule" ? 0 : INT64_MIN, INT64_MAX);
      // Yixin-Board sends -1 for no limit. Only a clock can really be below zero.
      if (values_[key] < 0 && key != "time_left") values_.erase(key);
    } catch (const InputError& error) {
      fault_ = key + ": " + error.what();
    }
  }

  // Throws `InputError` for anything that cannot be honoured.
  void check() {
    if (!fault_.empty()) throw InputError(std::exchange(fault_, ""));
    if (get("rule") > 2 && get("rule") != 4)
      throw InputError(
          "rule " + std::to_string(get("rule")) +
          " is not supported: only 0 (freestyle), 1 (exactly five) and 4 or 2 (renju)");
    if (get("max_memory") > 0 && get("max_memory") >> 20 < overhead_megabytes) {
      throw InputError("max_memory is too small: " + std::to_string(overhead_megabytes) +
                       " MB are needed");
    }
  }

  // Renju is 4 to Gomocup, and 2 to Yixin-Board.
  InARowRules with_rule(InARowRules rules) const {
    if (!values_.contains("rule")) return rules;
    rules.exact = get("rule") == 1;
    rules.renju = get("rule") == 2 || get("rule") == 4;
    return rules;
  }

  Settings settings() const {
    Settings settings = settings_;
    if (get("thread_num") > 0)
      settings.options.threads =
          static_cast<int>(std::min<long long>(get("thread_num"), max_threads));
    // The limit may come after START, so until it is known the table is left untouched.
    if (!values_.contains("max_memory")) settings.options.prepare_memory = nullptr;
    if (get("max_memory") > 0) {
      const auto most =
          static_cast<std::size_t>(std::max(0LL, (get("max_memory") >> 20) - overhead_megabytes));
      settings.options.table_megabytes = std::min(settings.options.table_megabytes, most);
    }
    return settings;
  }

  // For a move on which `spent` has already gone.
  Limits limits(int moves_to_go, Seconds spent) const {
    Limits limits = settings_.limits;
    if (get("max_depth") > 0)
      limits.depth = static_cast<int>(std::min<long long>(get("max_depth"), max_depth));
    if (get("max_node") > 0) limits.nodes = static_cast<std::uint64_t>(get("max_node"));
    if (values_.contains("timeout_turn"))
      limits.time = std::max(0.95 * time("timeout_turn") - Seconds(0.015) - spent, Seconds(0));
    if (get("timeout_turn") == 0 && values_.contains("timeout_turn"))
      limits = {.depth = 2, .nodes = 2000};
    if (values_.contains("time_left") &&
        (get("timeout_match") > 0 || !values_.contains("timeout_match"))) {
      return within_clock(limits, time("time_left") - spent, moves_to_go, time("time_increment"));
    }
    return get("timeout_match") > 0 ? within_clock(limits, time("timeout_match") - used_ - spent,
                                                   moves_to_go, time("time_increment"))
                                    : limits;
  }

  // A manager need not send `time_left`.
  void charge(Seconds used) { used_ += used - time("time_increment"); }
  void new_game() { used_ = {}; }

 private:
  static constexpr long long overhead_megabytes = 8;  // The program, without its table.

  long long get(const std::string& key) const {
    return values_.contains(key) ? values_.at(key) : 0;
  }
  Seconds time(const std::string& key) const {
    return Seconds(static_cast<double>(get(key)) / 1000);
  }

  Settings settings_;
  std::map<std::string, long long> values_;
  std::string fault_;
  Seconds used_{};
};

}  // namespace damier::detail::in_a_row
