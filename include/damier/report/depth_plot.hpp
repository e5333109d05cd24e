// The picture of `depth`: nodes and time by depth, on log scales, in words for a report.
#pragma once

#include <damier/report/plots.hpp>
#include <damier/search/depth_table.hpp>

namespace damier::detail::app {

// The rows of one method.
struct Curve {
  std::string name;
  std::string_view colour;
  std::vector<DepthRow> rows;
};

inline std::vector<Curve> curves_of(const std::vector<DepthRow>& rows) {
  constexpr std::array<std::string_view, depth_algorithms.size()> names{
      "Minimax", "Textbook alpha-beta", "Alpha-beta with a table and ordered moves",
      "Selective search", "Monte Carlo tree search (simulations)"};
  constexpr std::array<std::string_view, 7> colours{"#d55e00", "#009e73", "#0072b2", "#cc79a7",
                                                    "#e69f00", "#56b4e9", "#444"};
  std::vector<Curve> curves;
  for (const DepthRow& row : rows) {
    if (row.depth == 1) {
      const auto place =
          std::ranges::find(depth_algorithms, row.algorithm) - depth_algorithms.begin();
      curves.push_back(
          {std::string(names.at(static_cast<std::size_t>(place))) +
               (row.threads > 1 ? ", " + std::to_string(row.threads) + " threads" : ""),
           colours[curves.size() % colours.size()],
           {}});
    }
    curves.back().rows.push_back(row);
  }
  return curves;
}

// Ten to a power, which counts from the first of the units. Each unit is a thousand times the last.
inline std::string in_units(int power, const std::array<std::string_view, 4>& units) {
  const auto unit = std::min(static_cast<std::size_t>(power) / 3, units.size() - 1);
  return "1" + std::string(static_cast<std::size_t>(power) - 3 * unit, '0').append(units[unit]);
}

// A median with its quartiles, in the first of the axis's units.
using Measure = std::array<double, 3> (*)(const DepthRow&);

inline void draw_log_panel(Svg& svg, double left, std::string_view name,
                           const std::array<std::string_view, 4>& units,
                           const std::vector<Curve>& curves, Measure measure) {
  const auto height = [](double value) { return std::log10(std::max(value, 1.0)); };
  Panel panel{.left = left, .width = 330, .low = 99, .high = 1};
  for (const Curve& curve : curves) {
    for (const DepthRow& row : curve.rows) {
      panel.last_x = std::max<double>(panel.last_x, row.depth);
      panel.low = std::min(panel.low, std::floor(height(measure(row)[0])));
      panel.high = std::max(panel.high, std::ceil(height(measure(row)[2])));
    }
  }
  panel.low = std::min(panel.low, panel.high - 1);
  for (auto power = static_cast<int>(panel.low); power <= static_cast<int>(panel.high); ++power)
    panel.draw_level(svg, power, in_units(power, units));
  panel.draw_labels(svg, "Depth (moves ahead, of either side)", name);
  for (const Curve& curve : curves) {
    std::vector<Point> points;
    for (const DepthRow& row : curve.rows) {
      const auto at = [&](std::size_t part) {
        return panel.place(row.depth, height(measure(row)[part]));
      };
      if (row.searches > 1) svg.line({at(0), at(2)}, curve.colour, 1.5);
      svg.circle(points.emplace_back(at(1)), 3, curve.colour);
    }
    svg.line(points, curve.colour, 2);
  }
}

inline std::string plot_depths(const std::string& title, const std::vector<DepthRow>& rows) {
  const std::vector<Curve> curves = curves_of(rows);
  Svg svg(880, 390 + 22 * static_cast<int>((curves.size() + 1) / 2));
  const bool spread = !rows.empty() && rows[0].searches > 1;
  svg.text({20, 26}, title + (spread ? " (median of " + std::to_string(rows[0].searches) +
                                           " searches; a bar spans the middle half)"
                                     : ""));
  for (int index = 0; const Curve& curve : curves) {
    const int line = index / 2;
    const Point at{index++ % 2 == 0 ? 95.0 : 525.0, 394.0 + 22 * line};
    svg.circle(at, 5, curve.colour);
    svg.text({at.x + 10, at.y + 4}, curve.name);
  }
  draw_log_panel(svg, 90, "Positions visited (log scale)", {"", ",000", " million", " billion"},
                 curves, [](const DepthRow& row) {
                   return std::array{row.node_spread.lower, static_cast<double>(row.nodes),
                                     row.node_spread.upper};
                 });
  draw_log_panel(svg, 520, "Time (log scale)", {" \xc2\xb5s", " ms", " s", ",000 s"}, curves,
                 [](const DepthRow& row) {
                   return std::array{1e6 * row.time_spread.lower, 1e6 * row.time.count(),
                                     1e6 * row.time_spread.upper};
                 });
  return svg.document();
}

}  // namespace damier::detail::app
