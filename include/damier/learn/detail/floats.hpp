// Arithmetic on rows of floats, in the widest vectors of an instruction set. A compiler may not
// reorder a sum of floats, and left to itself it often keeps one in memory.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <damier/core/detail/processor.hpp>

namespace damier::detail::learn {

template <std::size_t Width>
struct alignas(64) Floats {
  std::array<float, Width> of;
};

template <std::size_t Lanes>
struct Vector {
#ifdef __GNUC__
  using Type [[gnu::vector_size(Lanes * sizeof(float))]] = float;
  static constexpr std::size_t size = Lanes;
#else
  using Type = float;
  static constexpr std::size_t size = 1;
#endif
  Type lanes;

  void load(const float* from) { std::memcpy(&lanes, from, sizeof(lanes)); }
  void store(float* to) const { std::memcpy(to, &lanes, sizeof(lanes)); }

  // Folded in halves.
  float total() const {
    std::array<float, size> floats{};
    store(floats.data());
    if constexpr (size > 4) {
      std::array<Vector<Lanes / 2>, 2> halves{};
      halves[0].load(floats.data());
      halves[1].load(floats.data() + size / 2);
      halves[0].lanes += halves[1].lanes;
      return halves[0].total();
    } else {
      return size == 1 ? floats[0]
                       : (floats[0] + floats[2 % size]) + (floats[1 % size] + floats[3 % size]);
    }
  }
};

// A row, held in registers.
template <class Set, std::size_t Width>
class Registers {
  static constexpr std::size_t lanes = std::same_as<Set, Avx512> ? 16 : 4;
  using Part = Vector<std::same_as<Set, Avx2> ? 8 : lanes>;

 public:
  using Row = Floats<Width>;

  Registers() = default;
  explicit Registers(const Row& row) {
    each([&](std::size_t part, std::size_t first) { parts_[part].load(&row.of[first]); });
  }

  Row row() const {
    Row row;
    each([&](std::size_t part, std::size_t first) { parts_[part].store(&row.of[first]); });
    return row;
  }

  void add(const Row& row, float times) {
    each([&](std::size_t part, std::size_t first) {
      Part other;
      other.load(&row.of[first]);
      parts_[part].lanes += times * other.lanes;
    });
  }

  void add_to(Row& row, float times) const {
    each([&](std::size_t part, std::size_t first) {
      Part other;
      other.load(&row.of[first]);
      other.lanes += times * parts_[part].lanes;
      other.store(&row.of[first]);
    });
  }

  float dot(const Row& row) const {
    Part sum{};
    each([&](std::size_t part, std::size_t first) {
      Part other;
      other.load(&row.of[first]);
      sum.lanes += other.lanes * parts_[part].lanes;
    });
    return sum.total();
  }

 private:
  template <class Task>
  static void each(Task task) {
    DAMIER_DETAIL_UNROLL
    for (std::size_t part = 0; part < Width / Part::size; ++part) task(part, part * Part::size);
  }

  std::array<Part, Width / Part::size> parts_{};
};

}  // namespace damier::detail::learn
