// The value of a game under perfect play, where a table or a quick proof gives it.
#pragma once

#include <damier/balance/detail/game_table.hpp>

namespace damier::detail::balancing {

class QuickProof {
 public:
  // `limits` are for each of its two tries.
  QuickProof(const Stage& stage, Limits limits) : stage_(stage), limits_(std::move(limits)) {}

  // Adds the value, and any forced win.
  void add_to(Balance& found) {
    const AnyGame& game = stage_.game;
    const std::optional<AnyResult> proof = prove_start();
    if (!proof) return;
    if (game.hooks().seats) {
      found.exact = proof->payoffs;
    } else if (game.hooks().chance && has_margin(game)) {
      found.exact_margin = proof->payoffs[0];
    } else {
      const double lead = game.hooks().chance
                              ? proof->payoffs[0]
                              : for_both_sides(game, stage_.course.start, sign(proof->score))[0];
      found.exact = {(1 + lead) / 2, (1 - lead) / 2};
      if (!game.hooks().chance && lead != 0)
        found.flaws.push_back(show_win(*proof, lead > 0 ? 0 : 1));
    }
  }

 private:
  static constexpr std::size_t megabytes = 200;

  std::optional<AnyResult> prove_start() {
    const AnyGame& game = stage_.game;
    const AnyPosition& start = stage_.course.start;
    const Tablebase* const tablebase = stage_.model.settings().options.tablebase;
    AnyResult result;
    try {
      if (stage_.model.knows_every_position()) {
        perfect_.emplace(stage_.model.with_settings(
            {.limits = {.stop = stage_.stop}, .options = {.table_megabytes = 4}}));
        result = prove(start, stage_.course.earlier);
      } else if (game.hooks().payoffs()) {
        const auto lines =
            searches_of(game).values(game, megabytes, tablebase)->solve(start, 1, limits_);
        if (!lines.empty()) result = lines.front();
      } else {
        // A search that deepens finds a short win in a large game, where the solver would get lost.
        engine_ = make_engine(game, {.table_megabytes = 32, .tablebase = tablebase});
        result = prove(start, stage_.course.earlier);
        solves_ = !result.exact;
        if (solves_) result = prove(start, stage_.course.earlier);
      }
    } catch (const std::length_error&) {
      return std::nullopt;
    }
    return result.exact ? std::optional(result) : std::nullopt;
  }

  AnyResult prove(const AnyPosition& position, const EarlierPositions& earlier) {
    if (perfect_) {
      perfect_->set_earlier(earlier);
      return perfect_->think(position);
    }
    engine_->set_earlier(earlier);
    return solves_ ? engine_->solve_weak(position, limits_) : engine_->search(position, limits_);
  }

  Flaw show_win(const AnyResult& proof, std::size_t winner) {
    const AnyGame& game = stage_.game;
    const Course& course = stage_.course;
    const bool moves_first = seat_to_move(game, course.start) == winner;
    SampleGame shown{"a forced win"};
    EarlierPositions earlier = course.earlier;
    const auto choose = [&](const AnyPosition& position, const std::vector<AnyMove>& moves) {
      AnyResult result = proof;
      if (engine_ && seat_to_move(game, position) != winner) {
        engine_->set_earlier(earlier);
        result = engine_->search(position, {.nodes = 2000});
      } else if (!shown.moves.empty()) {
        result = prove(position, earlier);
        if (!result.exact) return moves.size();
      }
      return static_cast<std::size_t>(std::ranges::find(moves, result.move) - moves.begin());
    };
    const auto note = [&](const AnyPosition& position, const AnyMove& move) {
      earlier.add(game, position);
      shown.moves.push_back(move);
    };
    GameBatch batch;
    Random dice;
    try {
      PlayOut(game, course.start, course, batch).play(dice, choose, note);
      shown.payoffs = payoffs_of(game, batch.games.front());
    } catch (const std::length_error&) {
      shown.players = "the start of a forced win";
    }
    const std::string who = winner == 0 ? "The first player" : "The second player";
    const bool names_move = moves_first && proof.move && game.hooks().format_move;
    return {Flaw::Kind::forced_win,
            who + " wins by force" +
                (names_move ? ", starting with " + game.format_move(*proof.move) : "") + ".",
            shown, moves_first ? 1U : 0U};
  }

  const Stage& stage_;
  Limits limits_;
  std::optional<AnyComputer> perfect_;
  std::unique_ptr<AnyEngine> engine_;
  bool solves_ = false;
};

}  // namespace damier::detail::balancing
