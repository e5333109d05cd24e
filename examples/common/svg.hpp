// A few SVG shapes. All text is escaped.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace app {

struct Point {
  double x = 0;
  double y = 0;
};

class Svg {
 public:
  Svg(int width, int height);

  void text(Point at, std::string_view text, std::string_view anchor = "start",
            std::string_view colour = "#222");
  void line(const std::vector<Point>& points, std::string_view colour, double width = 1);
  void circle(Point centre, double radius, std::string_view colour);
  void rectangle(Point corner, Point size, std::string_view colour);

  std::string document() const { return body_ + "</svg>\n"; }

 private:
  std::string body_;
};

}  // namespace app
