// The network that turns a position's patterns into a margin.
//
// Each feature of the position has a row of 16 numbers, and the rows are added up. The game's phase
// chooses a head, which weighs those sums both directly and through one hidden layer. Since the
// rows serve every phase, a rare pattern learns from the whole game.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/games/reversi/detail/patterns.hpp>

namespace damier::detail::reversi {

inline constexpr std::size_t network_width = 16;

// The network's 1, which is 16 discs: in a row or a hidden unit, and in a head's weights.
inline constexpr int row_scale = 256;
inline constexpr int head_shift = 9;
inline constexpr int discs_in_one = 16;
inline constexpr int output_per_disc = (row_scale << head_shift) / discs_in_one;
// With no weight of a head above this, nothing overflows.
inline constexpr int largest_head_weight = 2047;

struct alignas(16) FeatureRow {
  std::array<std::int8_t, network_width> of;
};

struct alignas(32) Head {
  // By pair of sums, then by hidden unit: the order in which a processor multiplies and adds.
  std::array<std::int16_t, network_width * network_width> to_hidden;
  std::array<std::int32_t, network_width> hidden_bias;
  std::array<std::int16_t, network_width> from_hidden;
  std::array<std::int16_t, network_width> from_sums;
  std::int32_t bias;

  static constexpr std::size_t place(std::size_t sum, std::size_t unit) {
    return 2 * (sum / 2 * network_width + unit) + sum % 2;
  }
};

namespace portable {

inline int run_network(const FeatureRow* rows, const Head& head, const Features& features) {
  std::array<std::int16_t, network_width> sums{};
  for (const std::uint32_t row : features) {
    for (std::size_t i = 0; i < network_width; ++i)
      sums[i] = static_cast<std::int16_t>(sums[i] + rows[row].of[i]);
  }
  std::array<std::int32_t, network_width> hidden = head.hidden_bias;
  for (std::size_t i = 0; i < network_width; i += 2) {
    const std::int16_t* pairs = &head.to_hidden[Head::place(i, 0)];
    for (std::size_t unit = 0; unit < network_width; ++unit)
      hidden[unit] += sums[i] * pairs[2 * unit] + sums[i + 1] * pairs[2 * unit + 1];
  }
  int output = head.bias;
  for (std::size_t i = 0; i < network_width; ++i) {
    output += sums[i] * head.from_sums[i] +
              std::clamp(hidden[i] >> head_shift, 0, INT16_MAX) * head.from_hidden[i];
  }
  return output;
}

}  // namespace portable

#ifdef DAMIER_DETAIL_AVX2
namespace avx2 {

DAMIER_DETAIL_INLINE __m256i load(const void* numbers) {
  return _mm256_load_si256(static_cast<const __m256i*>(numbers));
}

DAMIER_DETAIL_INLINE int run_network(const FeatureRow* rows, const Head& head,
                                     const Features& features) {
  __m256i sums = _mm256_setzero_si256();
  DAMIER_DETAIL_UNROLL
  for (const std::uint32_t row : features) {
    const __m128i bytes = _mm_load_si128(reinterpret_cast<const __m128i*>(&rows[row]));
    sums = _mm256_add_epi16(sums, _mm256_cvtepi8_epi16(bytes));
  }
  __m256i low = load(head.hidden_bias.data());
  __m256i high = load(&head.hidden_bias[8]);
  for (std::size_t i = 0; i < network_width; i += 2) {
    const __m256i pair =
        _mm256_permutevar8x32_epi32(sums, _mm256_set1_epi32(static_cast<int>(i / 2)));
    low = _mm256_add_epi32(low, _mm256_madd_epi16(pair, load(&head.to_hidden[Head::place(i, 0)])));
    high =
        _mm256_add_epi32(high, _mm256_madd_epi16(pair, load(&head.to_hidden[Head::place(i, 8)])));
  }
  // Packing interleaves the two halves, and the permutation undoes that.
  const __m256i packed =
      _mm256_packs_epi32(_mm256_srai_epi32(low, head_shift), _mm256_srai_epi32(high, head_shift));
  const __m256i hidden =
      _mm256_max_epi16(_mm256_permute4x64_epi64(packed, 0xd8), _mm256_setzero_si256());
  const __m256i eight = _mm256_add_epi32(_mm256_madd_epi16(hidden, load(head.from_hidden.data())),
                                         _mm256_madd_epi16(sums, load(head.from_sums.data())));
  const __m128i four =
      _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
  const __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
  return head.bias + _mm_cvtsi128_si32(two) + _mm_extract_epi32(two, 1);
}

}  // namespace avx2
#endif

}  // namespace damier::detail::reversi
