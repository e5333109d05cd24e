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

constexpr bool is_pairing(std::string_view letters) {
  return letters.size() == 2 && letters.find_first_not_of("ho") == std::string_view::npos;
}

}  // namespace damier::detail
