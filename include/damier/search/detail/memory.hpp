// A large block of zeroed memory, for a table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <damier/search/limits.hpp>
#include <memory>
#include <new>

namespace damier::detail {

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
