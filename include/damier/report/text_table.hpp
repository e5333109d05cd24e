// Rows on standard output, each written as it comes.
#pragma once

#include <algorithm>
#include <damier/core/any_game.hpp>
#include <damier/core/detail/text.hpp>
#include <damier/search/limits.hpp>
#include <damier/system/environment.hpp>
#include <iostream>
#include <string>
#include <vector>

namespace damier::detail::app {

struct Column {
  std::string name;
  int width = 0;  // Text is set to the right, or with a negative width to the left.
};

inline Column score_column(const AnyGame& game) {
  return {"score", game.hooks().payoffs() ? 14 : 8};
}

class TextTable {
 public:
  // Prints the header.
  TextTable(std::vector<Column> columns, bool tsv);

  // Cells beyond the columns are dropped.
  void add(const std::vector<std::string>& cells) const;

 private:
  std::vector<Column> columns_;
  bool tsv_;
};

inline TextTable::TextTable(std::vector<Column> columns, bool tsv)
    : columns_(std::move(columns)), tsv_(tsv) {
  std::vector<std::string> names(columns_.size());
  std::ranges::transform(columns_, names.begin(), &Column::name);
  add(names);
}

inline void TextTable::add(const std::vector<std::string>& cells) const {
  std::string row;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const std::string text = printable(cells.at(index));
    const int width = columns_[index].width;
    const auto length = std::ssize(text) - std::ranges::count_if(text, continues_character);
    const std::string padding(
        static_cast<std::size_t>(tsv_ ? 0 : std::max<std::ptrdiff_t>(std::abs(width) - length, 0)),
        ' ');
    if (index > 0) row += tsv_ ? "\t" : "  ";
    row += width < 0 ? text + padding : padding + text;
  }
  if (!tsv_) row.erase(row.find_last_not_of(' ') + 1);
  std::cout << row + '\n';
  flush_output();
}

inline std::string format_seconds(Seconds time) { return format_fixed(time.count(), 6); }

}  // namespace damier::detail::app
