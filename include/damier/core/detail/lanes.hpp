// Eight 64-bit words that AVX-512 works on at once. Code that uses them needs no attribute of its
// own, if `with_kernels` runs it; so one template can serve a plain word too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <damier/core/detail/processor.hpp>

#ifdef DAMIER_DETAIL_X86

#define DAMIER_DETAIL_LANES [[DAMIER_DETAIL_FOR_AVX512]] inline

namespace damier::detail {

struct Lanes {
  static constexpr std::size_t size = 8;
  using Words [[gnu::vector_size(8 * size)]] = std::uint64_t;

  Words words;

  DAMIER_DETAIL_INLINE Lanes(std::uint64_t each = 0) : words(Words{} + each) {}
  DAMIER_DETAIL_INLINE explicit Lanes(const Words& all) : words(all) {}
  // With a copy of its own it is passed by address, on which code with and without AVX-512 agrees.
  // NOLINTNEXTLINE(modernize-use-equals-default)
  DAMIER_DETAIL_INLINE Lanes(const Lanes& other) : words(other.words) {}
  Lanes& operator=(const Lanes&) = default;

  DAMIER_DETAIL_INLINE static Lanes load(const std::uint64_t* from) {
    Lanes lanes;
    std::memcpy(&lanes.words, from, sizeof(Words));
    return lanes;
  }
  DAMIER_DETAIL_INLINE void store(std::uint64_t* to) const {
    std::memcpy(to, &words, sizeof(Words));
  }

  DAMIER_DETAIL_INLINE Lanes operator~() const { return Lanes(~words); }
  DAMIER_DETAIL_INLINE Lanes operator<<(int bits) const { return Lanes(words << bits); }
  DAMIER_DETAIL_INLINE Lanes operator>>(int bits) const { return Lanes(words >> bits); }
  DAMIER_DETAIL_INLINE friend Lanes operator&(const Lanes& one, const Lanes& other) {
    return Lanes(one.words & other.words);
  }
  DAMIER_DETAIL_INLINE friend Lanes operator|(const Lanes& one, const Lanes& other) {
    return Lanes(one.words | other.words);
  }
  DAMIER_DETAIL_INLINE friend Lanes operator^(const Lanes& one, const Lanes& other) {
    return Lanes(one.words ^ other.words);
  }
  DAMIER_DETAIL_INLINE friend Lanes operator+(const Lanes& one, const Lanes& other) {
    return Lanes(one.words + other.words);
  }
  DAMIER_DETAIL_INLINE friend Lanes operator-(const Lanes& one, const Lanes& other) {
    return Lanes(one.words - other.words);
  }
};

DAMIER_DETAIL_LANES __m512i raw(const Lanes& lanes) { return __m512i(lanes.words); }
DAMIER_DETAIL_LANES Lanes wrap(__m512i lanes) { return Lanes(Lanes::Words(lanes)); }

// The bits that are set.
DAMIER_DETAIL_LANES Lanes count(const Lanes& lanes) {
  return wrap(_mm512_popcnt_epi64(raw(lanes)));
}
DAMIER_DETAIL_LANES Lanes leading_zeros(const Lanes& lanes) {
  return wrap(_mm512_lzcnt_epi64(raw(lanes)));
}
DAMIER_DETAIL_INLINE Lanes lowest_bit(const Lanes& lanes) { return lanes & ~(lanes - 1); }

// Each lane by its own number of bits. From 64 on, nothing is left.
DAMIER_DETAIL_LANES Lanes shift_up(const Lanes& lanes, const Lanes& bits) {
  return wrap(_mm512_maskz_sllv_epi64(255, raw(lanes), raw(bits)));
}
DAMIER_DETAIL_LANES Lanes shift_down(const Lanes& lanes, const Lanes& bits) {
  return wrap(_mm512_maskz_srlv_epi64(255, raw(lanes), raw(bits)));
}

// A bit for each such lane. Numbers are compared with their signs.
DAMIER_DETAIL_LANES __mmask8 meet(const Lanes& one, const Lanes& other) {
  return _mm512_test_epi64_mask(raw(one), raw(other));
}
DAMIER_DETAIL_INLINE __mmask8 any(const Lanes& lanes) { return meet(lanes, lanes); }
DAMIER_DETAIL_LANES __mmask8 less(const Lanes& one, const Lanes& other) {
  return _mm512_cmplt_epi64_mask(raw(one), raw(other));
}

// `yes` in the given lanes, and `no` in the others.
DAMIER_DETAIL_LANES Lanes choose(__mmask8 lanes, const Lanes& yes, const Lanes& no = {}) {
  return wrap(_mm512_mask_mov_epi64(raw(no), lanes, raw(yes)));
}

}  // namespace damier::detail

#endif
