// The tables of `balance`, for the terminal and the page alike.
#pragma once

#include <damier/balance/verdict.hpp>
#include <damier/play/record.hpp>
#include <string>
#include <vector>

namespace damier::detail::app {

// One set of rules, and what was found of it.
struct Balanced {
  std::string name;   // What sets it apart from the other variants.
  std::string title;  // The game and its rules.
  AnyGame game;
  Record record;  // Without moves.
  Balance found;
};

// The first row is the header, and the first column names the rows.
using Cells = std::vector<std::vector<std::string>>;

// Between two players, the second's score says no more than the first's.
inline std::size_t seats_shown(const AnyGame& game) {
  return game.hooks().seats ? static_cast<std::size_t>(game.seats()) : 1;
}

inline std::vector<std::string> outcome_header(const std::string& first, std::size_t seats) {
  std::vector<std::string> header{first, "games"};
  for (std::size_t seat = 1; seat <= seats; ++seat)
    header.push_back("seat " + std::to_string(seat));
  header.insert(header.end(), {"draws", "moves"});
  return header;
}

inline std::vector<std::string> outcome_row(const std::string& name, const AnyGame& game,
                                            const Outcomes& outcomes, std::size_t seats) {
  using namespace balancing;
  std::vector<std::string> row{name, with_commas(outcomes.games)};
  for (std::size_t seat = 0; seat < seats; ++seat)
    row.push_back(seat < outcomes.seats.size() ? spell_seat(game, outcomes.seats[seat]) : "-");
  row.push_back(outcomes.games > 0 ? spell_share(outcomes.draws) : "-");
  row.push_back(outcomes.plies ? spell(*outcomes.plies) : "-");
  return row;
}

inline std::string share_cell(const std::optional<Estimate>& share) {
  return share ? balancing::spell_share(*share) : "-";
}

struct Rung {
  std::string name;
  const Outcomes& outcomes;
};

// From random play to the computer.
inline std::vector<Rung> rungs_of(const Balance& found) {
  const auto by_nodes = [](const Outcomes& outcomes) {
    return Rung{balancing::count_of(static_cast<double>(outcomes.nodes), "node"), outcomes};
  };
  std::vector<Rung> rungs;
  if (found.random.games > 0) rungs.push_back({"random", found.random});
  for (const Outcomes& weaker : found.weaker) rungs.push_back(by_nodes(weaker));
  if (found.is_random || found.computer.games == 0) return rungs;
  if (found.computer.nodes > 0 && !found.is_perfect) {
    rungs.push_back(by_nodes(found.computer));
  } else {
    rungs.push_back({found.is_perfect ? "perfect" : "computer", found.computer});
  }
  return rungs;
}

inline Cells strength_table(const Balanced& one) {
  const std::size_t seats = seats_shown(one.game);
  Cells cells{outcome_header("players", seats)};
  if (!one.found.skill.empty()) cells[0].emplace_back("against 1/4");
  for (const auto& [name, outcomes] : rungs_of(one.found)) {
    cells.push_back(outcome_row(name, one.game, outcomes, seats));
    const auto step = std::ranges::find(one.found.skill, outcomes.nodes, &SkillStep::nodes);
    if (one.found.skill.empty()) continue;
    cells.back().push_back(step == one.found.skill.end() ? "-"
                                                         : share_cell(estimate_of(step->tally)));
  }
  return cells;
}

inline Cells variant_table(const std::vector<Balanced>& all) {
  std::size_t seats = 1;
  for (const Balanced& one : all) seats = std::max(seats, seats_shown(one.game));
  Cells cells{outcome_header("rules", seats)};
  cells[0].insert(cells[0].end(), {"skill", "flaws"});
  for (const Balanced& one : all) {
    cells.push_back(outcome_row(one.name, one.game, one.found.computer, seats));
    cells.back().insert(cells.back().end(), {share_cell(balancing::skill_of(one.found)),
                                             std::to_string(one.found.flaws.size())});
  }
  return cells;
}

// The first seat's score, with one option down the side and another along the top.
inline Cells variant_grid(const std::vector<Balanced>& all, const std::vector<std::string>& rows,
                          const std::vector<std::string>& columns) {
  Cells cells{{"seat 1"}};
  cells[0].insert(cells[0].end(), columns.begin(), columns.end());
  for (std::size_t index = 0; const std::string& row : rows) {
    cells.push_back({row});
    for (std::size_t column = 0; column < columns.size(); ++column, ++index) {
      const bool known = index < all.size() && !all[index].found.computer.seats.empty();
      cells.back().push_back(
          known ? balancing::spell_seat(all[index].game, all[index].found.computer.seats[0]) : "-");
    }
  }
  return cells;
}

// By how much the best seat is ahead of the worst.
inline Estimate gap_between(const std::vector<Estimate>& seats) {
  Estimate gap;
  for (const Estimate& one : seats) {
    for (const Estimate& other : seats) {
      if (&one == &other) continue;
      gap = {std::max(gap.value, one.value - other.value), std::max(gap.low, one.low - other.high),
             std::max(gap.high, one.high - other.low)};
    }
  }
  return gap;
}

// Nothing, unless two of them have seats to compare.
inline std::string fairest_of(const std::vector<Balanced>& all) {
  std::vector<std::pair<Estimate, const Balanced*>> gaps;
  for (const Balanced& one : all) {
    if (one.found.computer.seats.size() < 2) continue;
    // The computer may miss a forced win, but players will find it.
    const bool is_won =
        std::ranges::count(one.found.flaws, Flaw::Kind::forced_win, &Flaw::kind) > 0;
    gaps.emplace_back(is_won ? Estimate{1, 1, 1} : gap_between(one.found.computer.seats), &one);
  }
  if (gaps.size() < 2) return "";
  const auto [least, fairest] =
      *std::ranges::min_element(gaps, {}, [](const auto& gap) { return gap.first.value; });
  std::vector<std::string> rivals;
  for (const auto& [gap, one] : gaps) {
    if (one != fairest && gap.low <= least.high) rivals.push_back(one->name);
  }
  if (least.low == 1 && !fairest->game.hooks().seats)
    return "None is fair: in each, one player wins by force.";
  if (rivals.size() + 1 == gaps.size())
    return std::string("Which is the fairest, ") + balancing::too_few + ".";
  const Outcomes& outcomes = fairest->found.computer;
  std::string text = "The fairest is " + fairest->name;
  if (outcomes.draws.value > 0.5)
    text += ", but " + balancing::spell_share(outcomes.draws) + " of its games are draws";
  if (!rivals.empty())
    text += list_choices("; there are too few games to tell it from ", rivals, " or ");
  return text + ".";
}

}  // namespace damier::detail::app
