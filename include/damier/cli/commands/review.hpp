// `review`: the mistakes of a recorded game.
#pragma once

#include <damier/app/game_files.hpp>
#include <damier/cli/commands/book.hpp>
#include <damier/play/review.hpp>
#include <damier/report/game_rows.hpp>
#include <damier/report/luck_report.hpp>
#include <damier/report/plots.hpp>
#include <damier/report/text_table.hpp>
#include <iostream>

namespace damier::detail::app {

class ReviewCommand {
 public:
  ReviewCommand(const AnyProgram& program, const Arguments& arguments)
      : program_(program), arguments_(arguments) {}

  int run() {
    if (!arguments_.svg.empty()) require_writable(arguments_.svg, arguments_.overwrite);
    GameFile file = open_games(name());
    if (arguments_.position) {
      const Setup setup = set_up_at_position(program_, arguments_);
      file.start = setup.position_text(arguments_);
    }
    with_error_source(name(), [&] {
      for_chosen_games(program_, arguments_, arguments_.choice, file,
                       [&](const FiledGame& game) { review(game); });
    });
    return interruption_.status(status_);
  }

 private:
  using Reviewed = std::vector<ReviewedMove<AnyMove>>;

  const std::string& name() const { return arguments_.files[0]; }

  void review(const FiledGame& filed) {
    if (interruption_.token().stop_requested()) return;
    const auto& [number, setup, stored] = filed;
    if (!stored.refusal.empty()) {
      complain(filed.why_skipped());
      return;
    }
    if (!stored.warning.empty())
      warn(name() + ": line " + std::to_string(stored.line) + ": " + stored.warning);
    if (!stored.played.damage.empty())
      complain(stored.played.damage + "; the moves before it are reviewed");
    if (!judge_ || judged_rules_ != setup.rules) {
      judged_rules_ = setup.rules;
      judge_.emplace(setup.game,
                     settings_for(Job::review, setup, arguments_.engine, interruption_.token()));
      judge_->prepare();
      if (!setup.game.hooks().payoffs())
        mistake_ = program_.mistake > 0 ? program_.mistake : usual_mistake(setup.game);
    }
    const bool by_payoffs = setup.game.hooks().payoffs();
    if (!table_ || (!arguments_.tsv && !arguments_.summary))
      table_.emplace(by_payoffs ? LuckReport::columns(arguments_.summary) : columns(),
                     arguments_.tsv);
    by_payoffs ? review_payoffs(filed) : review_scores(filed);
  }

  void review_scores(const FiledGame& filed) {
    const AnyGame& game = filed.setup.game;
    std::size_t ply = 0;
    const Reviewed reviewed = damier::review(*judge_, filed.stored.played, [&](const auto& move) {
      if (!arguments_.summary) add_move(filed, ++ply, move);
    });
    const std::array<PlayerReview, 2> players = summarize(game, reviewed, mistake_);
    for (std::size_t side = 0; side < 2 && arguments_.summary; ++side)
      add_player(filed, side, players[side]);
    std::vector<PlottedMove> plotted;
    for (const ReviewedMove<AnyMove>& move : reviewed) {
      plotted.push_back({move.player == Player::first ? move.score : -move.score,
                         !mark_of(game, move, mistake_).empty(), is_distance(game, move.score),
                         move.exact});
    }
    conclude(filed, plotted, verdict_of(filed, reviewed, players), "score for the first player");
  }

  void review_payoffs(const FiledGame& filed) {
    const AnyGame& game = filed.setup.game;
    LuckReport report(game, filed.number, filed.stored.players,
                      program_.mistake > 0 ? program_.mistake : usual_payoff_mistake(game));
    review_luck(*judge_, filed.stored.played, [&](const LuckReport::Step& step) {
      const std::vector<std::string> row = report.add(step);
      if (!arguments_.summary) table_->add(row);
    });
    for (int seat = 0; seat < game.seats() && arguments_.summary; ++seat)
      table_->add(report.summary_of(static_cast<std::size_t>(seat)));
    conclude(filed, report.plotted(), report.verdict(), report.measure());
  }

  void conclude(const FiledGame& filed, const std::vector<PlottedMove>& plotted,
                const std::vector<std::string>& verdict, const std::string& measure) {
    if (!arguments_.tsv && !arguments_.summary) {
      std::cout << '\n';
      if (!filed.stored.title.empty()) std::cout << printable(filed.stored.title) + '\n';
      for (const std::string& line : verdict) std::cout << printable(line) + '\n';
      std::cout << '\n';
      flush_output();
    }
    if (!arguments_.svg.empty()) draw(filed, plotted, verdict, measure);
  }

