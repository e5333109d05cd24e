// The network, in integers.
//
// Each feature of a position has a row of numbers, and the rows are added up: a move changes few
// features, so the sums can follow a search (NNUE). The position's phase chooses a head, which
// weighs the sums both directly and through one hidden layer.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/detail/processor.hpp>
#include <damier/nnue/forecasts.hpp>
#include <optional>
#include <string>
#include <vector>

namespace damier::detail::learn {

inline constexpr std::size_t hidden_width = 16;
inline constexpr int head_shift = 9;  // A head's weight of 1 is two to this power.
// With these limits, and `Network::largest_sum`, nothing overflows.
inline constexpr int largest_head_weight = 2047;
inline constexpr int largest_bias = (1 << 20) - 1;
// A lead in priority that makes a move e times as likely to be best.
inline constexpr int priority_scale = 100;
inline constexpr int move_row_scale = 256;

// The score of an output of 1, in a game without a margin.
inline constexpr Score result_unit = 250;

inline constexpr std::string_view own_features = "features of its own";

// What a network was trained for.
struct Shape {
  std::string game;
  std::string features;
  std::size_t inputs = 0;
  std::size_t phases = 0;                // The heads: with seats, one for each in every phase.
  std::size_t moves = 0;                 // The move features; 0 if it orders none.
  bool moves_read = false;               // Whether each has a row to multiply the sums by.
  std::size_t move_patterns = 0;         // Further move features, which have no rows.
  std::optional<std::string> options{};  // Of the program that trained it, if they matter.
};

template <std::size_t Width, class Number = std::int16_t>
struct alignas(std::min<std::size_t>(Width * sizeof(Number), 64)) Row {
  std::array<Number, Width> of;
};

template <std::size_t Width>
struct alignas(64) Head {
  // By pair of sums, then by hidden unit: the order in which a processor multiplies and adds.
  std::array<std::int16_t, Width * hidden_width> to_hidden;
  std::array<std::int32_t, hidden_width> hidden_bias;
  std::array<std::int16_t, hidden_width> from_hidden;
  std::array<std::int16_t, Width> from_sums;
  std::int32_t bias;

