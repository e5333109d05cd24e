// The positions of a game with tiers and keys, listed part by part from the top, and kept in files.
#pragma once

#include <damier/search/detail/whole/listing.hpp>
#include <damier/tables/detail/work_folder.hpp>

namespace damier::detail {

// A part's file has a section of its own positions, and one for each lower part that it leads to.
class TierLists {
 public:
  TierLists(const AnyPositions& root, const TableHeader& header, const WorkFolder& folder,
            Workshop& workshop)
      : root_(root), header_(header), folder_(folder), workshop_(workshop) {
    sources_[root.arrow_to(0).place];
  }

  // The parts of the highest tier that is not listed yet; or none.
  std::vector<Place> next_tier() const {
    std::vector<Place> places;
    for (auto entry = sources_.rbegin();
         entry != sources_.rend() && tier_in(entry->first) == tier_in(sources_.rbegin()->first);
         ++entry)
      places.push_back(entry->first);
    return places;
  }

  fs::path file(Place place) const { return folder_.file(place, "positions"); }

  // Writes a part's file.
  void list(Place place) const {
    Part part{.positions = root_.another(0), .place = place};
    Listing listing(part, workshop_);
    if (place == root_.arrow_to(0).place) listing.add(root_, {root_.arrow_to(0)});
    for (const Place source : sources_.at(place)) read(source, listing, place);
    listing.complete();
    part.keys = KeyIndex(false, nullptr);

    std::map<Place, std::vector<std::uint32_t>> numbers;
    for (std::uint32_t number = 0; number < part.size; ++number)
      numbers[listing.places().empty() ? place : listing.places()[number]].push_back(number);
    TableHeader header = header_;
    const auto bytes = static_cast<std::uint32_t>(part.traits.position_bytes);
    for (const auto& [where, list] : numbers)
      header.sections.push_back(
          {where, Section::Kind::positions, 0, bytes, list.size(), list.size()});
    write_table(file(place), folder_.draft(), header,
                [&](std::size_t which, std::uint64_t first, std::size_t count, char* out) {
                  const std::uint32_t* const list =
                      &numbers[header.sections[which].place][static_cast<std::size_t>(first)];
                  for (std::size_t at = 0; at < count; ++at)
                    std::memcpy(out + at * bytes, part.positions->bytes_of(list[at]), bytes);
                  workshop_.spend(count);
                });
  }

  // Takes in a part's file, whoever wrote it, and returns the part's own section.
  Section note(Place place) {
    const std::vector<Section> sections = open_step(file(place)).header().sections;
    for (const Section& section : sections) sources_[section.place].push_back(place);
    sources_.erase(place);
    return sections.back();
  }

  // Adds those of a part's file that are in the `wanted` part.
  void read(Place source, Listing& listing, Place wanted) const {
    TableFile list = open_step(file(source));
    const std::vector<Section>& sections = list.header().sections;
    const auto section = std::ranges::find(sections, wanted, &Section::place);
    if (section == sections.end() || section->record_bytes != root_.traits().position_bytes)
      throw TableFile::Damage(list.path(), "it has other positions");
    const auto positions = root_.another(0);
    std::vector<Arrow> arrows;
    for (std::uint64_t block = 0; block < section->blocks(); ++block) {
      const std::string_view records =
          list.read(static_cast<std::size_t>(section - sections.begin()), block);
      positions->clear();
      arrows.clear();
      for (std::size_t at = 0; at < records.size(); at += section->record_bytes) {
        positions->add_bytes(&records[at]);
        arrows.push_back(positions->arrow_to(arrows.size()));
        if (arrows.back().place != wanted)
          throw TableFile::Damage(list.path(), "it has other positions");
      }
      listing.add(*positions, arrows);
      workshop_.spend(arrows.size());
    }
  }

 private:
  const AnyPositions& root_;
  const TableHeader& header_;
  const WorkFolder& folder_;
  Workshop& workshop_;
  std::map<Place, std::vector<Place>> sources_;  // For each part to come, those that lead to it.
};

}  // namespace damier::detail
