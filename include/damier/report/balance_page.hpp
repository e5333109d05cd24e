// What `balance` found, as one web page.
#pragma once

#include <damier/balance/measures.hpp>
#include <damier/report/balance_plots.hpp>
#include <damier/report/game_viewer.hpp>

namespace damier::detail::app {

inline Record record_of(const Balanced& one, const SampleGame& sample) {
  Record record = one.record;
  for (const AnyMove& move : sample.moves) record.moves.push_back(one.game.format_move(move));
  return record;
}

class BalancePage {
 public:
  // `grid` may be empty.
  BalancePage(const std::vector<Balanced>& all, const Cells& grid) {
    if (all.size() > 1) add_comparison(all, grid);
    for (const Balanced& one : all) add_rules(one, all.size() > 1);
  }

  void write(const fs::path& path, const std::string& name) const {
    write_report(path, "The balance of " + name, [&](std::ostream& page) { page << body_; });
  }

 private:
  static constexpr std::size_t most_moves = 2000;
  static constexpr std::size_t most_plotted_variants = 6;

  void add_table(const Cells& cells) {
    body_ += R"(<div class="wide"><table>)";
    for (const std::vector<std::string>& row : cells) {
      body_ += "<tr>";
      for (const std::string& cell : row)
        body_ += tag(&row == cells.data() ? "th" : "td", cell, &cell == row.data() ? "name" : "");
      body_ += "</tr>\n";
    }
    body_ += "</table></div>\n";
  }

  void add_figure(const std::string& caption, const std::string& picture) {
    body_ += "<figure>" + tag("figcaption", caption) + picture + "</figure>\n";
  }

  void add_comparison(const std::vector<Balanced>& all, const Cells& grid) {
    body_ += tag("h2", "Side by side") + tag("p", fairest_of(all));
    add_table(variant_table(all));
    if (!grid.empty()) add_table(grid);
    if (all.size() > most_plotted_variants) return;
    std::vector<Rung> variants;
    variants.reserve(all.size());
    for (const Balanced& one : all) variants.push_back({one.name, one.found.computer});
    body_ += R"(<div class="figures">)";
    add_figure("Which is fairer?", plot_outcomes(all.front().game, variants));
    body_ += "</div>\n";
  }

  void add_rules(const Balanced& one, bool is_variant) {
    const Balance& found = one.found;
    const std::string part = is_variant ? "h3" : "h2";
    if (is_variant) body_ += tag("h2", one.name);
    for (const std::string& line : verdict_on(one.game, found)) body_ += tag("p", line) + '\n';
    if (found.computer.games == 0) return;
    if (!found.flaws.empty()) body_ += tag(part, "What may be broken");
    for (const Flaw& flaw : found.flaws) add_game(one, flaw.game, flaw.text, flaw.step, "flaw");
    add_plots(one);
    add_table(strength_table(one));
    body_ += tag(part, "Sample games");
    for (const SampleGame& sample : found.samples)
      add_game(one, sample, ending_of(one.game, sample), 0, "sample");
    Cells measures{{"measure", "value", "low", "high"}};
    for (const auto& [name, estimate] : measures_of(found)) {
      const int decimals = balancing::decimals_for(estimate, 6);
      measures.push_back({name, format_value(estimate.value, decimals),
                          format_value(estimate.low, decimals),
                          format_value(estimate.high, decimals)});
    }
    body_ += "<details>" + tag("summary", "Every measure");
    add_table(measures);
    body_ += "</details>\n";
  }

  void add_plots(const Balanced& one) {
    const GameShape& shape = one.found.shape;
    body_ += R"(<div class="figures">)";
    add_figure("Is it fair?", plot_outcomes(one.game, rungs_of(one.found)));
    if (!one.found.skill.empty()) add_figure("Does skill count?", plot_skill(one.found.skill));
    if (!shape.lengths.empty()) add_figure("How long is a game?", plot_lengths(shape.lengths));
    if (!shape.choices.empty())
      add_figure("How much choice is there?", plot_choices(shape.choices));
    if (!shape.changes.empty()) add_heat_maps(one);
    body_ += "</div>\n";
  }

  void add_heat_maps(const Balanced& one) {
    const GameShape& shape = one.found.shape;
    const AnyPosition start = parse_position(one.game, one.record.start);
    const double most = std::max(std::ranges::max(shape.changes), 0.01);
    std::vector<std::optional<double>> heats;
    heats.reserve(shape.changes.size());
    for (const double changes : shape.changes)
      heats.push_back(changes > 0 ? std::optional(changes / most) : std::nullopt);
    add_figure(
        "Where is it played? Grey is never.",
        plot_heat(one.game, start, heats, 0, {"0", format_fixed(most, 2) + " changes a game"}));
    const double even = 1.0 / one.game.seats();
    for (std::size_t cell = 0; cell < heats.size(); ++cell) {
      const std::optional<double>& wins = shape.holder_wins[cell];
      heats[cell] =
          wins ? std::optional((*wins - even) / (*wins < even ? even : 1 - even)) : std::nullopt;
    }
    if (std::ranges::none_of(heats, [](const auto& heat) { return heat.has_value(); })) return;
    add_figure("Who holds a cell at the end? Grey is too few games.",
               plot_heat(one.game, start, heats, -1, {"always a loser", "always the winner"}));
  }

  static std::string ending_of(const AnyGame& game, const SampleGame& sample) {
    if (!sample.payoffs) return "It does not end.";
    if (game.hooks().seats) return "It pays " + format_payoffs(*sample.payoffs) + ".";
    const double lead = sample.payoffs->front();
    if (lead == 0) return "A draw.";
    return std::string(lead > 0 ? "The first" : "The second") + " player wins" +
           (has_margin(game) ? " by " + format_payoff(std::abs(lead)) : "") + ".";
  }

  void add_game(const Balanced& one, SampleGame sample, const std::string& text, std::size_t step,
                const char* kind) {
    const std::string number = std::to_string(++games_);
    std::string note = ending_of(one.game, sample);
    if (sample.moves.size() > most_moves) {
      sample.moves.resize(most_moves);
      note += " The page holds only its first 2,000 moves.";
    }
    const Replay replay =
        replay_of(one.game, parse_position(one.game, one.record.start), sample.moves);
    const std::string data = data_of(replay, {.heading = "Game " + number + ": " + sample.players,
                                              .note = note,
                                              .start = "The start.",
                                              .record = format_record(record_of(one, sample))});
    body_ += "<p" + attribute("class", kind) + attribute("data-game", number) + ">" +
             escaped(text) + " <a" +
             attribute("href", "#game-" + number + "-" + std::to_string(step)) + ">Game " + number +
             "</a>" + tag("span", data, "data") + "</p>\n";
  }

  std::string body_;
  int games_ = 0;
};

}  // namespace damier::detail::app
