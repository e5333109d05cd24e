// Makes a table: lists its parts from the top, solves them from the bottom, and joins their files.
#pragma once

#include <damier/search/detail/whole/size_estimate.hpp>
#include <damier/search/detail/whole/solve_part.hpp>
#include <damier/tables/detail/part_records.hpp>
#include <damier/tables/detail/table_plan.hpp>
#include <damier/tables/detail/tier_lists.hpp>
#include <set>

namespace damier::detail {

class TableMaker {
 public:
  TableMaker(const AnyGame& game, const AnyPosition& root, PositionsMaker make_positions,
             const fs::path& path, const TableOptions& options)
      : game_(game),
        root_(root),
        options_(options),
        path_(real_path(path)),
        plan_(game, root, make_positions, options),
        folder_(path_, plan_.header.job, options.shard, options.shards) {
    require_range("the number of threads", options.threads, 1, max_threads);
    require_range("the shard", options.shard, 1, options.shards);
  }

  // Returns false if it was stopped.
  bool make() {
    try {
      if (!finds_it_made()) make_until_whole();
    } catch (const Stopped&) {
      folder_.remove_if_empty();
      return false;
    } catch (...) {
      folder_.remove_if_empty();
      throw;
    }
    folder_.remove();
    return true;
  }

 private:
  struct Overtaken : std::exception {};

  // A link is followed, so that it is the file behind it that is replaced.
  static fs::path real_path(const fs::path& path) {
    std::error_code error;
    if (fs::exists(path, error) && !fs::is_regular_file(path, error))
      throw InputError(cannot("write", path) + "a table must be an ordinary file");
    return fs::is_symlink(path, error) && fs::exists(path, error) ? fs::canonical(path) : path;
  }

  // The fingerprint can miss a change to the rules, so `overwrite` makes even the same table again.
  // But a shard that comes late must find the work done.
  bool is_made() const {
    if (options_.overwrite && options_.shards == 1) return false;
    try {
      return TableFile(path_).header().job == plan_.header.job;
    } catch (const InputError&) {
      return false;
    }
  }

  bool finds_it_made() {
    try {
      if (is_made()) {
        TableFile(path_).verify([&] { workshop_.spend(1); });
        return true;
      }
    } catch (const BadTablebase& damage) {
      if (!options_.overwrite)
        throw InputError(damage.what() + std::string("; add --overwrite to make it again"));
      require_writable(path_, true);
      fs::remove(path_);
    }
    if (is_made()) return true;  // By another shard, just now.
    require_writable(path_, options_.overwrite);
    return false;
  }

  // A step's file may have been lost with its machine. It is then made again.
  void make_until_whole() {
    if (options_.shards == 1) folder_.remove(".draft");
    for (std::set<fs::path> mended;;) {
      try {
        make_once();
        return;
      } catch (const TableFile::Damage& damage) {
        if (is_made()) return;
        if (!folder_.holds(damage.path) || !mended.insert(damage.path).second) throw;
        fs::remove(damage.path);
      } catch (const TooManyPositions& error) {
        refuse(error.count, std::to_string(options_.megabytes) + " MB of memory");
      } catch (const std::bad_alloc&) {
        refuse(in_hand_, "the memory that is free");
      } catch (const std::exception&) {
        if (is_made()) return;  // The shard that finished has removed the folder.
        throw;
      }
    }
  }

  void make_once() {
    progress_ = {};
    solved_.clear();
    lists_.reset();
    const bool indexed = plan_.root->traits().indexed;
    if (!indexed && !plan_.layout.tiered) {
      take({last_step([&] { make_from_keys(); })});
      return;
    }
    std::vector<Section> parts = indexed ? plan_.numbered_parts() : list_tiers();
    std::erase_if(parts, [&](const Section& part) {
      return tier_in(part.place) > plan_.header.addressing.top_tier;
    });
    require_solvable(parts);
    solve_tiers(parts);
    take({last_step([&] { join(); })});
  }

  WorkFolder::Step last_step(std::function<void()> work) const {
    return {folder_.file("table"), std::move(work), [this] { return is_made(); }};
  }

  void take(const std::vector<WorkFolder::Step>& steps) {
    const auto check = [&] {
      if (options_.stop.stop_requested()) throw Stopped{};
      if (options_.shards > 1 && is_made()) throw Overtaken{};
      folder_.create();
    };
    check();
    folder_.take(steps, check);
  }

  // One part, whose positions never leave the memory.
  void make_from_keys() {
    Part part{plan_.root->another(0)};
    Listing listing(part, workshop_);
    listing.add(*plan_.root, {plan_.root->arrow_to(0)});
    hear_of_listing();
    listing.complete();
    progress_.positions = part.size;
    solve(part, 0, path_);
  }

  void hear_of_listing() {
    workshop_.progress = [this, before = progress_.positions](double count) {
      const std::uint64_t earlier = std::exchange(in_hand_, static_cast<std::uint64_t>(count));
      if (earlier < 1 << 20 && in_hand_ >= 1 << 20 && will_never_fit())
        throw TooManyPositions(in_hand_);
      report({progress_.tier, before + in_hand_});
    };
  }

  // The estimate tells apart more than a table's keys may, so it is given room.
  bool will_never_fit() {
    const std::uint64_t most = std::min<std::uint64_t>(workshop_.bytes / 16, Part::most_positions);
    return !plan_.layout.tiered && !plan_.layout.skips_rolled && !game_.hooks().take_banked &&
           surely_has_more_than(game_, root_, static_cast<std::size_t>(2 * most), 8, counter_);
  }

