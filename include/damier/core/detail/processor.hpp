// Chooses an instruction set at run time, so that a program built for plain x86-64 runs anywhere,
// and nearly as fast as one built for its machine.
#pragma once

#include <cstdint>
#include <damier/core/detail/compiler.hpp>

// Define DAMIER_PORTABLE in every unit of a program to keep all vector kernels out of it.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(DAMIER_PORTABLE)
#define DAMIER_DETAIL_X86
#define DAMIER_DETAIL_FOR_AVX2 gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")
#define DAMIER_DETAIL_FOR_AVX512                                                \
  gnu::target(                                                                  \
      "avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512cd,avx512bw,avx512dq," \
      "avx512vbmi2,avx512vpopcntdq")
#include <immintrin.h>

// What the compiler's flags already give.
#if defined(__AVX2__) && defined(__BMI__) && defined(__BMI2__) && defined(__LZCNT__)
#define DAMIER_DETAIL_AVX2
#if defined(__AVX512VL__) && defined(__AVX512CD__) && defined(__AVX512DQ__) && \
    defined(__AVX512VBMI2__) && defined(__AVX512VPOPCNTDQ__)
#define DAMIER_DETAIL_AVX512
#endif
#endif
#endif

#if defined(__wasm_simd128__) && !defined(DAMIER_PORTABLE)
#define DAMIER_DETAIL_WASM
#endif

// Only what is inlined into a function gets that function's instructions.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#define DAMIER_DETAIL_FLATTEN gnu::flatten
#define DAMIER_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#else
#define DAMIER_DETAIL_FLATTEN
#define DAMIER_DETAIL_INLINE_LAMBDA
#endif

namespace damier::detail {

// The AVX-512 is that of Ice Lake and Zen 4.
enum class Instructions : std::uint8_t { portable, avx2, avx512 };

// A kernel is overloaded on these tags. Where a set has none of its own, it takes the one below.
struct Portable {};
struct Avx2 : Portable {};
struct Avx512 : Avx2 {};
struct Simd128 : Portable {};  // WebAssembly's, which is chosen as it is compiled.

// `Compiled` is the set that any function may use.
#if defined(DAMIER_DETAIL_AVX512)
using Compiled = Avx512;
#elif defined(DAMIER_DETAIL_AVX2)
using Compiled = Avx2;
#elif defined(DAMIER_DETAIL_WASM)
using Compiled = Simd128;
#else
using Compiled = Portable;
#endif

#ifdef DAMIER_DETAIL_X86

inline Instructions detect_instructions() noexcept {
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
    return Instructions::portable;
  const bool wide = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi2") &&
                    __builtin_cpu_supports("avx512vpopcntdq");
  return wide ? Instructions::avx512 : Instructions::avx2;
}

// The best that this processor has. Before it is initialised it is zero, and so `portable`.
inline const Instructions available_instructions = detect_instructions();

template <class Task>
[[DAMIER_DETAIL_FOR_AVX2, DAMIER_DETAIL_FLATTEN]] auto run_as(Avx2 set, Task task) {
  return task(set);
}

template <class Task>
[[DAMIER_DETAIL_FOR_AVX512, DAMIER_DETAIL_FLATTEN]] auto run_as(Avx512 set, Task task) {
  return task(set);
}

#else

inline constexpr Instructions available_instructions = Instructions::portable;

#endif

// Returns `task(Set{})` for the best set, with all that it calls inlined into it. The
// choice costs a call, so a task should be the work of a whole node, or more.
template <class Task>
DAMIER_DETAIL_INLINE auto with_kernels(Task task) {
#ifdef DAMIER_DETAIL_X86
#ifndef DAMIER_DETAIL_AVX512
#ifndef DAMIER_DETAIL_AVX2
  if (available_instructions == Instructions::portable) [[unlikely]]
    return task(Portable{});
#endif
  if (available_instructions != Instructions::avx512) return run_as(Avx2{}, task);
#endif
  return run_as(Avx512{}, task);
#else
  return task(Compiled{});
#endif
}

// The same for a few instructions' work. It goes no higher than AVX2, and so is inlined into a
// search: see `search_node`.
template <class Task>
DAMIER_DETAIL_INLINE auto with_small_kernels(Task task) {
#if defined(DAMIER_DETAIL_X86) && !defined(DAMIER_DETAIL_AVX2)
  if (available_instructions != Instructions::portable) [[likely]]
    return run_as(Avx2{}, task);
#endif
  return task(Compiled{});
}

// Runs one node of a search, whatever its game, with bit counts and AVX2 if the processor has them.
// The node must be a DAMIER_DETAIL_INLINE_LAMBDA.
#if defined(DAMIER_DETAIL_X86) && !defined(DAMIER_DETAIL_AVX2) && defined(__OPTIMIZE__)

template <class Node>
[[DAMIER_DETAIL_FOR_AVX2, gnu::noinline]] auto search_node(Avx2 /*set*/, const Node& node) {
  return node();
}

template <class Node>
[[gnu::noinline]] auto search_node(Portable /*set*/, const Node& node) {
  return node();
}

template <class Node>
DAMIER_DETAIL_INLINE auto search_node(const Node& node) {
  return available_instructions != Instructions::portable ? search_node(Avx2{}, node)
                                                          : search_node(Portable{}, node);
}

#else

template <class Node>
DAMIER_DETAIL_INLINE auto search_node(const Node& node) {
  return node();
}

#endif

}  // namespace damier::detail
