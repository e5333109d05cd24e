// WTHOR, the French federation's database: a year of games in records of 68 bytes.
#pragma once

#include <damier/core/detail/files.hpp>
#include <damier/formats/reversi/draft.hpp>
#include <string>
#include <vector>

namespace damier::detail::reversi {

inline constexpr std::size_t wthor_header = 16;

// The file starts with the century of its making, which is no character of any text.
inline bool is_wthor(std::string_view bytes) {
  return bytes.size() >= wthor_header && bytes[0] >= 19 && bytes[0] <= 21 && is_binary(bytes);
}

inline std::size_t little_endian(std::string_view bytes, std::size_t at, std::size_t length) {
  std::size_t number = 0;
  while (length-- > 0) number = number << 8 | static_cast<unsigned char>(bytes[at + length]);
  return number;
}

// A list of names in the file's folder. One that it lacks is given by its number.
class WthorNames {
 public:
  WthorNames(const fs::path& games, std::string_view extension, std::size_t length)
      : length_(length) {
    if (games.empty()) return;
    std::vector<std::pair<bool, fs::path>> lists;  // The federation's own name sorts first.
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(fs::absolute(games).parent_path(), ignored)) {
      if (lower_case(entry.path().extension().string()) == extension &&
          entry.is_regular_file(ignored))
        lists.emplace_back(lower_case(entry.path().stem().string()) != "wthor", entry.path());
    }
    if (!lists.empty()) bytes_ = read_file(std::ranges::min(lists).second, 64);
  }

  std::string operator[](std::size_t number) const {
    const std::size_t at = wthor_header + number * length_;
    if (at + length_ > bytes_.size()) return std::to_string(number);
    const std::string_view name = std::string_view(bytes_).substr(at, length_);
    return from_latin_1(trim(name.substr(0, name.find('\0'))));
  }

 private:
  std::string bytes_;
  std::size_t length_;
};

template <class G>
void read_wthor(std::string_view bytes, const fs::path& path,
                const std::function<void(const StoredGame<G>&)>& visit) {
  constexpr std::size_t record_length = 68;
  const std::size_t count = little_endian(bytes, 4, 4);
  const std::size_t side = little_endian(bytes, 12, 1);
  if (count == 0 && little_endian(bytes, 8, 2) > 0)
    throw InputError("this is WTHOR's list of names: give a .wtb file that lies beside it");
  if (side != 0 && side != 8)
    throw InputError("WTHOR's board of " + std::to_string(side) + " a side is not supported");
  if (bytes[13] == 1) throw InputError("WTHOR's puzzles are not supported");
  const WthorNames players(path, ".jou", 20);
  const WthorNames tournaments(path, ".trn", 26);
  const std::string year = std::to_string(little_endian(bytes, 10, 2));

  std::size_t read = 0;
  for (bytes.remove_prefix(wthor_header); bytes.size() >= record_length;
       bytes.remove_prefix(record_length), ++read) {
    Draft<G> draft(0);
    const std::string_view moves = bytes.substr(8, 60);
    for (const char move : moves.substr(0, moves.find_last_not_of('\0') + 1)) {
      const int code = static_cast<unsigned char>(move);
      draft.play(std::string{static_cast<char>('a' + code % 10 - 1)} + std::to_string(code / 10));
    }
    if (const auto black_discs = static_cast<double>(little_endian(bytes, 6, 1)); black_discs <= 64)
      draft.state_result(result_of_lead(2 * black_discs - 64));
    visit(draft.finish({players[little_endian(bytes, 2, 2)], players[little_endian(bytes, 4, 2)]},
                       tournaments[little_endian(bytes, 0, 2)], year));
  }
  if (read < count) {
    visit({.refusal = "the file is cut short, after " + std::to_string(read) + " of its " +
                      std::to_string(count) + " games"});
  }
}

}  // namespace damier::detail::reversi
