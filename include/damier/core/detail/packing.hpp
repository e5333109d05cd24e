// Lists of small integers as compact, checksummed bytes, and bytes as base64: the stuff of weight
// files.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <damier/core/errors.hpp>
#include <damier/core/key.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace damier::detail {

// An Elias gamma code: 0 takes one bit, ±1 three, ±2 and ±3 five, and so on.
class NumberWriter {
 public:
  void write(int number) {
    assert(number > -(1 << 27) && number < 1 << 27);
    const auto code = static_cast<std::uint64_t>(number > 0 ? 2 * number : 1 - 2 * number);
    const int width = static_cast<int>(std::bit_width(code)) - 1;
    // So many zeros, a one, and the rest of the code from its lowest bit on.
    bits_ |= (2 * (code - (std::uint64_t{1} << width)) + 1) << (held_ + width);
    for (held_ += 2 * width + 1; held_ >= 8; held_ -= 8, bits_ >>= 8)
      bytes_ += static_cast<char>(bits_);
  }

  std::string bytes() const { return held_ > 0 ? bytes_ + static_cast<char>(bits_) : bytes_; }

 private:
  std::string bytes_;
  std::uint64_t bits_ = 0;
  int held_ = 0;
};

class NumberReader {
 public:
  explicit NumberReader(std::string_view bytes) : bytes_(bytes) {}

  // Throws `InputError` past the end, or for a number of over 20 bits.
  int read() {
    for (; held_ <= 56 && !bytes_.empty(); held_ += 8, bytes_.remove_prefix(1)) {
      bits_ |= std::uint64_t{static_cast<unsigned char>(bytes_.front())} << held_;
    }
    const int width = std::countr_zero(bits_);
    if (width > 20 || 2 * width + 1 > held_)
      throw InputError("the weights are cut short or damaged");
    const int code = (1 << width) | static_cast<int>((bits_ >> (width + 1)) & ((1U << width) - 1));
    bits_ >>= 2 * width + 1;
    held_ -= 2 * width + 1;
    return code % 2 == 0 ? code / 2 : -(code / 2);
  }

 private:
  std::string_view bytes_;
  std::uint64_t bits_ = 0;
  int held_ = 0;
};

// 64-bit FNV-1a.
constexpr std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = 0xcbf29ce484222325;
  for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return sum;
}

// A line "KIND VERSION CHECKSUM", then the payload.
DAMIER_DETAIL_COLD inline std::string seal(std::string_view kind, int version,
                                           std::string_view payload) {
  return std::string(kind) + ' ' + std::to_string(version) + ' ' +
         std::to_string(checksum(payload)) + '\n' + std::string(payload);
}

struct Unsealed {
  int version;
  std::string_view payload;
};

// Throws `InputError` for another kind or version, or for damage.
DAMIER_DETAIL_COLD inline Unsealed unseal(std::string_view kind, int oldest, int newest,
                                          std::string_view file) {
  const std::size_t end = file.substr(0, 100).find('\n');
  const auto words = split_words(file.substr(0, end == std::string_view::npos ? 0 : end));
  if (words.size() != 3 || words[0] != kind) {
    const bool ours = words.size() == 3 && words[0].starts_with("damier-");
    throw InputError("this is " + (ours ? "a " + printable(words[0]) + " file, " : "") + "not a " +
                     std::string(kind) + " file");
  }
  const int version = parse_integer(words[1]).value_or(0);
  if (version < oldest || version > newest) {
    throw InputError(
        "the file has version " + in_quotes(words[1]) + ", but this program reads " +
        (oldest == newest ? "version " : "versions " + std::to_string(oldest) + " to ") +
        std::to_string(newest));
  }
  const std::string_view payload = file.substr(end + 1);
  if (parse_integer<std::uint64_t>(words[2]) != checksum(payload)) {
    throw InputError("the checksum is wrong: the file is cut short or damaged");
  }
  return {version, payload};
}

// The payload of a file that has only one version.
inline std::string_view unseal(std::string_view kind, int version, std::string_view file) {
  return unseal(kind, version, version, file).payload;
}

// The line by which a file names the options of the program that made it, if they matter.
inline std::string format_options(const std::optional<std::string>& options) {
  return options ? std::string(trim("options " + printable(*options))) : "any options";
}

inline std::optional<std::string> read_options(std::string_view line) {
  constexpr std::string_view mark = "options";
  return line.starts_with(mark) ? std::optional(std::string(trim(line.substr(mark.size()))))
                                : std::nullopt;
}

inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

inline std::string to_base64(std::string_view bytes) {
  const auto byte = [&](std::size_t at) {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U;
  };
  std::string digits;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6)
    digits += base64_digits[((byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8)) % 64];
  return digits;
}

// Decodes unpadded base64 that comes in pieces.
template <class Pieces>
std::string from_base64(const Pieces& pieces) {
  std::array<unsigned, 256> values{};
  for (unsigned value = 0; value < 64; ++value)
    values[static_cast<unsigned char>(base64_digits[value])] = value;
  std::string bytes;
  unsigned bits = 0;
  int held = 0;
  for (const std::string_view piece : pieces) {
    for (const char digit : piece) {
      bits = (bits << 6) | values[static_cast<unsigned char>(digit)];
      held += 6;
      if (held < 8) continue;
      held -= 8;
      bytes += static_cast<char>(bits >> held);
    }
  }
  return bytes;
}

}  // namespace damier::detail
