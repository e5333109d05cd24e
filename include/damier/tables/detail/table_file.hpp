// A table's file: a header of text, and then each section in blocks, each with its own checksum.
#pragma once

#include <damier/core/detail/files.hpp>
#include <damier/core/detail/packing.hpp>
#include <damier/core/lines.hpp>
#include <damier/search/tablebase.hpp>
#include <sstream>

namespace damier::detail {

struct TableHeader {
  static constexpr std::string_view kind = "damier-table";
  static constexpr int version = 1;
  static constexpr std::size_t most_sections = 100'000;

  std::string rules{};                   // Their fingerprint.
  std::optional<std::string> options{};  // That made the game.
  std::uint64_t job = 0;                 // Tells apart the tables of one game.
  Addressing addressing{};
  std::vector<Section> sections{};

  std::uint64_t positions() const {
    std::uint64_t sum = 0;
    for (const Section& section : sections) sum += section.positions;
    return sum;
  }

  // It ends with an empty line.
  std::string text() const {
    std::ostringstream lines;
    lines.imbue(std::locale::classic());
    lines << "rules " << rules << '\n'
          << format_options(options) << "\njob " << job << "\ntiers " << addressing.top_tier
          << "\nfolds " << (addressing.folds ? 1 : 0) << '\n';
    for (const Section& section : sections) {
      lines << "part " << tier_in(section.place) << ' ' << part_in(section.place) << ' '
            << static_cast<int>(section.kind) << ' ' << section.key_bytes << ' '
            << section.record_bytes << ' ' << section.positions << ' ' << section.records << ' '
            << section.first_index << '\n';
    }
    return seal(kind, version, lines.str() + '\n');
  }

  static TableHeader read(std::string_view text) {
    std::istringstream payload{std::string(unseal(kind, version, text))};
    LineReader lines(payload);
    const auto next = [&] { return lines.next().value_or(""); };
    TableHeader header{.rules = std::to_string(numbers_in(next(), "rules", 1)[0])};
    header.options = read_options(next());
    header.job = numbers_in(next(), "job", 1)[0];
    header.addressing.top_tier =
        static_cast<int>(within(numbers_in(next(), "tiers", 1)[0], 0, max_tier));
    header.addressing.folds = within(numbers_in(next(), "folds", 1)[0], 0, 1) == 1;
    for (std::string line = next(); !line.empty(); line = next()) {
      const Section section = section_of(numbers_in(line, "part", 8));
      if (!header.sections.empty() && section.place <= header.sections.back().place) fail();
      header.sections.push_back(section);
    }
    return header;
  }

 private:
  [[noreturn]] static void fail() { throw InputError("the table's header is damaged"); }

  static std::uint64_t within(std::uint64_t number, std::uint64_t least, std::uint64_t most) {
    if (number < least || number > most) fail();
    return number;
  }

  static std::vector<std::uint64_t> numbers_in(const std::string& line, std::string_view name,
                                               std::size_t count) {
    const auto words = split_words(line);
    if (words.size() != count + 1 || words[0] != name) fail();
    std::vector<std::uint64_t> numbers;
    for (const std::string_view word : std::span(words).subspan(1)) {
      const auto number = parse_integer<std::uint64_t>(word);
      if (!number) fail();
      numbers.push_back(*number);
    }
    return numbers;
  }

  static Section section_of(const std::vector<std::uint64_t>& numbers) {
    const Section section{
        .place = place_at(static_cast<int>(within(numbers[0], 0, max_tier)),
                          static_cast<int>(within(numbers[1], 0, max_tier))),
        .kind = static_cast<Section::Kind>(within(numbers[2], 0, 3)),
        .key_bytes = static_cast<std::uint32_t>(within(numbers[3], 0, 16)),
        .record_bytes = static_cast<std::uint32_t>(within(numbers[4], numbers[3] + 1, 1 << 20)),
        .positions = within(numbers[5], 1, INT32_MAX),
        .records = within(numbers[6], numbers[5], UINT32_MAX),
        .first_index = numbers[7]};
    const std::uint32_t value = section.record_bytes - section.key_bytes;
    const std::array fits{true, value == 1, value == 2,
                          value % 8 == 4 && value > 4 && value <= 4 + 8 * max_seats};
    if (section.key_bytes % 8 != 0 || !fits[static_cast<std::size_t>(section.kind)]) fail();
    return section;
  }
};

// Its seed ties a block to its place. Any change within one word changes it.
inline std::uint64_t block_checksum(std::string_view bytes, std::uint64_t job, Place place,
                                    std::uint64_t block) {
  std::uint64_t sum = hash_fields(job, place, block)[0];
  for (; bytes.size() >= 8; bytes.remove_prefix(8))
    sum = std::rotl((sum ^ load_number<std::uint64_t>(&bytes.front())) * 0x9e3779b97f4a7c15, 29);
  return scramble(sum ^ checksum(bytes));
}

inline std::size_t records_in(const Section& section, std::uint64_t block) {
  const int shift = section.block_shift();
  return static_cast<std::size_t>(
      std::min<std::uint64_t>(1U << shift, section.records - (block << shift)));
}

// One thread may use it at a time.
class TableFile {
 public:
  // Reads only the header. Throws `InputError`.
  explicit TableFile(fs::path path) : path_(std::move(path)) {
    open();
    with_error_source(path_, [&] {
      const std::string text = header_text();
      header_ = TableHeader::read(text);
      std::uint64_t end = text.size();
      for (const Section& section : header_.sections) {
        offsets_.push_back(end);
        end += section.records * section.record_bytes + 8 * section.blocks();
      }
      file_.clear();
      size_ = static_cast<std::uint64_t>(
          static_cast<std::streamoff>(file_.seekg(0, std::ios::end).tellg()));
      if (size_ == end) return;
      throw InputError(
          std::string(size_ < end ? "the table is cut short" : "the table is damaged") +
          ": it has " + std::to_string(size_) + " bytes, and should have " + std::to_string(end));
    });
  }

