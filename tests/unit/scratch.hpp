// Folders to train in.
#pragma once

#include <damier/learn/train.hpp>
#include <random>

namespace fs = std::filesystem;

// Makes folders that go when it does.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
  }

  damier::TrainOptions brief(const char* name, int generations) const {
    return {.folder = root_ / name, .generations = generations, .scale = 0.5, .nodes = 10};
  }

 private:
  fs::path root_ = fs::temp_directory_path() / ("damier-" + std::to_string(std::random_device()()));
};
