// The pictures of `balance`. They are small, so that a phone shows them at their own size.
#pragma once

#include <damier/report/balance_tables.hpp>
#include <damier/report/plots.hpp>

namespace damier::detail::app {

inline constexpr int small_plot_width = 340;
inline constexpr int small_plot_height = 220;
inline constexpr std::array series_colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                           "#e69f00", "#56b4e9", "#8c6d31", "#888"};

// Its levels are round numbers that take in the whole range.
inline Panel draw_axes(Svg& svg, double last_x, double low, double high,
                       const std::string& unit = "") {
  if (high - low < 1e-9) high = low + 1;
  double step = std::pow(10, std::floor(std::log10((high - low) / 5)));
  for (int tries = 0; (high - low) / step > 4.5; ++tries) step *= tries == 1 ? 2.5 : 2;
  const auto first = static_cast<long long>(std::floor(low / step));
  const auto last = static_cast<long long>(std::ceil(high / step));
  const Panel panel{52,
                    275,
                    std::max(last_x, 1.0),
                    static_cast<double>(first) * step,
                    static_cast<double>(last) * step,
                    180,
                    150};
  for (long long level = first; level <= last; ++level) {
    const double value = static_cast<double>(level) * step;
    panel.draw_level(svg, value, format_payoff(value) + unit,
                     !unit.empty() && value == 50 ? "#888" : grid_colour);
  }
  return panel;
}

struct Series {
  std::string name;
  std::vector<std::optional<Estimate>> estimates;
};

// Each estimate is a dot, with a bar for its interval.
inline std::string plot_estimates(const std::vector<std::string>& names,
                                  const std::vector<Series>& all, bool are_shares) {
  const double scale = are_shares ? 100 : 1;
  double low = 0;
  double high = are_shares ? 100 : 0;
  for (const Series& series : all) {
    for (const std::optional<Estimate>& any : series.estimates) {
      const Estimate estimate = any.value_or(Estimate{});
      low = std::min(low, scale * (std::isfinite(estimate.low) ? estimate.low : estimate.value));
      high =
          std::max(high, scale * (std::isfinite(estimate.high) ? estimate.high : estimate.value));
    }
  }
  Svg svg(small_plot_width, small_plot_height);
  const Panel panel =
      draw_axes(svg, static_cast<double>(names.size()), low, high, are_shares ? "%" : "");
  for (double x = 0.5; const std::string& name : names) {
    for (double y = 197; const std::string_view word : split_words(name))
      svg.text({panel.place(x, 0).x, std::exchange(y, y + 14)}, word, "middle", "#222",
               names.size() > 5 ? 10 : 12);
    ++x;
  }
  const auto count = static_cast<double>(all.size());
  for (std::size_t index = 0; index < all.size(); ++index) {
    const char* const colour = series_colours[index % series_colours.size()];
    const double key = 16 + static_cast<double>(index) * std::min(320 / count, 110.0);
    svg.circle({key, 12}, 4, colour);
    svg.text({key + 8, 16}, all[index].name, "start", "#222", 12);
    double x = 0.5 + 0.08 * (static_cast<double>(index) - (count - 1) / 2);
    const auto at = [&](double value) {
      return panel.place(x, std::clamp(scale * value, panel.low, panel.high));
    };
    for (const std::optional<Estimate>& estimate : all[index].estimates) {
      if (estimate) svg.line({at(estimate->low), at(estimate->high)}, colour, 2);
      if (estimate) svg.circle(at(estimate->value), 4, colour);
      ++x;
    }
  }
  return svg.document();
}

inline std::string plot_outcomes(const AnyGame& game, const std::vector<Rung>& rungs) {
  std::vector<std::string> names;
  std::vector<Series> all;
  for (const auto& [name, outcomes] : rungs) {
    names.push_back(name);
    const std::size_t seats = game.hooks().seats ? outcomes.seats.size() : 1;
    all.resize(std::max(all.size(), game.hooks().seats ? seats : 2));
    for (Series& series : all) series.estimates.resize(names.size());
    for (std::size_t seat = 0; seat < std::min(seats, outcomes.seats.size()); ++seat) {
      all[seat].name = (seats > 4 ? "" : "seat ") + std::to_string(seat + 1);
      all[seat].estimates.back() = outcomes.seats[seat];
    }
    if (game.hooks().seats) continue;
    all[0].name = "first player";
    all[1].name = "draws";
    if (outcomes.games > 0) all[1].estimates.back() = outcomes.draws;
  }
  return plot_estimates(names, all, !game.hooks().seats);
}

