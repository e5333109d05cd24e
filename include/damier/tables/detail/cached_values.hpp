// The values in some files, whose blocks are read and checked as they are needed.
#pragma once

#include <damier/search/detail/whole/workshop.hpp>
#include <damier/tables/detail/table_file.hpp>
#include <mutex>

namespace damier::detail {

class CachedValues final : public StoredValues {
 public:
  // The files are in order of place, and must outlive it. It holds up to `bytes` of them, and reads
  // any other block each time.
  CachedValues(std::span<TableFile> files, std::uint64_t bytes, PrepareMemory prepare)
      : StoredValues(sections_of(files)), most_bytes_(bytes), held_(prepare) {
    for (TableFile& file : files) {
      for (std::size_t which = 0; which < file.header().sections.size(); ++which)
        sources_.emplace_back(&file, which);
    }
  }
  CachedValues(const CachedValues&) = delete;
  CachedValues& operator=(const CachedValues&) = delete;
  ~CachedValues() override {
    if (last_read_ != nullptr) last_read_->close();
  }

  std::uint64_t bytes_held() const override {
    const std::scoped_lock lock(mutex_);
    return held_.bytes();
  }

 private:
  static std::vector<Section> sections_of(std::span<const TableFile> files) {
    std::vector<Section> sections;
    for (const TableFile& file : files) {
      for (const Section& section : file.header().sections) {
        if (section.kind == Section::Kind::positions)
          throw InputError(printable(file.path().string()) +
                           ": this is a list of positions, not a table");
        sections.push_back(section);
      }
    }
    return sections;
  }

  const char* fetch(const Shelf& shelf, std::uint64_t record, Scratch& scratch) const override {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t block = record >> shelf.shift;
    const auto offset =
        static_cast<std::size_t>(record - (block << shelf.shift)) * shelf.record_bytes;
    const AtomicRef<const char*> slot(shelf.blocks_held[block]);
    if (const char* const held = slot.load(std::memory_order_relaxed)) return held + offset;

    // There may be more files than can be open at once.
    const auto [file, which] = sources_[shelf.number];
    if (last_read_ != nullptr && last_read_ != file) last_read_->close();
    last_read_ = file;
    const std::string_view records = file->read(which, block);
    if (held_.bytes() >= most_bytes_) {
      records.copy(scratch.data(), shelf.record_bytes, offset);
      return scratch.data();
    }
    const char* const held = held_.copy(records.data(), records.size());
    slot.store(held, std::memory_order_release);
    return held + offset;
  }

  std::vector<std::pair<TableFile*, std::size_t>> sources_;
  std::uint64_t most_bytes_;
  mutable std::mutex mutex_;
  mutable Slabs<char> held_;
  mutable TableFile* last_read_ = nullptr;
};

}  // namespace damier::detail
