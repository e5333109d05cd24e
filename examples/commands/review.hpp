// `review`: the mistakes of a recorded game.
#pragma once

#include <damier/play/review.hpp>
#include <damier/protocols/ggf.hpp>
#include <iostream>
#include <sstream>

#include "commands/play.hpp"
#include "common/plots.hpp"
#include "common/table.hpp"

namespace app {

template <class G>
class ReviewCommand {
 public:
  ReviewCommand(SetupMaker<G> make, const Arguments& arguments)
      : make_(make), arguments_(arguments) {}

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
  using Move = damier::MoveOf<G>;
  static constexpr std::size_t most_bytes = std::size_t{64} << 20;

  static std::string read_lines(std::istream& input) {
    std::string text;
    damier::detail::LineReader reader(input);
    while (const auto line = reader.next()) {
      text.append(damier::detail::is_comment(*line) ? "" : *line).append("\n");
      if (text.size() > most_bytes)
        damier::detail::fail_at_line(reader.number(), "the file is over the limit of 64 MB");
    }
    if (damier::detail::trim(text).empty()) throw damier::InputError("there is no game in it");
    return text;
  }

  void review_file(const std::string& text) {
    std::istringstream input(text);
    if (const std::vector<std::size_t> heads = record_heads(text); !heads.empty())
      return review_records(input, heads);
    const Setup<G> setup = make_(arguments_);
    if constexpr (std::derived_from<G, damier::Reversi>) {
      if (text.find("(;") != std::string::npos) {
        return damier::split_ggf(
            input, [&](std::string_view game, std::size_t line) { review_ggf(setup, game, line); });
      }
    }
    review(setup, read_transcript(setup, input), arguments_.files[0]);
  }

  // The lines on which records start.
  static std::vector<std::size_t> record_heads(const std::string& text) {
    std::istringstream input(text);
    std::vector<std::size_t> heads;
    for (damier::detail::LineReader reader(input); const auto line = reader.next();) {
      if (damier::detail::lower_case(damier::detail::trim(*line))
              .starts_with(damier::detail::record_mark))
        heads.push_back(reader.number());
    }
    return heads;
  }

  void review_records(std::istream& input, const std::vector<std::size_t>& heads) {
    damier::detail::LineReader reader(input);
    for (const std::size_t head : heads) {
      if (reader.number() >= head) {
        complain("line " + std::to_string(head) +
                 ": this record is skipped, since the one before has no 'end'");
        continue;
      }
      while (reader.number() + 1 < head) reader.next();
      const damier::Record record = damier::detail::read_next_record(reader);
      const Setup<G> setup = setup_for(record, make_, arguments_);
      review(setup, damier::replay(setup.game, record), arguments_.files[0]);
    }
  }

  void review_ggf(const Setup<G>& setup, std::string_view text, std::size_t line) {
    const std::string place = "line " + std::to_string(line) + ": ";
    damier::GgfGame game;
    try {
      game = damier::parse_ggf(text);
    } catch (const damier::InputError& error) {
      ++game_number_;
      return complain(place + "game " + std::to_string(game_number_) +
                      " is skipped: " + error.what());
    }
    if (damier::detail::parse_decimal(game.tags["KM"]).value_or(0) != 0)
      warn(arguments_.files[0] + ": " + place + "the scores leave out this game's komi of " +
           game.tags["KM"]);
    const auto& [start, moves, damage] = game.played;
    review(setup, {start, moves, damage.empty() ? "" : place + damage},
           game.tags["PB"] + " (black) against " + game.tags["PW"]);
  }

  // One game, over any number of lines. A bad line keeps its moves up to the fault.
  damier::PlayedGame<G> read_transcript(const Setup<G>& setup, std::istream& input) const {
    damier::PlayedGame<G> played{.start = setup.position(arguments_)};
    auto position = played.start;
    damier::detail::LineReader reader(input);
    while (const auto line = played.damage.empty() ? reader.next() : std::nullopt) {
      std::vector<Move> moves;
      try {
        moves = damier::parse_moves(setup.game, position, *line);
      } catch (const damier::detail::BadMoveList<Move>& error) {
        played.damage = "line " + std::to_string(reader.number()) + ": " + error.what();
        moves = error.moves_before;
      }
      played.moves.insert(played.moves.end(), moves.begin(), moves.end());
      position = damier::detail::apply_all(setup.game, position, moves);
    }
    return played;
  }

  void review(const Setup<G>& setup, const damier::PlayedGame<G>& played,
              const std::string& title) {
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
    const auto print = [&](const damier::ReviewedMove<Move>& move) {
      const bool first = move.player == damier::Player::first;
      const std::string mark = mark_of(setup.game, move, setup.mistake);
      const bool decided = damier::detail::is_distance(setup.game, move.score) ||
                           damier::detail::is_distance(setup.game, move.best.score);
      plotted.push_back({first ? move.score : -move.score, !mark.empty()});
      table_->add(
          {std::to_string(game_number_), std::to_string(plotted.size()), first ? "1" : "2",
           setup.game.format_move(move.move),
           damier::format_score(setup.game, move.score, move.exact), setup.move_of(move.best),
           damier::format_score(setup.game, move.best.score, move.best.exact),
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
    write_file(path, plot_review(title, plotted,
                                 setup.cells(damier::detail::apply_all(setup.game, played.start,
                                                                       played.moves))));
  }

  // `?` gives away much, and `??` twice that, or a win or a draw that was certain.
  static std::string mark_of(const G& game, const damier::ReviewedMove<Move>& move,
                             damier::Score mistake) {
    const damier::Score best = move.best.score;
    if ((move.score > 0 && damier::detail::is_distance(game, move.score)) ||
        (best < 0 && damier::detail::is_distance(game, best)))
      return "";
    const bool turned = move.exact && move.best.exact &&
                        damier::detail::sign(best) != damier::detail::sign(move.score);
    if (turned || best - move.score >= 2 * mistake) return "??";
    return best - move.score >= mistake ? "?" : "";
  }

  void complain(const std::string& message) {
    warn(arguments_.files[0] + ": " + message);
    status_ = bad_line_status;
  }

  SetupMaker<G> make_;
  const Arguments& arguments_;
  Interruption interruption_;
  std::optional<Table> table_;
  std::optional<damier::Computer<G>> judge_;
  std::string judged_rules_;
  int game_number_ = 0;
  int pictures_ = 0;
  int status_ = 0;
};

}  // namespace app
