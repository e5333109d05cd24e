// Which features of a grid learn from each other. A feature's row is the sum of its parts' rows,
// and that costs nothing in play.
#pragma once

#include <damier/learn/detail/any_fitter.hpp>

namespace damier::detail::learn {

class WindowParts {
 public:
  // `symmetries` has the ways in which the rules can be mirrored, 0 among them.
  WindowParts(const Windows& windows, const Outlook& outlook, std::vector<int> symmetries)
      : windows_(windows),
        outlook_(outlook),
        symmetries_(std::move(symmetries)),
        parts_(windows.feature_count()),
        next_(static_cast<std::uint32_t>(windows.feature_count())) {}

  FeatureParts list() && {
    for (std::size_t window = 0; window < windows_.count(); ++window) {
      if (!windows_[window].centre) {
        add_placed(window);
      } else if (parts_of(window, 0).empty()) {
        add_neighbourhood(window);
      }
    }
    // Among many seats the start is seldom its own mirror image, so no game can be learnt in those.
    // The rules often are symmetrical all the same, and one more part is shared by the images.
    if (outlook_.layout == Layout::threes) {
      std::vector<int> ways(static_cast<std::size_t>(count_ways(outlook_.rows, outlook_.columns)));
      std::iota(ways.begin(), ways.end(), 0);
      for (std::size_t window = 0; window < windows_.count() && !windows_[window].centre;
           ++window) {
        for (std::uint32_t pattern = 0; const std::uint32_t image : least_images(window, ways))
          parts_of(window, pattern++).push_back(next_ + image);
      }
    }
    return std::move(parts_);
  }

 private:
  std::vector<std::uint32_t>& parts_of(std::size_t window, std::uint32_t pattern) {
    return parts_[windows_.firsts()[window] + pattern];
  }

  // The first of so many parts that are known by this name.
  std::uint32_t shared(const std::vector<std::size_t>& name, std::uint32_t count) {
    const auto [found, is_new] = shared_.try_emplace(name, next_);
    next_ += is_new ? count : 0;
    return found->second;
  }

  // Its own part, and one that it shares with the same pattern anywhere on the board; unless the
  // neighbourhoods see all that it does.
  void add_placed(std::size_t window) {
    const bool shares = !outlook_.reads_neighbourhoods || outlook_.pieces.size() > Windows::sides ||
                        outlook_.layout == Layout::squares_and_fours;
    const std::uint32_t patterns = windows_[window].patterns;
    const std::uint32_t first = shares ? shared(windows_[window].form(), patterns) : 0;
    for (std::uint32_t pattern = 0; pattern < patterns; ++pattern) {
      parts_of(window, pattern).push_back(windows_.firsts()[window] + pattern);
      if (shares) parts_of(window, pattern).push_back(first + pattern);
    }
  }

  // Mirror images are one part. The other is for all with the same centre and as many pieces.
  void add_neighbourhood(std::size_t window) {
    const Windows::Window& own = windows_[window];
    for (std::uint32_t pattern = 0; const std::uint32_t image : least_images(window, symmetries_)) {
      std::vector<std::size_t> counts(Windows::sides + 1);
      counts.push_back(SIZE_MAX);  // No form ends so.
      for (std::uint32_t rest = pattern; const std::size_t cell : own.cells) {
        const std::size_t side = std::exchange(rest, rest / Windows::sides) % Windows::sides;
        ++counts[side];
        if (cell == own.centre) counts[Windows::sides] = side;
      }
      parts_of(window, pattern++) = {image, shared(counts, 1)};
    }
  }

  // For each pattern of a window, the least feature among its mirror images.
  std::vector<std::uint32_t> least_images(std::size_t window, const std::vector<int>& ways) const {
    const Windows::Window& own = windows_[window];
    const auto base = own.centre ? Windows::sides : outlook_.symbols().size();
    std::vector<std::uint32_t> least(own.patterns, UINT32_MAX);
    for (const int way : ways) {
      const View mirror =
          View(windows_.start().size(), "").of_image(way, outlook_.rows, outlook_.columns);
      const std::optional<std::size_t> image = find_image(own, mirror);
      if (!image) continue;
      std::vector<std::size_t> features{windows_.firsts()[*image]};
      for (const std::size_t cell : own.cells) {
        const auto uses = windows_.uses(mirror.places[cell]);
        const std::size_t weight = std::ranges::find(uses, *image, &Windows::Use::window)->weight;
        for (std::size_t k = 0, lower = features.size(); k < lower * (base - 1); ++k)
          features.push_back(features[k] + weight);
      }
      for (std::size_t pattern = 0; pattern < least.size(); ++pattern)
        least[pattern] = std::min(least[pattern], static_cast<std::uint32_t>(features[pattern]));
    }
    return least;
  }

  std::optional<std::size_t> find_image(const Windows::Window& own, const View& mirror) const {
    std::vector<std::size_t> cells = own.cells;
    for (std::size_t& cell : cells) cell = mirror.places[cell];
    std::ranges::sort(cells);
    std::optional<std::size_t> centre;
    if (own.centre) centre = mirror.places[*own.centre];
    for (const Windows::Use use : windows_.uses(cells[0])) {
      if (windows_[use.window].cells == cells && windows_[use.window].centre == centre)
        return use.window;
    }
    return std::nullopt;
  }

  const Windows& windows_;
  const Outlook& outlook_;
  std::vector<int> symmetries_;
  FeatureParts parts_;
  std::map<std::vector<std::size_t>, std::uint32_t> shared_;
  std::uint32_t next_;
};

}  // namespace damier::detail::learn
