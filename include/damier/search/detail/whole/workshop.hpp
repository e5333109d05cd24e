// What the solving of a whole game may use: threads, memory and time. It also hears of progress.
#pragma once

#include <atomic>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/threads.hpp>
#include <memory>
#include <stdexcept>
#include <vector>

namespace damier::detail {

using PrepareMemory = void (*)(void* memory, std::size_t bytes);

// Thrown when a limit is reached.
struct Stopped {};

struct TooManyPositions : std::length_error {
  // `limit` is 0 where the memory decides.
  explicit TooManyPositions(std::uint64_t so_far, std::uint64_t limit = 0)
      : std::length_error("the game has too many positions for a table: " + std::to_string(so_far) +
                          " or more" +
                          (limit > 0 ? ", and the limit is " + std::to_string(limit) : "")),
        count(so_far) {}

  std::uint64_t count;
};

// Moves a list to memory that has been prepared for so many elements.
template <class T>
void reserve_prepared(std::vector<T>& list, std::size_t count, PrepareMemory prepare) {
  std::vector<T> larger;
  larger.reserve(count);
  if (prepare != nullptr) prepare(static_cast<void*>(larger.data()), count * sizeof(T));
  larger.insert(larger.end(), list.begin(), list.end());
  list = std::move(larger);
}

// Hands out pieces that never move, from slabs that are large enough for large pages.
template <class T>
class Slabs {
 public:
  explicit Slabs(PrepareMemory prepare) : prepare_(prepare) {}

  T* copy(const T* first, std::size_t count) {
    if (slabs_.empty() || slabs_.back().size() + count > slabs_.back().capacity()) {
      const std::size_t next = std::min<std::size_t>(4 * size_, (64 << 20) / sizeof(T));
      reserve_prepared(slabs_.emplace_back(), std::max(count, next), prepare_);
    }
    size_ += count;
    return &*slabs_.back().insert(slabs_.back().end(), first, first + count);
  }

  std::size_t bytes() const { return size_ * sizeof(T); }

 private:
  PrepareMemory prepare_;
  std::vector<std::vector<T>> slabs_;
  std::size_t size_ = 0;
};

// Only the thread that made it counts work and reports.
struct Workshop {
  using Task = std::function<void(std::size_t first, std::size_t last)>;

  NodeCounter& counter;
  int threads = 1;
  std::uint64_t bytes = UINT64_MAX;
  PrepareMemory prepare_memory = nullptr;
  // While positions are listed it hears their number, and then the fraction that is solved.
  std::function<void(double)> progress{};
  double stage_begin = 0;  // The fractions between which `in_chunks` reports, if they differ.
  double stage_end = 0;

  void spend(std::uint64_t work) {
    counter.add(work);
    if (!counter.tick()) throw Stopped{};
  }

  void report(double done) const {
    if (progress) progress(done);
  }

  void begin_stage(double begin, double end) {
    stage_begin = begin;
    stage_end = end;
  }

  void require_room(std::uint64_t needed, std::uint64_t positions) const {
    if (needed > bytes) throw TooManyPositions(positions);
  }

  template <class T>
  std::vector<T> array(std::size_t count, T value) const {
    std::vector<T> list;
    reserve_prepared(list, count, prepare_memory);
    list.resize(count, value);
    return list;
  }

  // Divides the numbers below `count` among the threads, in ranges of `chunk`.
  void in_chunks(std::size_t count, std::size_t chunk, const Task& task) {
    const std::size_t chunks = (count + chunk - 1) / chunk;
    std::atomic<std::size_t> next = 0;
    const auto work = [&](int thread) {
      for (std::size_t taken = next++; taken < chunks; taken = next++) {
        const std::size_t last = std::min(count, (taken + 1) * chunk);
        task(taken * chunk, last);
        if (thread != 0) continue;
        spend(last - taken * chunk);
        const double done = static_cast<double>(last) / static_cast<double>(count);
        if (stage_end > stage_begin) report(stage_begin + done * (stage_end - stage_begin));
      }
    };
    const std::size_t useful = std::clamp<std::size_t>(chunks, 1, static_cast<unsigned>(threads));
    run_in_parallel(static_cast<int>(useful), work, [&] { next = chunks; });
  }
};

}  // namespace damier::detail