  std::vector<Column> columns() const {
    if (arguments_.summary) {
      return {{"game", 4},     {"player", 6}, {"name", -20},  {"moves", 5}, {"loss", 6},
              {"mistakes", 8}, {"exact", 5},  {"lost_at", 7}, {"proved"}};
    }
    return {{"game", 4},  {"ply", 4},         {"player", 6}, {"move", -4}, {"score", 8},
            {"best", -4}, {"best_score", 10}, {"loss", 5},   {"mark", -4}, {"exact"}};
  }

  void add_move(const FiledGame& filed, std::size_t ply, const ReviewedMove<AnyMove>& move) const {
    const AnyGame& game = filed.setup.game;
    const std::optional<Score> given_away = loss_of(game, move);
    constexpr std::array exact{"no", "score", "best_score", "both"};
    table_->add({std::to_string(filed.number), std::to_string(ply),
                 move.player == Player::first ? "1" : "2", game.format_move(move.move),
                 format_score(game, move.score, move.exact), filed.setup.move_of(move.best),
                 format_score(game, move.best.score, move.best.exact),
                 given_away ? std::to_string(*given_away) : "-",
                 std::string(mark_of(game, move, mistake_)),
                 exact[(move.exact ? 1U : 0U) + (move.best.exact ? 2U : 0U)]});
  }

  void add_player(const FiledGame& filed, std::size_t side, const PlayerReview& player) const {
    const char* const proved = player.proved ? "yes" : "no";
    table_->add({std::to_string(filed.number), std::to_string(side + 1),
                 name_as_cell(filed.stored.players[side]), std::to_string(player.moves),
                 std::to_string(player.loss), std::to_string(player.mistakes.size()),
                 std::to_string(player.exact),
                 player.lost_at ? std::to_string(*player.lost_at + 1) : "-",
                 player.lost_at ? proved : "-"});
  }

  // The summary in words, a sentence to a line.
  std::vector<std::string> verdict_of(const FiledGame& filed, const Reviewed& reviewed,
                                      const std::array<PlayerReview, 2>& players) const {
    const AnyGame& game = filed.setup.game;
    const auto move_at = [&](std::size_t index) {
      return game.format_move(reviewed[index].move)
          .append(mark_of(game, reviewed[index], mistake_))
          .append(" (" + std::to_string(index + 1) + ")");
    };
    std::vector<std::string> lines;
    std::string turning_point;
    for (std::size_t side = 0; side < 2; ++side) {
      const PlayerReview& player = players[side];
      const std::string& own = filed.stored.players[side];
      const std::string who = own.empty() ? "Player " + std::to_string(side + 1) : own;
      std::string line = who + ": a total loss of " + std::to_string(player.loss) + " in " +
                         counted(player.moves, "move") + "; " +
                         counted(player.mistakes.size(), "mistake");
      for (const char* joint = ": "; const std::size_t index : player.mistakes)
        line.append(std::exchange(joint, ", ")).append(move_at(index));
      lines.push_back(line);
      if (!player.lost_at) continue;
      turning_point = who +
                      (player.proved ? " lost the game with " : " probably lost the game with ") +
                      move_at(*player.lost_at) + "; " +
                      filed.setup.move_of(reviewed[*player.lost_at].best) + " was best.";
    }
    if (!turning_point.empty()) lines.push_back(turning_point);
    std::size_t exact_from = reviewed.size();
    while (exact_from > 0 && reviewed[exact_from - 1].exact && reviewed[exact_from - 1].best.exact)
      --exact_from;
    lines.push_back(exact_from == reviewed.size() ? "The scores are estimates, unless marked exact."
                                                  : "The scores are exact from move " +
                                                        std::to_string(exact_from + 1) + " on.");
    return lines;
  }

  void draw(const FiledGame& filed, const std::vector<PlottedMove>& plotted,
            const std::vector<std::string>& verdict, const std::string& measure) {
    const AnyGame& game = filed.setup.game;
    const auto path = numbered(arguments_.svg, ++pictures_);
    require_writable(path, arguments_.overwrite);
    if (!game.hooks().grid && pictures_ == 1)
      warn("the picture has no board: for one, add the hooks `rows`, `columns` and `piece_at`");
    write_file(path, plot_review(filed.stored.title.empty() ? name() : filed.stored.title, plotted,
                                 picture_of(game, filed.stored.played), verdict, measure));
  }

  void complain(const std::string& message) {
    warn(name() + ": " + message);
    status_ = bad_line_status;
  }

  const AnyProgram& program_;
  const Arguments& arguments_;
  Interruption interruption_;
  std::optional<TextTable> table_;
  std::optional<AnyComputer> judge_;
  std::string judged_rules_;
  Score mistake_ = 0;
  int pictures_ = 0;
  int status_ = 0;
};

}  // namespace damier::detail::app
