// Reversi's move generation for each instruction set. With vectors, each axis has a lane.
#pragma once

#include <damier/core/detail/processor.hpp>
#include <damier/games/reversi/detail/kernels_portable.hpp>
#include <damier/games/reversi/detail/kernels_wasm.hpp>

namespace damier::detail::reversi {

constexpr Bitboard legal_squares(Portable /*set*/, Bitboard own, Bitboard other) {
  return portable::legal_squares(own, other);
}

constexpr Bitboard flips(Portable /*set*/, Bitboard own, Bitboard other, int square) {
  return portable::flips(own, other, square);
}

#ifdef DAMIER_DETAIL_WASM

DAMIER_DETAIL_INLINE Bitboard legal_squares(Simd128 /*set*/, Bitboard own, Bitboard other) {
  return wasm::legal_squares(own, other);
}

DAMIER_DETAIL_INLINE Bitboard flips(Simd128 /*set*/, Bitboard own, Bitboard other, int square) {
  return wasm::flips(own, other, square);
}

#endif

#ifdef DAMIER_DETAIL_X86

namespace avx2 {

[[DAMIER_DETAIL_FOR_AVX2]] DAMIER_DETAIL_INLINE __m256i spread(Bitboard bits) {
  return _mm256_set1_epi64x(static_cast<long long>(bits));
}

[[DAMIER_DETAIL_FOR_AVX2]] DAMIER_DETAIL_INLINE Bitboard gather(__m256i lanes) {
  const __m128i two =
      _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
  return static_cast<Bitboard>(_mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))));
}

// `run`, grown by `step` wherever it lands on `allowed`.
[[DAMIER_DETAIL_FOR_AVX2]] DAMIER_DETAIL_INLINE __m256i grow_up(__m256i run, __m256i allowed,
                                                                __m256i step) {
  return _mm256_or_si256(run, _mm256_and_si256(allowed, _mm256_sllv_epi64(run, step)));
}
[[DAMIER_DETAIL_FOR_AVX2]] DAMIER_DETAIL_INLINE __m256i grow_down(__m256i run, __m256i allowed,
                                                                  __m256i step) {
  return _mm256_or_si256(run, _mm256_and_si256(allowed, _mm256_srlv_epi64(run, step)));
}

[[DAMIER_DETAIL_FOR_AVX2]] DAMIER_DETAIL_INLINE Bitboard legal_squares(Bitboard own,
                                                                       Bitboard other) {
  constexpr auto inner = static_cast<long long>(inner_columns);
  const __m256i one = _mm256_setr_epi64x(1, 8, 9, 7);
  const __m256i two = _mm256_setr_epi64x(2, 16, 18, 14);
  const __m256i mine = spread(own);
  const __m256i theirs =
      _mm256_and_si256(spread(other), _mm256_setr_epi64x(inner, -1, inner, inner));
  const __m256i pairs_up = _mm256_and_si256(theirs, _mm256_sllv_epi64(theirs, one));
  const __m256i pairs_down = _mm256_srlv_epi64(pairs_up, one);
  __m256i up = _mm256_and_si256(theirs, _mm256_sllv_epi64(mine, one));
  __m256i down = _mm256_and_si256(theirs, _mm256_srlv_epi64(mine, one));
  up = grow_up(grow_up(grow_up(up, theirs, one), pairs_up, two), pairs_up, two);
  down = grow_down(grow_down(grow_down(down, theirs, one), pairs_down, two), pairs_down, two);
  return gather(_mm256_or_si256(_mm256_sllv_epi64(up, one), _mm256_srlv_epi64(down, one))) &
         ~(own | other);
}

// The four rays from a square that run up the bits (half 0), or down them (half 1).
[[DAMIER_DETAIL_FOR_AVX2]] DAMIER_DETAIL_INLINE __m256i load_rays(int square, int half) {
  return _mm256_load_si256(
      reinterpret_cast<const __m256i*>(rays[static_cast<std::size_t>(square)].data()) + half);
}

