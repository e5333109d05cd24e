#include <damier/core/lines.hpp>

#include "support.hpp"

namespace {

std::vector<std::string> lines_of(const std::string& text) {
  std::istringstream input(text);
  detail::LineReader reader(input);
  std::vector<std::string> lines;
  while (auto line = reader.next_or_too_long()) lines.push_back(*line);
  return lines;
}

TEST_CASE("text: lines read alike however they were saved") {
  using namespace std::string_literals;
  const std::vector<std::string> clean{"a \xc3\xa9", "", "b"};
  for (const std::string& text :
       {"a \xc3\xa9\n\nb\n"s, "a \xc3\xa9\r\n\r\nb"s, "a\xc2\xa0\xc3\xa9\r\rb\x1a"s,
        "\xef\xbb\xbf"
        "a \xc3\xa9\n\nb\r\n"s,
        "\xff\xfe"
        "a\0 \0\xe9\0\r\0\n\0\n\0b\0"s,
        "\xfe\xff\0a\0 \0\xe9\0\n\0\n\0b"s}) {
    CHECK(lines_of(text) == clean);
  }
}

TEST_CASE("text: a line past the limit is refused, and the next is still read") {
  const std::string text = std::string(max_line_length + 1, 'x') + "\nnext";
  CHECK(lines_of(text) ==
        std::vector<std::string>{std::string(detail::LineReader::too_long), "next"});
  CHECK(has(error_of([&] {
              read_text(text, [](std::istream& input) { return detail::LineReader(input).next(); });
            }),
            "line 1: it is longer"));
}

TEST_CASE("text: a user's text cannot drive a terminal or break a row") {
  CHECK(detail::printable("a\tb\n\x1b[2J\xff\xc3\xa9") == "a b ?[2J?\xc3\xa9");
  CHECK(detail::printable("\xc2\x9b\xed\xa0\x80\xef\xbf\xbf\xe0\x80\x80").find_first_not_of('?') ==
        std::string::npos);
}

TEST_CASE("text: numbers and scores") {
  CHECK(detail::parse_decimal("-0.25").value_or(0) == doctest::Approx(-0.25));
  CHECK(!detail::parse_decimal("1.2x"));
  CHECK(!detail::parse_integer("99999999999"));
  CHECK(format_score(Nim(), win_in(7), true) == "win 7");
  CHECK(format_score(Nim(), loss_in(2), false) == "~loss 2");
  CHECK(format_score(Nim(), draw, true) == "draw");
  CHECK(format_score(Nim(), 12, false) == "+12");
  CHECK_THROWS_AS((MoveList<int, 1>{1, 2}), std::length_error);
}

}  // namespace
