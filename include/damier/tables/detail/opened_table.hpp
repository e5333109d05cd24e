// A `Tablebase` that is a file.
#pragma once

#include <damier/core/detail/fingerprint.hpp>
#include <damier/search/detail/whole/perfect_payoffs.hpp>
#include <damier/search/detail/whole/perfect_play.hpp>
#include <damier/tables/detail/cached_values.hpp>

namespace damier::detail {

// It covers the rules, and where the table keeps each position.
inline std::string table_fingerprint(const AnyGame& game, Addressing addressing) {
  const auto rounded = [](double value) {
    return std::isfinite(value) ? std::llround(1e6 * std::fmod(value, 1e9)) : 0;
  };
  const auto identify = [&](const AnyPosition& position) {
    const Address address = address_of(game, position, addressing).value_or(Address{});
    std::uint64_t print =
        hash_fields(address.key, address.place, address.banked, game.key(position))[0];
    if (const auto payoffs = game.payoffs(position)) {
      for (const double payoff : *payoffs) print = hash_fields(print, rounded(payoff))[0];
    } else if (game.is_chance(position)) {
      for (const AnyMove& roll : game.legal_moves(position)) {
        const double share = game.probability(position, roll);
        if (share > 0)
          print += hash_fields(game.key(game.apply(position, roll)), rounded(share))[0];
      }
    }
    return print;
  };
  const std::uint64_t start = identify(game.start());
  return fingerprint_rules(
      game, [&](const AnyMove&, const AnyPosition& child) { return start + identify(child); });
}

class OpenedTable final : public Tablebase {
 public:
  // `require_options` may throw for the options that the table names.
  OpenedTable(AnyGame game, const fs::path& path, std::size_t megabytes,
              PrepareMemory prepare = nullptr,
              const std::function<void(const std::optional<std::string>&)>& require_options = {})
      : game_(std::move(game)),
        file_(path),
        values_({&file_, 1}, std::uint64_t{megabytes} << 20, prepare) {
    const TableHeader& header = file_.header();
    with_error_source(path, [&] {
      if (require_options) require_options(header.options);
      if (header.rules != table_fingerprint(game_, header.addressing))
        throw InputError("the table is for another game, or for other rules, keys or tiers");
    });
    try {
      if (file_.bytes() <= checked_at_once) file_.verify();
    } catch (const BadTablebase& damage) {
      throw InputError(damage.what());
    }
  }

  std::uint64_t size() const override { return file_.header().positions(); }

  Probe probe(const AnyPosition& root, const EarlierPositions& earlier) const override {
    const Probe plain{&values_, file_.header().addressing};
    if (game_.hooks().repetitions == 0) return plain;
    // To all that follows it, the root is an earlier position too.
    EarlierPositions before = earlier;
    before.add(game_, root);
    const std::optional<Address> own = address_of(game_, root, plain.addressing);
    Probe probe = plain;
    for (const AnyPosition& position : before.those_that_draw()) {
      const std::optional<Address> address = address_of(game_, position, plain.addressing);
      if (!address || (own && tier_in(address->place) > tier_in(own->place))) continue;
      const std::optional<Finding> found = plain.score(game_, position);
      // A margin without steps lies on no cycle.
      if (!found || found->score == draw || (has_margin(game_) && found->steps == 0)) continue;
      probe.spoiler = std::max(probe.spoiler, found->strength());
      probe.spoiler_tier = std::min(probe.spoiler_tier, tier_in(address->place));
    }
    return probe;
  }

 private:
  static constexpr std::uint64_t checked_at_once = 16 << 20;

  void require_start(const Key128& key) const override {
    if (key != game_.key(game_.start()))
      throw BadTablebase(printable(file_.path().string()) + ": the table is for another game");
  }

  std::vector<AnyResult> lines_of(const AnyPosition& position, int count,
                                  const EarlierPositions& earlier, Proof proof,
                                  std::uint64_t seed) const override {
    require_range("the number of lines", count, 1, INT32_MAX);
    if (earlier.outcome(game_, position)) return {};
    const Probe way_in = probe(position, earlier);
    if (game_.hooks().payoffs()) return payoff_lines(way_in, position, count);
    const std::optional<Finding> own = way_in.score(game_, position);
    if (!own) return {};
    const auto find = [&](const AnyPosition& any) { return way_in.score(game_, any); };
    std::vector<AnyResult> lines =
        PerfectPlay(game_, find, seed).best_lines(position, count, earlier, proof == Proof::line);
    if (earlier.empty() && count == 1 && !lines.empty() && lines[0].score != own->score)
      fail_to_fit();
    for (AnyResult& line : lines) line.score = proof == Proof::sign ? sign(line.score) : line.score;
    return lines;
  }

  // A choice that follows a roll may not be stored, though all that it leads to is.
  std::vector<AnyResult> payoff_lines(const Probe& way_in, const AnyPosition& position,
                                      int count) const {
    const std::optional<Expected<AnyGame>> own = way_in.payoffs(game_, position);
    if (game_.is_chance(position))
      return own ? std::vector{payoff_result(game_, position, own->values, true)}
                 : std::vector<AnyResult>{};
    bool whole = true;
    const auto find = [&](const AnyPosition& any) {
      const auto final = final_values(game_, any);
      const auto known = final ? Expected<AnyGame>{*final, 0} : way_in.payoffs(game_, any);
      whole = whole && known;
      return known;
    };
    std::vector<AnyResult> lines =
        PerfectPayoffs<AnyGame>{game_, find}.best_lines(position, count, true, find);
    if (own && whole &&
        (std::abs(lines[0].value - own->values[seat_to_move(game_, position)]) >
         1e-6 * (1 + std::abs(lines[0].value))))
      fail_to_fit();
    return whole ? lines : std::vector<AnyResult>{};
  }

  // The fingerprint can miss a rule that seldom matters.
  [[noreturn]] void fail_to_fit() const {
    throw BadTablebase(
        printable(file_.path().string()) +
        ": the table is for other rules: a position's value is not that of its best move");
  }

  AnyGame game_;
  TableFile file_;
  CachedValues values_;
};

}  // namespace damier::detail