inline std::string plot_skill(const std::vector<SkillStep>& steps) {
  std::vector<std::string> names;
  Series scores{"score against a quarter of the nodes", {}};
  for (const SkillStep& step : steps) {
    names.push_back(balancing::count_of(static_cast<double>(step.nodes), "node"));
    scores.estimates.emplace_back(estimate_of(step.tally));
  }
  return plot_estimates(names, {scores}, true);
}

inline std::string plot_lengths(const std::vector<int>& lengths) {
  // An even width keeps the two players' wins in one bar.
  const std::size_t width = lengths.size() <= 16 ? 1 : 2 * (1 + lengths.size() / 80);
  std::vector<double> bars((lengths.size() + width - 1) / width);
  double games = 0;
  for (std::size_t length = 0; length < lengths.size(); ++length) {
    bars[length / width] += lengths[length];
    games += lengths[length];
  }
  Svg svg(small_plot_width, small_plot_height);
  const auto span = static_cast<double>(width);
  const Panel panel = draw_axes(svg, static_cast<double>(bars.size()) * span, 0,
                                100 * std::ranges::max(bars) / games);
  panel.draw_labels(svg, "moves", "% of the games");
  for (double left = -0.5; const double bar : bars) {
    const Point top = panel.place(left + 0.05 * span, 100 * bar / games);
    const Point foot = panel.place(left + 0.95 * span, 0);
    if (bar > 0) svg.rectangle(top, {foot.x - top.x, foot.y - top.y}, series_colours[0]);
    left += span;
  }
  return svg.document();
}

inline std::string plot_choices(const std::vector<double>& choices) {
  Svg svg(small_plot_width, small_plot_height);
  const Panel panel =
      draw_axes(svg, static_cast<double>(choices.size()), 0, std::ranges::max(choices));
  panel.draw_labels(svg, "move", "legal moves");
  const std::size_t stride = 1 + choices.size() / 120;
  std::vector<Point> points;
  for (std::size_t first = 0; first < choices.size(); first += stride) {
    const std::size_t count = std::min(stride, choices.size() - first);
    double sum = 0;
    for (std::size_t ply = first; ply < first + count; ++ply) sum += choices[ply];
    points.push_back(panel.place(static_cast<double>(first + 1), sum / static_cast<double>(count)));
  }
  svg.line(points, series_colours[0], 2);
  if (points.size() == 1) svg.circle(points[0], 4, series_colours[0]);
  return svg.document();
}

// From blue at -1, through nearly white, to orange at 1.
inline std::string heat_colour(double heat) {
  const std::array<double, 3> full =
      heat < 0 ? std::array{0.0, 114.0, 178.0} : std::array{213.0, 94.0, 0.0};
  std::string colour = "rgb(";
  for (const double part : full)
    colour += format_fixed(240 + std::min(std::abs(heat), 1.0) * (part - 240), 0) + ",";
  colour.back() = ')';
  return colour;
}

// Grey stands for nothing known. The scale runs from `least` to 1, with its ends' names.
inline std::string plot_heat(const AnyGame& game, const AnyPosition& start,
                             const std::vector<std::optional<double>>& heats, double least,
                             const std::array<std::string, 2>& ends) {
  PicturedBoard board = picture_of(game, {start});
  for (const std::optional<double>& heat : heats)
    board.colours.push_back(heat ? heat_colour(*heat) : "#999");
  const double side = 290;
  const double foot = 24 + BoardPainter::height_of(board, side);
  Svg svg(small_plot_width, static_cast<int>(foot) + 44);
  BoardPainter(svg, board, {30, 24}, side).paint_colours();
  constexpr int steps = 20;
  for (int step = 0; step < steps; ++step) {
    svg.rectangle({30 + side * step / steps, foot + 10}, {side / steps + 0.5, 10},
                  heat_colour(least + (1 - least) * step / (steps - 1)));
  }
  svg.text({30, foot + 36}, ends[0], "start", "#222", 12);
  svg.text({30 + side, foot + 36}, ends[1], "end", "#222", 12);
  return svg.document();
}

}  // namespace damier::detail::app
