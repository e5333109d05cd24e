// A few SVG shapes. All text is escaped.
#pragma once

#include <damier/core/detail/text.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace damier::detail::app {

struct Point {
  double x = 0;
  double y = 0;
};

class Svg {
 public:
  Svg(int width, int height);

  void text(Point at, std::string_view text, std::string_view anchor = "start",
            std::string_view colour = "#222", double size = 0);
  void line(const std::vector<Point>& points, std::string_view colour, double width = 1);
  void polygon(const std::vector<Point>& points, std::string_view colour);
  void circle(Point centre, double radius, std::string_view colour);
  void rectangle(Point corner, Point size, std::string_view colour);

  std::string document() const { return body_ + "</svg>\n"; }

 private:
  std::string body_;
};

inline std::string number(double value) { return format_fixed(value, 1); }

inline std::string attribute(std::string_view name, std::string_view value) {
  return std::string(" ").append(name).append("=\"").append(value).append("\"");
}

inline std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : printable(text)) {
    safe += c == '<' || c == '>' || c == '&' ? "&#" + std::to_string(c) + ";" : std::string(1, c);
  }
  return safe;
}

inline Svg::Svg(int width, int height)
    : body_(R"(<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="13")" +
            attribute("width", std::to_string(width)) +
            attribute("height", std::to_string(height)) +
            attribute("viewBox", "0 0 " + std::to_string(width) + " " + std::to_string(height)) +
            ">\n") {
  rectangle({}, {static_cast<double>(width), static_cast<double>(height)}, "white");
}

inline void Svg::text(Point at, std::string_view text, std::string_view anchor,
                      std::string_view colour, double size) {
  body_ += "<text" + attribute("x", number(at.x)) + attribute("y", number(at.y)) +
           attribute("text-anchor", anchor) + attribute("fill", colour) +
           (size > 0 ? attribute("font-size", number(size)) : "") + ">" + escaped(text) +
           "</text>\n";
}

inline std::string point_list(const std::vector<Point>& points) {
  std::string list;
  for (const Point point : points) list += number(point.x) + "," + number(point.y) + " ";
  return attribute("points", list);
}

inline void Svg::polygon(const std::vector<Point>& points, std::string_view colour) {
  body_ += "<polygon" + point_list(points) + attribute("fill", colour) + "/>\n";
}

inline void Svg::line(const std::vector<Point>& points, std::string_view colour, double width) {
  body_ += "<polyline" + point_list(points) + attribute("fill", "none") +
           attribute("stroke", colour) + attribute("stroke-width", number(width)) + "/>\n";
}

inline void Svg::circle(Point centre, double radius, std::string_view colour) {
  body_ += "<circle" + attribute("cx", number(centre.x)) + attribute("cy", number(centre.y)) +
           attribute("r", number(radius)) + attribute("fill", colour) + "/>\n";
}

inline void Svg::rectangle(Point corner, Point size, std::string_view colour) {
  body_ += "<rect" + attribute("x", number(corner.x)) + attribute("y", number(corner.y)) +
           attribute("width", number(size.x)) + attribute("height", number(size.y)) +
           attribute("fill", colour) + "/>\n";
}

}  // namespace damier::detail::app