  static constexpr std::size_t place(std::size_t sum, std::size_t unit) {
    return 2 * (sum / 2 * hidden_width + unit) + sum % 2;
  }
};

// Sums wrap round, so the order of additions never matters.
template <std::size_t Width, class Number>
DAMIER_DETAIL_INLINE void add_row(Row<Width>& sums, const Row<Width, Number>& row) {
#ifdef DAMIER_DETAIL_WASM  // Clang does not vectorise the loop there.
  using Sums [[gnu::vector_size(sizeof(sums))]] = std::uint16_t;
  using Numbers [[gnu::vector_size(sizeof(row))]] = Number;
  sums = std::bit_cast<Row<Width>>(std::bit_cast<Sums>(sums) +
                                   __builtin_convertvector(std::bit_cast<Numbers>(row), Sums));
#else
#ifdef __GNUC__  // GCC may merge two rounds of a loop over rows, and then fail to vectorise them.
  if constexpr (sizeof(Number) == 2) {
    using Sixteen [[gnu::vector_size(32)]] = std::uint16_t;
    DAMIER_DETAIL_UNROLL
    for (std::size_t first = 0; first < Width; first += 16) {
      Sixteen sum;
      Sixteen more;
      std::memcpy(&sum, &sums.of[first], sizeof(sum));
      std::memcpy(&more, &row.of[first], sizeof(more));
      sum += more;
      std::memcpy(&sums.of[first], &sum, sizeof(sum));
    }
    return;
  }
#endif
  for (std::size_t i = 0; i < Width; ++i)
    sums.of[i] = static_cast<std::int16_t>(sums.of[i] + row.of[i]);
#endif
}

template <std::size_t Width, class Number>
DAMIER_DETAIL_INLINE void replace_row(Row<Width>& sums, const Row<Width, Number>& lost,
                                      const Row<Width, Number>& gained) {
  for (std::size_t i = 0; i < Width; ++i)
    sums.of[i] = static_cast<std::int16_t>(sums.of[i] + gained.of[i] - lost.of[i]);
}

template <std::size_t Width>
DAMIER_DETAIL_INLINE int dot(const std::array<std::int16_t, Width>& one,
                             const std::array<std::int16_t, Width>& other) {
  int sum = 0;
  for (std::size_t i = 0; i < Width; ++i) sum += one[i] * other[i];
  return sum;
}

template <std::size_t Width>
int run_head(Portable /*set*/, const Head<Width>& head, const Row<Width>& inputs) {
  std::array<std::int32_t, hidden_width> hidden = head.hidden_bias;
  for (std::size_t i = 0; i < Width; i += 2) {
    const std::int16_t* pairs = &head.to_hidden[Head<Width>::place(i, 0)];
    for (std::size_t unit = 0; unit < hidden_width; ++unit)
      hidden[unit] += inputs.of[i] * pairs[2 * unit] + inputs.of[i + 1] * pairs[2 * unit + 1];
  }
  int output = head.bias + dot(inputs.of, head.from_sums);
  for (std::size_t unit = 0; unit < hidden_width; ++unit)
    output += std::clamp(hidden[unit] >> head_shift, 0, INT16_MAX) * head.from_hidden[unit];
  return output;
}

// The sum of a fixed number of rows of sixteen bytes.
template <std::size_t Count>
Row<16> sum_bytes(Portable /*set*/, const Row<16, std::int8_t>* rows,
                  const std::array<std::uint32_t, Count>& features) {
  Row<16> sums{};
  for (const std::uint32_t feature : features) add_row(sums, rows[feature]);
  return sums;
}

#ifdef DAMIER_DETAIL_X86
// In two halves, so that an addition need not wait for the last.
template <std::size_t Count>
[[DAMIER_DETAIL_FOR_AVX2]] inline Row<16> sum_bytes(
    Avx2 /*set*/, const Row<16, std::int8_t>* rows,
    const std::array<std::uint32_t, Count>& features) {
  using Sixteen [[gnu::vector_size(32)]] = std::uint16_t;
  const auto* const bytes = reinterpret_cast<const __m128i*>(rows);
  Sixteen even{};
  Sixteen odd{};
  DAMIER_DETAIL_KEEP_LOOP
  for (std::size_t i = 0; i + 4 <= Count; i += 4) {
    even += Sixteen(_mm256_cvtepi8_epi16(bytes[features[i]])) +
            Sixteen(_mm256_cvtepi8_epi16(bytes[features[i + 1]]));
    odd += Sixteen(_mm256_cvtepi8_epi16(bytes[features[i + 2]])) +
           Sixteen(_mm256_cvtepi8_epi16(bytes[features[i + 3]]));
  }
  for (std::size_t i = Count / 4 * 4; i < Count; ++i)
    odd += Sixteen(_mm256_cvtepi8_epi16(bytes[features[i]]));
  const Sixteen total = even + odd;
  Row<16> sums;
  std::memcpy(&sums, &total, sizeof(sums));
  return sums;
}

// It serves AVX-512 too, whose wider vectors gain nothing on so small a layer.
template <std::size_t Width>
[[DAMIER_DETAIL_FOR_AVX2]] inline int run_head(Avx2 /*set*/, const Head<Width>& head,
                                               const Row<Width>& inputs) {
  const auto* const to_hidden = reinterpret_cast<const __m256i*>(head.to_hidden.data());
  const auto* const biases = reinterpret_cast<const __m256i*>(head.hidden_bias.data());
  const auto* const from_sums = reinterpret_cast<const __m256i*>(head.from_sums.data());
  __m256i low = biases[0];
  __m256i high = biases[1];
  __m256i eight = _mm256_setzero_si256();
  DAMIER_DETAIL_UNROLL
  for (std::size_t block = 0; block < Width / 16; ++block) {
    const __m256i sums = reinterpret_cast<const __m256i*>(&inputs)[block];
    eight = _mm256_add_epi32(eight, _mm256_madd_epi16(sums, from_sums[block]));
    DAMIER_DETAIL_UNROLL
    for (std::size_t i = 0; i < 8; ++i) {
      const __m256i pair =
          _mm256_permutevar8x32_epi32(sums, _mm256_set1_epi32(static_cast<int>(i)));
      low = _mm256_add_epi32(low, _mm256_madd_epi16(pair, to_hidden[16 * block + 2 * i]));
      high = _mm256_add_epi32(high, _mm256_madd_epi16(pair, to_hidden[16 * block + 2 * i + 1]));
    }
  }
  // Packing interleaves the two halves, and the permutation undoes that.
  const __m256i packed =
      _mm256_packs_epi32(_mm256_srai_epi32(low, head_shift), _mm256_srai_epi32(high, head_shift));
  const __m256i hidden =
      _mm256_max_epi16(_mm256_permute4x64_epi64(packed, 0xd8), _mm256_setzero_si256());
  eight = _mm256_add_epi32(
      eight, _mm256_madd_epi16(hidden, *reinterpret_cast<const __m256i*>(head.from_hidden.data())));
  const __m128i four =
      _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
  const __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
  return head.bias + _mm_cvtsi128_si32(two) + _mm_extract_epi32(two, 1);
}
#endif

template <std::size_t Width, bool Bytes>
struct Network {
  static_assert(Width == 16 || Width == 32 || Width == 64, "damier: a width must be 16, 32 or 64");

