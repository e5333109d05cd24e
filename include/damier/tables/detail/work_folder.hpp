// The folder that holds a table's finished steps, and through which shards share them.
#pragma once

#include <condition_variable>
#include <damier/search/detail/whole/workshop.hpp>
#include <damier/tables/detail/table_file.hpp>
#include <map>
#include <mutex>

namespace damier::detail {

// Tells other shards that a step is in hand: a folder, whose time moves while its owner lives.
class Claim {
 public:
  explicit Claim(fs::path path)
      : path_(std::move(path)), heart_(try_to_start([this] { beat(); })) {}
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  ~Claim() {
    {
      const std::scoped_lock lock(mutex_);
      is_over_ = true;
    }
    wake_.notify_one();
    if (heart_.joinable()) heart_.join();
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

 private:
  void beat() {
    std::unique_lock lock(mutex_);
    std::error_code ignored;
    for (; !is_over_; wake_.wait_for(lock, std::chrono::seconds(1)))
      fs::last_write_time(path_, fs::file_time_type::clock::now(), ignored);
  }

  fs::path path_;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool is_over_ = false;
  std::thread heart_;
};

// A finished step's file, which is not held open.
inline TableFile open_step(const fs::path& path) {
  try {
    TableFile file(path);
    file.close();
    return file;
  } catch (const InputError& error) {
    throw TableFile::Damage(path, error.what());
  }
}

// A step always gives the same values, and its file appears whole. So it does no harm if two shards
// take the same one, and no shard waits for another that is dead or has not begun.
class WorkFolder {
 public:
  struct Step {
    fs::path file;
    std::function<void()> work;
    std::function<bool()> is_done{};  // By default, whether the file is there.
  };

  WorkFolder(const fs::path& table, std::uint64_t job, int shard, int shards)
      : folder_(fs::path(table) += ".parts"),
        prefix_(std::to_string(job) + '-'),
        shard_(shard),
        shards_(shards) {}

  void create() const {
    std::error_code error;
    fs::create_directory(folder_, error);
    if (error) throw std::runtime_error(cannot("write", folder_) + error.message());
  }

  fs::path file(Place place, const char* kind) const {
    return file(std::to_string(tier_in(place)) + '-' + std::to_string(part_in(place)) + '.' + kind);
  }
  fs::path file(const std::string& name) const { return folder_ / (prefix_ + name); }
  fs::path draft() const { return file(std::to_string(std::random_device()()) + ".draft"); }
  bool holds(const fs::path& path) const { return path.parent_path() == folder_; }

  // Returns when all are done. Each shard begins at another.
  void take(const std::vector<Step>& steps, const std::function<void()>& while_waiting) {
    const std::size_t first =
        steps.size() * static_cast<unsigned>(shard_ - 1) / static_cast<unsigned>(shards_);
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
      bool all_done = true;
      for (std::size_t at = 0; at < steps.size(); ++at)
        all_done = attempt(steps[(first + at) % steps.size()]) && all_done;
      if (all_done) return;
      while_waiting();
    }
  }

  // Removes this table's files whose names end so, and then the folder if that has nothing else.
  void remove(std::string_view ending = {}) const {
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      if (name.starts_with(prefix_) && name.ends_with(ending)) fs::remove(entry->path(), ignored);
    }
    fs::remove(folder_, ignored);
  }

  void remove_if_empty() const {
    std::error_code ignored;
    if (shards_ == 1) fs::remove(folder_, ignored);
  }

 private:
  struct Heartbeat {
    fs::file_time_type last;
    Stopwatch since{};
  };

  static bool is_done(const Step& step) {
    std::error_code ignored;
    return step.is_done ? step.is_done() : fs::exists(step.file, ignored);
  }

  bool attempt(const Step& step) {
    if (is_done(step)) return true;
    std::optional<Claim> claim;
    if (shards_ > 1) {
      const fs::path name = fs::path(step.file) += ".claim";
      if (is_in_other_hands(name)) return false;
      claim.emplace(name);
    }
    if (!is_done(step)) step.work();
    return true;
  }

  // Only this machine's clock measures the silence, since the others' may differ from it.
  bool is_in_other_hands(const fs::path& claim) {
    std::error_code error;
    if (fs::create_directory(claim, error) || error) return false;
    const fs::file_time_type time = fs::last_write_time(claim, error);
    Heartbeat& seen = heartbeats_.try_emplace(claim, Heartbeat{time}).first->second;
    if (seen.last != time) seen = {time};
    return seen.since.elapsed() < longest_silence;
  }

  static constexpr Seconds longest_silence{15};

  fs::path folder_;
  std::string prefix_;
  int shard_;
  int shards_;
  std::map<fs::path, Heartbeat> heartbeats_;
};

}  // namespace damier::detail
