// What damier needs of a compiler, and the few things that compilers spell differently.
#pragma once

// A missing file is the one error that stops every compiler at once, before a flood of others.
#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#include "damier needs C++20 (-std=c++20), with GCC 11, Clang 14 or later"
#elif defined(__clang__) ? __clang_major__ < 14 : defined(__GNUC__) && __GNUC__ < 11
#include "damier needs GCC 11, Clang 14 or later"
#elif !defined(__cpp_exceptions) && !defined(_CPPUNWIND)
#include "damier needs exceptions: leave out -fno-exceptions"
#endif

#include <cassert>
#include <version>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 160000
#include "damier needs libc++ 16 or later"
#elif defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE < 11
#include "damier needs libstdc++ 11 or later"
#endif

// `assert` for what runs at every node. Many optimised builds forget NDEBUG, and must not pay for
// it.
#if defined(DAMIER_ASSERTS) || !defined(__OPTIMIZE__)
#define DAMIER_DETAIL_ASSERT(condition) assert(condition)
#else
#define DAMIER_DETAIL_ASSERT(condition) static_cast<void>(sizeof(condition))
#endif

// For kernels whose call would cost as much as their work.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#define DAMIER_DETAIL_INLINE [[gnu::always_inline]] inline
#else
#define DAMIER_DETAIL_INLINE inline
#endif

// For code that runs once. The compiler spends less on it, and does not copy it into its callers.
#if defined(__GNUC__)
#define DAMIER_DETAIL_COLD [[gnu::cold]]
#else
#define DAMIER_DETAIL_COLD
#endif

// For code that few searches run, and that would crowd a hot loop.
#if defined(__GNUC__)
#define DAMIER_DETAIL_APART [[gnu::noinline]]
#else
#define DAMIER_DETAIL_APART
#endif

// GCC 12 merges a template's copies for two sizes of array, and then warns that one reads too far.
#if defined(__GNUC__) && !defined(__clang__)
#define DAMIER_DETAIL_DISTINCT [[gnu::no_icf]]
#else
#define DAMIER_DETAIL_DISTINCT
#endif

// For a short loop of fixed length, whose counter would cost as much as its work.
#if defined(__GNUC__)
#define DAMIER_DETAIL_UNROLL _Pragma("GCC unroll 64")
#define DAMIER_DETAIL_UNROLL_8 _Pragma("GCC unroll 8")
#define DAMIER_DETAIL_KEEP_LOOP _Pragma("GCC unroll 1")  // Unrolled, it would not be vectorised.
#else
#define DAMIER_DETAIL_UNROLL
#define DAMIER_DETAIL_UNROLL_8
#define DAMIER_DETAIL_KEEP_LOOP
#endif

namespace damier::detail {

DAMIER_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

}  // namespace damier::detail
