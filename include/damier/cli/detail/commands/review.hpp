// `review`: the mistakes of a recorded game.
#pragma once

#include <damier/cli/detail/commands/setup.hpp>
#include <damier/cli/detail/plots.hpp>
#include <damier/cli/detail/settings.hpp>
#include <damier/cli/detail/text_table.hpp>
#include <damier/play/detail/mistake.hpp>
#include <damier/play/review.hpp>
#include <iostream>
#include <sstream>

namespace damier::detail::cli {

inline std::string read_lines(std::istream& input) {
  std::string text;
  LineReader reader(input);
  while (const auto line = reader.next()) {
    text.append(is_comment(*line) ? "" : *line).append("\n");
    if (text.size() > std::size_t{64} << 20)
      fail_at_line(reader.number(), "the file is over the limit of 64 MB");
  }
  if (trim(text).empty()) throw InputError("there is no game in it");
  return text;
}

// The lines on which records start.
inline std::vector<std::size_t> record_heads(const std::string& text) {
  std::istringstream input(text);
  std::vector<std::size_t> heads;
  for (LineReader reader(input); const auto line = reader.next();) {
    if (lower_case(trim(*line)).starts_with(record_mark)) heads.push_back(reader.number());
  }
  return heads;
}

template <class G>
class ReviewCommand {
 public:
  ReviewCommand(const Program<G>& program, const Arguments& arguments)
      : program_(program), arguments_(arguments) {}

  int run() {
    if (!arguments_.svg.empty()) require_writable(arguments_.svg, arguments_.overwrite);
    const auto read = [&](std::istream& input) { review_file(read_lines(input)); };
    if (arguments_.files[0] == "-") {
      read(std::cin);
    } else {
      read_with(arguments_.files[0], read);
    }
    return interruption_.status(status_);
  }

 private:
  using Move = MoveOf<G>;

  void review_file(const std::string& text) {
    std::istringstream input(text);
    if (const std::vector<std::size_t> heads = record_heads(text); !heads.empty())
      return review_records(input, heads);
    const Setup<G> setup = set_up(program_, arguments_);
    for (const GameFormat<G>& format : program_.formats) {
      if (format.recognises(text))
        return format.read(setup.game, input,
                           [&](const StoredGame<G>& game) { review_stored(setup, game); });
    }
    review(setup, read_transcript(setup, input), arguments_.files[0]);
  }

  void review_records(std::istream& input, const std::vector<std::size_t>& heads) {
    LineReader reader(input);
    for (const std::size_t head : heads) {
      if (reader.number() >= head) {
        complain("line " + std::to_string(head) +
                 ": this record is skipped, since the one before has no 'end'");
        continue;
      }
      while (reader.number() + 1 < head) reader.next();
      const Record record = read_next_record(reader);
      const Setup<G> setup = set_up(program_, arguments_, record);
      review(setup, replay(setup.game, record), arguments_.files[0]);
    }
  }

  void review_stored(const Setup<G>& setup, StoredGame<G> game) {
    const std::string place = "line " + std::to_string(game.line) + ": ";
    if (!game.refusal.empty())
      return complain(place + "game " + std::to_string(++game_number_) +
                      " is skipped: " + game.refusal);
    if (!game.warning.empty()) warn(arguments_.files[0] + ": " + place + game.warning);
    if (!game.played.damage.empty()) game.played.damage.insert(0, place);
    review(setup, game.played, game.title);
  }

  // One game, over any number of lines. A bad line keeps its moves up to the fault.
  PlayedGame<G> read_transcript(const Setup<G>& setup, std::istream& input) const {
    PlayedGame<G> played{.start = setup.position(arguments_)};
    auto position = played.start;
    LineReader reader(input);
    while (const auto line = played.damage.empty() ? reader.next() : std::nullopt) {
      std::vector<Move> moves;
      try {
        moves = damier::parse_moves(setup.game, position, *line);
      } catch (const BadMoveList<Move>& error) {
        played.damage = "line " + std::to_string(reader.number()) + ": " + error.what();
        moves = error.moves_before;
      }
      played.moves.insert(played.moves.end(), moves.begin(), moves.end());
      position = apply_all(setup.game, position, moves);
    }
    return played;
  }

  void review(const Setup<G>& setup, const PlayedGame<G>& played, const std::string& title) {
    if (interruption_.token().stop_requested()) return;
    ++game_number_;
    if (!played.damage.empty()) complain(played.damage + "; the moves before it are reviewed");
    if (!table_)
      table_.emplace(std::vector<Column>{{"game", 4},
                                         {"ply", 4},
                                         {"player", 6},
                                         {"move", -4},
                                         {"score", 8},
                                         {"best", -4},
                                         {"best_score", 10},
                                         {"loss", 5},
                                         {"mark"}},
                     arguments_.tsv);
    std::vector<PlottedMove> plotted;
    const Score mistake = program_.mistake > 0 ? program_.mistake : usual_mistake(setup.game);
    const auto print = [&](const ReviewedMove<Move>& move) {
      const bool first = move.player == Player::first;
      const std::string mark = mark_of(setup.game, move, mistake);
      const bool decided =
          is_distance(setup.game, move.score) || is_distance(setup.game, move.best.score);
      plotted.push_back(
          {first ? move.score : -move.score, !mark.empty(), is_distance(setup.game, move.score)});
      table_->add(
          {std::to_string(game_number_), std::to_string(plotted.size()), first ? "1" : "2",
           setup.game.format_move(move.move), format_score(setup.game, move.score, move.exact),
           setup.move_of(move.best), format_score(setup.game, move.best.score, move.best.exact),
           decided && move.score != move.best.score ? "-"
                                                    : std::to_string(move.best.score - move.score),
           mark});
    };
    if (!judge_ || judged_rules_ != setup.rules) {
      judged_rules_ = setup.rules;
      judge_.emplace(setup.game,
                     settings_for(Job::review, arguments_.engine, interruption_.token()));
    }
    damier::review(*judge_, played, print);
    if (arguments_.svg.empty()) return;
    const auto path = numbered(arguments_.svg, ++pictures_);
    require_writable(path, arguments_.overwrite);
    std::vector<std::string> board;
    if constexpr (HasGrid<G>) {
      board = pieces_of(setup.game, apply_all(setup.game, played.start, played.moves));
    } else if (pictures_ == 1) {
      warn("the picture has no board: for one, add the hooks `rows`, `columns` and `piece_at`");
    }
    write_file(path, plot_review(title, plotted, board));
  }

  // `?` gives away much, and `??` twice that, or a win or a draw that was certain.
  static std::string mark_of(const G& game, const ReviewedMove<Move>& move, Score mistake) {
    const Score best = move.best.score;
    if ((move.score > 0 && is_distance(game, move.score)) || (best < 0 && is_distance(game, best)))
      return "";
    const bool turned = move.exact && move.best.exact && sign(best) != sign(move.score);
    if (turned || best - move.score >= 2 * mistake) return "??";
    return best - move.score >= mistake ? "?" : "";
  }

  void complain(const std::string& message) {
    warn(arguments_.files[0] + ": " + message);
    status_ = bad_line_status;
  }

  const Program<G>& program_;
  const Arguments& arguments_;
  Interruption interruption_;
  std::optional<TextTable> table_;
  std::optional<Computer<G>> judge_;
  std::string judged_rules_;
  int game_number_ = 0;
  int pictures_ = 0;
  int status_ = 0;
};

}  // namespace damier::detail::cli