  std::vector<Section> list_tiers() {
    TierLists& lists = lists_.emplace(*plan_.root, plan_.header, folder_, workshop_);
    std::vector<Section> parts;
    for (std::vector<Place> places; !(places = lists.next_tier()).empty();) {
      progress_.tier = tier_in(places[0]);
      hear_of_listing();
      std::vector<WorkFolder::Step> steps;
      steps.reserve(places.size());
      for (const Place place : places)
        steps.push_back({lists.file(place), [&, place] { lists.list(place); }});
      take(steps);
      for (const Place place : places)
        progress_.positions += parts.emplace_back(lists.note(place)).positions;
    }
    std::ranges::reverse(parts);
    return parts;
  }

  // What can be seen before hours are spent on the low tiers.
  void require_solvable(const std::vector<Section>& parts) {
    if (parts.empty())
      throw InputError("the game has no position up to tier " +
                       std::to_string(plan_.header.addressing.top_tier));
    if (parts.size() > TableHeader::most_sections)
      throw InputError("the game has over " + std::to_string(TableHeader::most_sections) +
                       " parts, the limit of a table");
    progress_.positions = 0;
    for (const Section& part : parts) {
      progress_.tier = tier_in(part.place);
      if (part.positions > Part::most_positions) throw TooManyPositions(part.positions);
      workshop_.require_room(2 * part.positions, part.positions);
      progress_.positions += part.positions;
    }
  }

  void solve_tiers(std::span<const Section> parts) {
    for (std::uint64_t done = 0; !parts.empty();) {
      progress_.tier = tier_in(parts[0].place);
      std::vector<WorkFolder::Step> steps;
      for (; !parts.empty() && tier_in(parts[0].place) == progress_.tier;
           parts = parts.subspan(1)) {
        const Section& section = parts[0];
        steps.push_back(
            {folder_.file(section.place, "values"), [&, done] { solve_section(section, done); }});
        done += section.positions;
      }
      take(steps);
      for (const WorkFolder::Step& step : steps) solved_.push_back(open_step(step.file));
    }
  }

  void solve_section(const Section& section, std::uint64_t done) {
    Part part{.positions = plan_.root->another(section.first_index),
              .place = section.place,
              .first_index = section.first_index,
              .lower = std::make_unique<CachedValues>(solved_, workshop_.bytes / 3,
                                                      options_.prepare_memory)};
    in_hand_ = section.positions;
    if (lists_) {
      Listing listing(part, workshop_);
      part.keys.reserve(static_cast<std::size_t>(section.positions));
      lists_->read(section.place, listing, section.place);
    } else {
      part.size = static_cast<std::size_t>(section.positions);
    }
    solve(part, done, folder_.file(section.place, "values"));
  }

  // `done` positions come before it.
  void solve(Part& part, std::uint64_t done, const fs::path& file) {
    workshop_.progress = [&](double fraction) {
      const double solved = static_cast<double>(done) + fraction * static_cast<double>(part.size);
      report(
          {progress_.tier, progress_.positions, solved / static_cast<double>(progress_.positions)});
    };
    workshop_.report(0);
    const PartRecords records(part, solve_part(part, workshop_));
    TableHeader header = plan_.header;
    header.sections = {records.section()};
    write_table(file, folder_.draft(), header,
                [&](std::size_t, std::uint64_t first, std::size_t count, char* out) {
                  records.fill(first, count, out);
                  workshop_.spend(count);
                });
  }

  void join() {
    TableHeader header = plan_.header;
    for (const TableFile& file : solved_) header.sections.push_back(file.header().sections[0]);
    write_table(path_, folder_.draft(), header,
                [&](std::size_t which, std::uint64_t first, std::size_t count, char* out) {
                  if (first == 0 && which > 0) solved_[which - 1].close();
                  std::ranges::copy(
                      solved_[which].read(0, first >> header.sections[which].block_shift()), out);
                  workshop_.spend(count);
                });
    solved_.clear();
  }

  void report(const TableProgress& progress) const {
    if (options_.report) options_.report(progress);
  }

  [[noreturn]] void refuse(std::uint64_t count, const std::string& memory) const {
    const Hooks& hooks = game_.hooks();
    std::string advice =
        "the hook `tier` would cut it into tiers, of which only those in use are in memory";
    if (hooks.tier) {
      advice = std::string(hooks.part ? "a finer `part`" : "the hook `part`") +
               " would cut that tier up" +
               (hooks.index ? "; or ask for the low tiers only (--tiers N)"
                            : "; and the index hooks (`index_of`) need no keys");
    }
    throw std::length_error("the game is too large for " + memory + ": " +
                            (hooks.tier ? "tier " + std::to_string(progress_.tier) : "it") +
                            " has " + std::to_string(count) + " positions" +
                            (hooks.index ? "" : " so far") + "; " + advice);
  }

  const AnyGame& game_;
  const AnyPosition& root_;
  const TableOptions& options_;
  fs::path path_;
  TablePlan plan_;
  WorkFolder folder_;
  Budget budget_{{.stop = options_.stop}};
  NodeCounter counter_{budget_};
  Workshop workshop_{counter_, options_.threads, std::uint64_t{options_.megabytes} << 20,
                     options_.prepare_memory};
  std::optional<TierLists> lists_;
  std::vector<TableFile> solved_;  // In order of place.
  TableProgress progress_;
  std::uint64_t in_hand_ = 0;  // The positions of the part in hand.
};

}  // namespace damier::detail
