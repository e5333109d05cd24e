// The programs' pictures, as SVG documents.
#pragma once

#include <algorithm>
#include <cmath>
#include <damier/core/detail/text.hpp>
#include <damier/learn/options.hpp>
#include <damier/report/board_picture.hpp>
#include <damier/report/svg.hpp>
#include <set>
#include <string>
#include <vector>

namespace damier::detail::app {

struct PlottedMove {
  Score score = 0;  // After the move, for the first player.
  bool mistake = false;
  bool decided = false;
  bool exact = false;
};

inline constexpr std::string_view grid_colour = "#ddd";

// A box on the page, and the range of values that it shows.
struct Panel {
  double left = 0;
  double width = 0;
  double last_x = 1;
  double low = 0;
  double high = 1;
  double bottom = 330;
  double height = 260;

  Point place(double x, double y) const {
    return {left + width * x / last_x, bottom - height * (y - low) / (high - low)};
  }

  void draw_level(Svg& svg, double y, std::string_view label,
                  std::string_view colour = grid_colour) const {
    svg.line({place(0, y), place(last_x, y)}, colour);
    svg.text({left - 6, place(0, y).y + 4}, label, "end");
  }

  void draw_labels(Svg& svg, std::string_view x_name, std::string_view y_name) const {
    int step = 1;
    for (int tries = 0; last_x / step > std::min(width / 36, 12.0); ++tries)
      step = tries % 3 == 1 ? step * 5 / 2 : step * 2;
    for (int x = 0; x <= static_cast<int>(last_x); x += step)
      svg.text({place(x, 0).x, bottom + 18}, std::to_string(x), "middle");
    svg.text({left + width / 2, bottom + 38}, x_name, "middle");
    svg.text({left, bottom - height - 12}, y_name);
  }
};

inline constexpr std::string_view training_caption =
    "score of each generation; a dot marks a new best";

inline std::string plot_training(const std::string& name, const std::vector<Generation>& rows) {
  Svg svg(700, 385);
  svg.text({20, 26}, name + ": training by self-play");
  const Panel panel{60, 610, std::max(1.0, static_cast<double>(rows.size())), 0, 100};
  for (int level = 0; level <= 100; level += 25)
    panel.draw_level(svg, level, std::to_string(level) + "%", level == 50 ? "#888" : grid_colour);
  panel.draw_labels(svg, "generation", training_caption);
  const auto draw = [&](Tally Generation::* tally, std::string_view label, std::string_view colour,
                        double left) {
    svg.line({{left, 22}, {left + 16, 22}}, colour, 2);
    svg.text({left + 22, 26}, label);
    std::vector<Point> points;
    for (const Generation& row : rows) {
      points.push_back(panel.place(row.number, 100 * (row.*tally).score()));
      if (row.kept && tally == &Generation::against_best) svg.circle(points.back(), 3, colour);
    }
    svg.line(points, colour, 2);
  };
  draw(&Generation::against_start, "against the start", "#0072b2", 330);
  draw(&Generation::against_best, "against the last best", "#d55e00", 500);
  return svg.document();
}

// Breaks lines at blanks.
inline std::vector<std::string> wrapped(const std::vector<std::string>& lines, std::size_t width) {
  std::vector<std::string> broken;
  for (const std::string& line : lines) {
    broken.emplace_back();
    for (const std::string_view word : split_words(line)) {
      if (broken.back().size() + word.size() > width) broken.emplace_back();
      broken.back().append(word).append(" ");
    }
  }
  return broken;
}

// The score across a game, the last board if the game has a grid, and some lines of text.
inline std::string plot_review(const std::string& title, const std::vector<PlottedMove>& moves,
                               const PicturedBoard& board, const std::vector<std::string>& verdict,
                               const std::string& measure) {
  const std::vector<std::string> lines = wrapped(verdict, 76);
  Svg svg(board.pieces.empty() ? 570 : 1020,
          std::max(405 + 19 * static_cast<int>(lines.size()), 480));
  for (double y = 402; const std::string& line : lines)
    svg.text({20, std::exchange(y, y + 19)}, line);
  svg.text({20, 26}, title);
  int reach = 4;
  for (const PlottedMove& move : moves) {
    while (!move.decided && std::abs(move.score) > reach) reach *= 2;
  }
  // A decided game is drawn just beyond every evaluation.
  const double edge = 1.2 * reach;
  const Panel panel{60, 480, std::max(1.0, static_cast<double>(moves.size())), -edge, edge};
  for (int level = -reach; level <= reach; level += reach / 2)
    panel.draw_level(svg, level, format_signed(level), level == 0 ? "#888" : grid_colour);
  if (std::ranges::any_of(moves, &PlottedMove::decided)) {
    panel.draw_level(svg, edge, "win");
    panel.draw_level(svg, -edge, "loss");
  }
  panel.draw_labels(svg, "move", measure + "; red marks a mistake, and a dark line is exact");
  std::vector<Point> points;
  points.reserve(moves.size());
  for (const PlottedMove& move : moves)
    points.push_back(panel.place(static_cast<double>(points.size() + 1),
                                 std::clamp<double>(move.score, -edge, edge)));
  svg.line(points, "#56a9de", 2);
  std::set<std::size_t> mistakes;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    if (index > 0 && moves[index - 1].exact && moves[index].exact)
      svg.line({points[index - 1], points[index]}, "#003a5c", 3);
    if (moves[index].mistake) mistakes.insert(index + 1);
  }
  for (const std::size_t ply : mistakes) svg.circle(points[ply - 1], 4, "#d00");
  if (!board.pieces.empty()) BoardPainter(svg, board, {600, 60}, 400).paint(mistakes);
  return svg.document();
}

}  // namespace damier::detail::app
