// A large block of zeroed memory, for a table.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <damier/core/detail/compiler.hpp>
#include <damier/search/limits.hpp>
#include <memory>
#include <new>

namespace damier::detail {

#ifdef __cpp_lib_atomic_ref
template <class T>
using AtomicRef = std::atomic_ref<T>;
#else  // libc++ before version 19.
template <class T>
class AtomicRef {
 public:
  explicit AtomicRef(T& value) : value_(&value) {}

  T load(std::memory_order order) const { return __atomic_load_n(value_, static_cast<int>(order)); }
  void store(T value, std::memory_order order) const {
    __atomic_store_n(value_, value, static_cast<int>(order));
  }
  T exchange(T value, std::memory_order order) const {
    return __atomic_exchange_n(value_, value, static_cast<int>(order));
  }

 private:
  T* value_;
};
#endif

class ZeroedMemory {
 public:
  static constexpr std::size_t cache_line = 64;

  // `calloc` hands out untouched pages, so that an unused table costs no time.
  explicit ZeroedMemory(const Options& options)
      : bytes_(options.table_megabytes == 0 ? tiny_bytes : options.table_megabytes << 20),
        block_(std::calloc(bytes_ + cache_line, 1)) {
    if (!block_) throw std::bad_alloc();
    void* start = block_.get();
    std::size_t space = bytes_ + cache_line;
    words_ = static_cast<std::uint64_t*>(std::align(cache_line, bytes_, start, space));
    assert(words_ != nullptr && options.table_megabytes <= max_table_megabytes);
    if (options.prepare_memory != nullptr) options.prepare_memory(words_, bytes_);
  }

  std::uint64_t* words() const { return words_; }
  std::size_t bytes() const { return bytes_; }
  void zero(std::size_t first_bytes) { std::memset(words_, 0, first_bytes); }

 private:
  static constexpr std::size_t tiny_bytes = 1024;

  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  std::size_t bytes_;
  std::unique_ptr<void, Free> block_;
  std::uint64_t* words_ = nullptr;
};

}  // namespace damier::detail
