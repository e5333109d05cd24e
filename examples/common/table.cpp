#include "common/table.hpp"

#include <algorithm>
#include <damier/core/detail/text.hpp>
#include <iostream>

#include "common/system.hpp"

namespace app {

Table::Table(std::vector<Column> columns, bool tsv) : columns_(std::move(columns)), tsv_(tsv) {
  std::vector<std::string> names(columns_.size());
  std::ranges::transform(columns_, names.begin(), &Column::name);
  add(names);
}

void Table::add(const std::vector<std::string>& cells) const {
  std::string row;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const std::string text = damier::detail::printable(cells.at(index));
    const int width = columns_[index].width;
    const auto length =
        std::ssize(text) - std::ranges::count_if(text, damier::detail::continues_character);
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

std::string format_seconds(damier::Seconds time) {
  return damier::detail::format_fixed(time.count(), 6);
}

}  // namespace app
