// The review of a game with chance or seats, as rows and in words.
#pragma once

#include <damier/play/luck_review.hpp>
#include <damier/report/game_rows.hpp>
#include <damier/report/plots.hpp>
#include <damier/report/text_table.hpp>

namespace damier::detail::app {

class LuckReport {
 public:
  using Step = ReviewedStep<AnyMove>;

  // The game must outlive it. A move that gives away `mistake` gets a mark.
  LuckReport(const AnyGame& game, std::size_t number, std::array<std::string, 2> names,
             double mistake)
      : game_(game), number_(std::to_string(number)), names_(std::move(names)), mistake_(mistake) {}

  static std::vector<Column> columns(bool summary) {
    if (summary) {
      return {{"game", 4},  {"player", 6},   {"name", -20}, {"moves", 5},
              {"loss", 12}, {"mistakes", 8}, {"exact", 5},  {"luck", 12}};
    }
    return {{"game", 4},   {"ply", 4},    {"player", 6},      {"move", -12},
            {"score", 12}, {"best", -12}, {"best_score", 12}, {"loss", 12},
            {"mark", -4},  {"exact", -5}, {"luck", 12}};
  }

  // Returns its row.
  std::vector<std::string> add(const Step& step) {
    steps_.push_back(step);
    return {number_,
            std::to_string(steps_.size()),
            std::to_string(step.seat + 1),
            game_.format_move(step.move),
            format_value(step.after[step.seat]),
            step.best ? game_.format_move(*step.best) : "-",
            format_value(step.before[step.seat]),
            format_value(step.loss()),
            mark_of(step),
            step.exact ? "both" : "no",
            format_value(step.luck(step.seat))};
  }

  std::vector<std::string> summary_of(std::size_t seat) const {
    const Total total = total_of(seat);
    return {number_,
            std::to_string(seat + 1),
            name_as_cell(given_name(seat)),
            std::to_string(total.moves),
            format_value(total.loss),
            std::to_string(total.mistakes.size()),
            std::to_string(total.exact),
            format_value(total.luck)};
  }

  // A sentence to a line.
  std::vector<std::string> verdict() const {
    std::vector<std::string> lines;
    for (std::size_t seat = 0; seat < static_cast<std::size_t>(game_.seats()); ++seat) {
      const Total total = total_of(seat);
      std::string line =
          given_name(seat).empty() ? "Player " + std::to_string(seat + 1) : given_name(seat);
      line += ": ";
      if (game_.hooks().chance) {
        line += std::string(total.luck < 0 ? "bad" : "good") + " luck of " +
                format_value(std::abs(total.luck), 3) + ", and ";
      }
      line += "a total loss of " + format_value(total.loss, 3) + " in " +
              counted(total.moves, "move") + "; " + counted(total.mistakes.size(), "mistake") +
              list_choices(": ", total.mistakes, ", ");
      lines.push_back(line);
    }
    lines.emplace_back(std::ranges::all_of(steps_, &Step::exact)
                           ? "The scores are exact."
                           : "The scores are estimates, unless marked exact.");
    return lines;
  }

  // What `plotted` shows.
  std::string measure() const {
    return has_small_payoffs() ? "player 1's payoff, times 100" : "player 1's payoff";
  }

  std::vector<PlottedMove> plotted() const {
    const bool is_small = has_small_payoffs();
    std::vector<PlottedMove> points;
    for (const Step& step : steps_) {
      const double height = std::clamp((is_small ? 100 : 1) * step.after[0], -1e8, 1e8);
      points.push_back(
          {static_cast<Score>(std::lround(height)), !mark_of(step).empty(), false, step.exact});
    }
    return points;
  }

 private:
  struct Total {
    std::size_t moves = 0;
    std::size_t exact = 0;
    double loss = 0;
    double luck = 0;
    std::vector<std::string> mistakes{};
  };

  bool has_small_payoffs() const {
    return std::ranges::all_of(steps_,
                               [](const Step& step) { return std::abs(step.after[0]) <= 10; });
  }

  std::string given_name(std::size_t seat) const {
    return seat < names_.size() ? names_[seat] : "";
  }

  std::string mark_of(const Step& step) const {
    if (step.loss() >= 2 * mistake_) return "??";
    return step.loss() >= mistake_ ? "?" : "";
  }

  Total total_of(std::size_t seat) const {
    Total total;
    for (std::size_t ply = 1; ply <= steps_.size(); ++ply) {
      const Step& step = steps_[ply - 1];
      total.luck += step.luck(seat);
      if (!step.best || step.seat != seat) continue;
      ++total.moves;
      total.exact += step.exact ? 1 : 0;
      total.loss += step.loss();
      if (!mark_of(step).empty())
        total.mistakes.push_back(game_.format_move(step.move) + mark_of(step) + " (" +
                                 std::to_string(ply) + ")");
    }
    return total;
  }

  const AnyGame& game_;
  std::string number_;
  std::array<std::string, 2> names_;
  double mistake_;
  std::vector<Step> steps_;
};

}  // namespace damier::detail::app
