// The few things that compilers spell differently. Each has a standard fallback.
#pragma once

// Define DAMIER_PORTABLE in every unit of a program to keep all vector kernels out of it.
#if defined(__AVX2__) && !defined(DAMIER_PORTABLE)
#define DAMIER_DETAIL_AVX2
#if defined(__AVX512CD__) && defined(__AVX512VL__)
#define DAMIER_DETAIL_AVX512
#endif
#endif

// For kernels whose call would cost as much as their work.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#define DAMIER_DETAIL_INLINE [[gnu::always_inline]] inline
#else
#define DAMIER_DETAIL_INLINE inline
#endif

// For a short loop of fixed length, whose counter would cost as much as its work.
#if defined(__GNUC__)
#define DAMIER_DETAIL_UNROLL _Pragma("GCC unroll 64")
#else
#define DAMIER_DETAIL_UNROLL
#endif

namespace damier::detail {

DAMIER_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

}  // namespace damier::detail
