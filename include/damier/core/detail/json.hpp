// Writes JSON.
#pragma once

#include <concepts>
#include <damier/core/detail/text.hpp>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace damier::detail {

class Json {
 public:
  Json() = default;
  // NOLINTBEGIN(google-explicit-constructor): any value is a `Json`, as in a script.
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto value) : text_(std::to_string(value)) {}
  Json(double value) : text_(format_fixed(value, 6)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(const std::string& text) : Json(std::string_view(text)) {}

  // Of the control characters, only the line's end is kept.
  Json(std::string_view text) : text_("\"") {
    for (;;) {
      const std::size_t end = text.find('\n');
      for (const char c : printable(text.substr(0, end)))
        text_.append(c == '"' || c == '\\' ? "\\" : "") += c;
      if (end == std::string_view::npos) break;
      text_ += "\\n";
      text.remove_prefix(end + 1);
    }
    text_ += '"';
  }

  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  template <class T>
  Json(const std::vector<T>& values) : text_("[") {
    for (const T& value : values) text_.append(text_.size() > 1 ? "," : "") += Json(value).text_;
    text_ += ']';
  }
  // NOLINTEND(google-explicit-constructor)

  static Json object(std::initializer_list<std::pair<const char*, Json>> members) {
    Json json;
    json.text_ = "{";
    for (const auto& [name, value] : members)
      json.text_.append(json.text_.size() > 1 ? ",\"" : "\"").append(name).append("\":") +=
          value.text_;
    json.text_ += '}';
    return json;
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

}  // namespace damier::detail