  const fs::path& path() const { return path_; }
  const TableHeader& header() const { return header_; }
  std::uint64_t bytes() const { return size_; }

  // It is opened again when needed.
  void close() { file_.close(); }

  // The records of a block, which last until the next call. Throws `BadTablebase`.
  std::string_view read(std::size_t which, std::uint64_t block) {
    if (!file_.is_open()) open();
    const Section& section = header_.sections[which];
    const std::uint64_t offset =
        offsets_[which] +
        block * ((std::uint64_t{section.record_bytes} << section.block_shift()) + 8);
    const std::size_t size = records_in(section, block) * section.record_bytes;
    buffer_.resize(size + 8);
    file_.clear();
    file_.seekg(static_cast<std::streamoff>(offset))
        .read(buffer_.data(), static_cast<std::streamsize>(size + 8));
    const std::string_view records(buffer_.data(), size);
    if (file_ && load_number<std::uint64_t>(&buffer_[size]) ==
                     block_checksum(records, header_.job, section.place, block))
      return records;
    throw Damage(path_, (file_ ? "the checksum is wrong for the block at byte "
                               : "it cannot be read at byte ") +
                            std::to_string(offset));
  }

  // `note` hears of each block.
  void verify(const std::function<void()>& note = {}) {
    for (std::size_t which = 0; which < header_.sections.size(); ++which) {
      for (std::uint64_t block = 0; block < header_.sections[which].blocks(); ++block) {
        read(which, block);
        if (note) note();
      }
    }
  }

  struct Damage : BadTablebase {
    Damage(const fs::path& file, const std::string& cause)
        : BadTablebase(printable(file.string()) + ": the table is damaged: " + cause), path(file) {}

    fs::path path;
  };

 private:
  void open() {
    std::error_code ignored;
    if (fs::exists(path_, ignored) && !fs::is_regular_file(path_, ignored))
      throw InputError(cannot("read", path_) + "a table must be an ordinary file");
    file_ = open_to_read(path_);
  }

  // Up to the first empty line; but of another kind of file, no more than is needed to say so.
  std::string header_text() {
    std::string text;
    for (char byte = 0; !text.ends_with("\n\n") && file_.get(byte);) {
      text += byte;
      if (text.size() >=
          (text.starts_with(TableHeader::kind) ? 100 * TableHeader::most_sections : 100))
        break;
    }
    return text;
  }

  fs::path path_;
  std::ifstream file_;
  TableHeader header_;
  std::vector<std::uint64_t> offsets_;  // Of each section.
  std::uint64_t size_ = 0;
  std::string buffer_;
};

// Fills in `count` records of a section, from the `first` on. It is called in the file's order.
using FillRecords =
    std::function<void(std::size_t section, std::uint64_t first, std::size_t count, char* records)>;

// The file appears in one step, once `draft` is whole.
inline void write_table(const fs::path& path, const fs::path& draft, const TableHeader& header,
                        const FillRecords& fill) {
  std::error_code error;
  try {
    std::ofstream file(draft, std::ios::binary);
    std::string bytes = header.text();
    const auto flush = [&] {
      if (!file.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush())
        throw std::runtime_error(cannot("write", path) + last_error());
      bytes.clear();
    };
    for (std::size_t which = 0; which < header.sections.size(); ++which) {
      const Section& section = header.sections[which];
      for (std::uint64_t block = 0; block < section.blocks(); ++block) {
        const std::size_t start = bytes.size();
        const std::size_t size = records_in(section, block) * section.record_bytes;
        bytes.resize(start + size + 8);
        fill(which, block << section.block_shift(), records_in(section, block), &bytes[start]);
        store_number(&bytes[start + size],
                     block_checksum({&bytes[start], size}, header.job, section.place, block));
        if (bytes.size() > 1 << 18) flush();
      }
    }
    flush();
    file.close();
    if (!file) throw std::runtime_error(cannot("write", path) + last_error());
    fs::rename(draft, path, error);
    if (error) throw std::runtime_error(cannot("write", path) + error.message());
  } catch (...) {
    fs::remove(draft, error);
    throw;
  }
}

}  // namespace damier::detail
