// The short answers that the console takes, however they are spaced.
#pragma once

#include <damier/core/detail/text.hpp>
#include <string>
#include <string_view>

namespace damier::detail {

// Lower case, without blanks or commas: `H O` is `ho`, and `0 0` is `00`.
inline std::string squeeze(std::string_view text) {
  std::string letters;
  for (const std::string_view word : split_words(text, ",()")) letters += lower_case(word);
  return letters;
}

// `h` or `o` for each seat.
constexpr bool is_seating(std::string_view letters, int seats) {
  return std::ssize(letters) == seats && letters.find_first_not_of("ho") == std::string_view::npos;
}

// What `is_seating` takes, in words.
inline std::string seatings(int seats) {
  if (seats <= 2) return seats == 1 ? "h or o" : "hh, ho, oh or oo";
  return "h or o for each of " + std::to_string(seats) + " seats, as in h" +
         std::string(static_cast<std::size_t>(seats) - 1, 'o');
}

}  // namespace damier::detail
