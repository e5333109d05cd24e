// Marks a game's moves for the page. Each move gets a fixed number of nodes and an empty table, so
// its mark is the same on any machine, and wherever a review was stopped.
#pragma once

#include <damier/core/detail/json.hpp>
#include <damier/play/luck_review.hpp>
#include <damier/play/review.hpp>

namespace damier::detail::web {

class Judge {
 public:
  // `mistake` is the program's, or 0.
  Judge(const AnyComputer& strongest, Score mistake)
      : game_(strongest.game()),
        glance_(judge_like(strongest, 1)),
        stare_(judge_like(strongest, 16)),
        mistake_(mistake) {
    if (mistake <= 0)
      mistake_ = game_.hooks().payoffs() ? usual_payoff_mistake(game_) : usual_mistake(game_);
  }

  // Of a game of one move. A mark that is not proved must also survive a longer look.
  Json verdict(const PlayedGame<AnyGame>& step) {
    const auto look = game_.hooks().payoffs() ? &Judge::by_payoffs : &Judge::by_scores;
    Verdict found = (this->*look)(glance_, step);
    if (!found.mark.empty() && !found.exact) found = (this->*look)(stare_, step);
    return Json::object({{"values", found.values},
                         {"before", found.before},
                         {"decided", found.decided},
                         {"mark", found.mark},
                         {"best", found.best},
                         {"exact", found.exact}});
  }

  // The mark that an analysis proves, if it has exact scores for the best move and the one played.
  Json proved_mark(const std::vector<AnyResult>& best_first, const std::string& played) const {
    const auto own = std::ranges::find(best_first, played, [&](const AnyResult& line) {
      return game_.format_move(line.line.front());
    });
    if (own == best_first.end() || !own->exact || !best_first[0].exact) return {};
    const AnyResult& best = best_first[0];
    const std::string_view mark =
        game_.hooks().payoffs() ? mark_for_loss(best.value - own->value)
                                : mark_for({.score = own->score, .exact = true, .best = best});
    return Json::object(
        {{"mark", mark}, {"best", game_.format_move(best.line.front())}, {"exact", true}});
  }

 private:
  struct Verdict {
    Payoffs values;  // Each seat's, after the move;
    Payoffs before;  // and with the best move, or before the roll.
    bool decided = false;
    std::string_view mark;
    std::string best;
    bool exact = false;
  };

  // A simulation, or a node with dice, seats or a trained network, costs far more than a plain one.
  static AnyComputer judge_like(const AnyComputer& strongest, std::uint64_t effort) {
    const AnyGame& game = strongest.game();
    const bool simulates = strongest.algorithm() == Algorithm::mcts;
    const bool is_trained = game.hooks().with_weights && !game.rules()->runs_network;
    std::uint64_t nodes = game.hooks().payoffs() || is_trained ? 15'000 : 50'000;
    if (simulates) nodes = 4'000;
    Settings settings{.limits = {.nodes = effort * nodes},
                      .options = {.table_megabytes = 4, .pruning = Pruning::selective},
                      .tablebase = strongest.settings().tablebase};
    // A limit on nodes would keep it from what it knows.
    if (strongest.knows_every_position() && game.hooks().payoffs())
      settings.limits = {.time = Seconds(1)};
    return strongest.with_settings(settings);
  }

  std::string_view mark_for_loss(double given_away) const {
    if (given_away >= 2 * mistake_) return "??";
    return given_away >= mistake_ ? "?" : "";
  }

  // Without margins, a guess is not held against a side that is far ahead, or far behind, either
  // way.
  std::string_view mark_for(const ReviewedMove<AnyMove>& move) const {
    const auto mistake = static_cast<Score>(mistake_);
    const bool settled = move.score >= 2 * mistake || move.best.score <= -2 * mistake;
    if (settled && !has_margin(game_) && !(move.exact && move.best.exact)) return "";
    return mark_of(game_, move, mistake);
  }

  // Scores often lean to the side to move. So the move and its rival are each judged from the
  // position after them.
  Verdict by_scores(AnyComputer& judge, const PlayedGame<AnyGame>& step) const {
    const auto review_alone = [&](const AnyMove& move) {
      judge.reseed(0);
      const PlayedGame<AnyGame> alone{step.start, {move}, "", step.start_text};
      return review(judge, alone).front();
    };
    ReviewedMove<AnyMove> move = review_alone(step.moves[0]);
    if (!move.best.exact && move.best.move && move.best.move != move.move) {
      const ReviewedMove<AnyMove> rival = review_alone(*move.best.move);
      move.best.score = rival.score;
      move.best.exact = rival.exact;
    }
    const double lead = move.player == Player::first ? move.score : -move.score;
    return {.values = {lead, -lead},
            .before = {},
            .decided = is_distance(game_, move.score),
            .mark = mark_for(move),
            .best = game_.format_move(move.best.move.value_or(move.move)),
            .exact = move.exact && move.best.exact};
  }

  Verdict by_payoffs(AnyComputer& judge, const PlayedGame<AnyGame>& step) const {
    judge.reseed(0);
    const ReviewedStep<AnyMove> move = review_luck(judge, step).front();
    return {.values = move.after,
            .before = move.before,
            .mark = mark_for_loss(move.loss()),
            .best = game_.format_move(move.best.value_or(move.move)),
            .exact = move.exact};
  }

  AnyGame game_;
  AnyComputer glance_;
  AnyComputer stare_;
  double mistake_;
};

}  // namespace damier::detail::web
