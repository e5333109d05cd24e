// Rows on standard output, each written as it comes.
#pragma once

#include <damier/search/limits.hpp>
#include <string>
#include <vector>

namespace app {

struct Column {
  std::string name;
  int width = 0;  // Text is set to the right, or with a negative width to the left.
};

class Table {
 public:
  // Prints the header.
  Table(std::vector<Column> columns, bool tsv);

  // Cells beyond the columns are dropped.
  void add(const std::vector<std::string>& cells) const;

 private:
  std::vector<Column> columns_;
  bool tsv_;
};

std::string format_seconds(damier::Seconds time);

}  // namespace app