  using Number = std::conditional_t<Bytes, std::int8_t, std::int16_t>;
  using Sums = Row<Width>;

  static constexpr std::size_t width = Width;
  static constexpr bool byte_rows = Bytes;
  static constexpr int sum_scale = Bytes ? 256 : 1024;  // A sum of 1.
  static constexpr int output_scale = sum_scale << head_shift;
  static constexpr int largest_weight = Bytes ? INT8_MAX : INT16_MAX;
  static constexpr auto largest_sum = static_cast<std::int16_t>((1 << 19) / Width - 1);
  // Bytes are too coarse to spend half of their range below a rectifier.
  static constexpr auto least_sum = static_cast<std::int16_t>(Bytes ? -largest_sum : 0);

  explicit Network(Shape trained_for)
      : shape(std::move(trained_for)),
        rows(shape.inputs),
        heads(shape.phases),
        move_weights(shape.moves),
        move_rows(shape.moves_read ? shape.moves : 0),
        move_patterns(shape.move_patterns),
        forecasts(shape.phases) {}

  template <class Features>
  DAMIER_DETAIL_INLINE Sums sum_rows(const Features& features) const {
    Sums sums{};
    for (const auto feature : features) add_row(sums, rows[static_cast<std::size_t>(feature)]);
    return sums;
  }

  DAMIER_DETAIL_INLINE static Sums activate(const Sums& raw) {
    Sums sums = raw;
    for (std::int16_t& sum : sums.of) {
      sum = sum < least_sum ? least_sum : sum;
      sum = sum > largest_sum ? largest_sum : sum;
    }
    return sums;
  }

  // The output times `unit`, to the nearest whole.
  template <class Set>
  DAMIER_DETAIL_INLINE Score score(Set set, const Sums& inputs, std::size_t phase,
                                   Score unit) const {
    const std::int64_t scaled = std::int64_t{run_head(set, heads[phase], inputs)} * unit;
    return static_cast<Score>((scaled + (scaled < 0 ? -output_scale : output_scale) / 2) /
                              output_scale);
  }

  DAMIER_DETAIL_INLINE int priority(const Sums& inputs, std::size_t move) const {
    return move_weights[move] +
           dot(inputs.of, move_rows[move].of) / (sum_scale * move_row_scale / priority_scale);
  }

  Shape shape;
  std::vector<Row<Width, Number>> rows;
  std::vector<Head<Width>> heads;
  std::vector<int> move_weights;
  std::vector<Row<Width>> move_rows;
  std::vector<std::int16_t> move_patterns;
  Forecasts forecasts;
};

template <class G>
using NetworkOf = Network<static_cast<std::size_t>(learning_of<G>.width), learning_of<G>.byte_rows>;

// That of a game without `learning`.
using UsualNetwork = NetworkOf<void>;

// The score of an output of 1. A game with a margin learns that margin; any other learns the
// inverse hyperbolic tangent of its expected result.
template <class G>
Score unit_of(const G& game) {
  return has_margin(game) ? std::max(max_margin(game) / 4, 1) : result_unit;
}

}  // namespace damier::detail::learn
