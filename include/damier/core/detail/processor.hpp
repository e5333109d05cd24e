// Chooses an instruction set at run time. A task is compiled once for each set that the compiler's
// flags do not already give, with all that it calls inlined into it.
#pragma once

#include <cstdint>
#include <damier/core/detail/compiler.hpp>

// Define DAMIER_PORTABLE in every unit of a program to keep all vector kernels out of it.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(DAMIER_PORTABLE)
#define DAMIER_DETAIL_X86
#define DAMIER_DETAIL_FOR_AVX2 gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")
#define DAMIER_DETAIL_FOR_AVX512 \
  gnu::target("avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512cd,avx512bw,avx512dq")
#include <immintrin.h>
#endif

#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#define DAMIER_DETAIL_FLATTEN gnu::flatten
#else
#define DAMIER_DETAIL_FLATTEN
#endif

namespace damier::detail {

enum class Instructions : std::uint8_t { portable, avx2, avx512 };

// `Set::run(task)` calls the task with that set's instructions at its disposal.
struct Portable {
  static constexpr Instructions level = Instructions::portable;
  template <class Task>
  static auto run(Task task) {
    return task();
  }
};

#ifdef DAMIER_DETAIL_X86

struct Avx2 {
  static constexpr Instructions level = Instructions::avx2;
  template <class Task>
  [[DAMIER_DETAIL_FOR_AVX2, DAMIER_DETAIL_FLATTEN]] static auto run(Task task) {
    return task();
  }
};

struct Avx512 {
  static constexpr Instructions level = Instructions::avx512;
  template <class Task>
  [[DAMIER_DETAIL_FOR_AVX512, DAMIER_DETAIL_FLATTEN]] static auto run(Task task) {
    return task();
  }
};

// The set that the compiler's flags give.
#if defined(DAMIER_DETAIL_AVX2)
using Compiled = Avx2;
#else
using Compiled = Portable;
#endif

// The best that this processor has.
inline Instructions available_instructions() {
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
    return Instructions::portable;
  const bool wide = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd") &&
                    __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
  return wide ? Instructions::avx512 : Instructions::avx2;
}

// Returns `task(Set{})`, compiled for that set.
template <class Task>
auto with_instructions([[maybe_unused]] Instructions level, Task task) {
#ifndef DAMIER_DETAIL_AVX512
#ifndef DAMIER_DETAIL_AVX2
  if (level == Instructions::portable) return task(Portable{});
#endif
  if (level != Instructions::avx512) return Avx2::run([&] { return task(Avx2{}); });
#endif
  return Avx512::run([&] { return task(Avx512{}); });
}

#else

using Compiled = Portable;

inline Instructions available_instructions() { return Instructions::portable; }

template <class Task>
auto with_instructions(Instructions /*level*/, Task task) {
  return task(Portable{});
}

#endif

}  // namespace damier::detail