// Subtracting one marks all up to the first square that is not the opponent's.
[[DAMIER_DETAIL_FOR_AVX2]] DAMIER_DETAIL_INLINE __m256i flips_up(__m256i mine, __m256i theirs,
                                                                 __m256i ray) {
  const __m256i above = _mm256_andnot_si256(theirs, ray);
  const __m256i reach =
      _mm256_and_si256(ray, _mm256_xor_si256(above, _mm256_add_epi64(above, spread(~Bitboard{0}))));
  const __m256i run = _mm256_andnot_si256(mine, reach);
  return _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run);
}

// Downwards there is no such trick, so that square is smeared along the rest of the ray.
[[DAMIER_DETAIL_FOR_AVX2]] DAMIER_DETAIL_INLINE __m256i flips_down(__m256i mine, __m256i theirs,
                                                                   __m256i ray) {
  const __m256i one = _mm256_setr_epi64x(1, 8, 9, 7);
  __m256i rest = _mm256_andnot_si256(theirs, ray);
  rest = _mm256_or_si256(rest, _mm256_srlv_epi64(rest, one));
  rest = _mm256_or_si256(rest, _mm256_srlv_epi64(rest, _mm256_setr_epi64x(2, 16, 18, 14)));
  rest = _mm256_or_si256(rest, _mm256_srlv_epi64(rest, _mm256_setr_epi64x(4, 32, 36, 28)));
  const __m256i run = _mm256_andnot_si256(rest, ray);
  const __m256i end = _mm256_and_si256(_mm256_srlv_epi64(run, one), _mm256_and_si256(mine, ray));
  return _mm256_andnot_si256(_mm256_cmpeq_epi64(end, _mm256_setzero_si256()), run);
}

[[DAMIER_DETAIL_FOR_AVX2]] DAMIER_DETAIL_INLINE Bitboard flips(Bitboard own, Bitboard other,
                                                               int square) {
  return gather(_mm256_or_si256(flips_up(spread(own), spread(other), load_rays(square, 0)),
                                flips_down(spread(own), spread(other), load_rays(square, 1))));
}

}  // namespace avx2

namespace avx512 {

using namespace avx2;

// A count of leading zeros finds the first square that is not the opponent's. If it is the mover's,
// its negation marks all that lie above it.
[[DAMIER_DETAIL_FOR_AVX512]] DAMIER_DETAIL_INLINE __m256i flips_down(__m256i mine, __m256i theirs,
                                                                     __m256i ray) {
  const __m256i first =
      _mm256_srlv_epi64(spread(bit(63)), _mm256_lzcnt_epi64(_mm256_andnot_si256(theirs, ray)));
  const __m256i above = _mm256_sub_epi64(_mm256_setzero_si256(), _mm256_and_si256(first, mine));
  return _mm256_and_si256(above, _mm256_and_si256(theirs, ray));
}

[[DAMIER_DETAIL_FOR_AVX512]] DAMIER_DETAIL_INLINE Bitboard flips(Bitboard own, Bitboard other,
                                                                 int square) {
  return gather(
      _mm256_or_si256(flips_up(spread(own), spread(other), load_rays(square, 0)),
                      avx512::flips_down(spread(own), spread(other), load_rays(square, 1))));
}

}  // namespace avx512

[[DAMIER_DETAIL_FOR_AVX2]] inline Bitboard legal_squares(Avx2 /*set*/, Bitboard own,
                                                         Bitboard other) {
  return avx2::legal_squares(own, other);
}

[[DAMIER_DETAIL_FOR_AVX2]] inline Bitboard flips(Avx2 /*set*/, Bitboard own, Bitboard other,
                                                 int square) {
  return avx2::flips(own, other, square);
}

[[DAMIER_DETAIL_FOR_AVX512]] inline Bitboard flips(Avx512 /*set*/, Bitboard own, Bitboard other,
                                                   int square) {
  return avx512::flips(own, other, square);
}

#endif

// For a caller that has not chosen a set.
DAMIER_DETAIL_INLINE Bitboard legal_squares(Bitboard own, Bitboard other) {
  return with_small_kernels([=](auto set) { return legal_squares(set, own, other); });
}

DAMIER_DETAIL_INLINE Bitboard flips(Bitboard own, Bitboard other, int square) {
  return with_small_kernels([=](auto set) { return flips(set, own, other, square); });
}

}  // namespace damier::detail::reversi
