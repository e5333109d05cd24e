// What `assist` adds to the console: hints, scores, and the study of a game away from the game.
#pragma once

#include <damier/console/detail/answers.hpp>
#include <damier/console/detail/dialogue.hpp>
#include <damier/console/detail/score_board.hpp>
#include <damier/console/detail/study.hpp>
#include <damier/play/any_computer.hpp>
#include <string>

namespace damier::detail {

// The session's parts, lent for one call.
struct SessionParts {
  const AnyGame& game;
  const ConsoleOptions& options;
  const ConsoleView<AnyGame>& view;
  Dialogue& talk;
  const PlayedGame<AnyGame>& played;
  const std::optional<AnyComputer>& opponent;
};

class Assistant {
 public:
  // A command's first word, and the rest.
  static std::pair<std::string, std::string_view> split(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of(blanks), text.size());
    return {lower_case(text.substr(0, end)), trim(text.substr(end))};
  }

  static bool knows(std::string_view text) {
    return contains(split_words("hint scores back forward try paste load"), split(text).first);
  }

  static std::string help(const Dialogue& talk) { return talk.words(messages::study_help); }

  // Whether the next line is for it, and not for the game.
  bool is_busy() const { return study_ || pasted_; }
  bool is_pasting() const { return pasted_.has_value(); }

  // Ends the study, and gives the game as far as it was shown.
  PlayedGame<AnyGame> leave() { return std::exchange(study_, std::nullopt)->so_far(); }

  // The one shown.
  AnyPosition position(const SessionParts& session) const {
    const PlayedGame<AnyGame> played = shown(session);
    return apply_all(session.game, played.start, played.moves);
  }

  std::string question(const SessionParts& session) const {
    if (!study_ || pasted_) return "";
    const std::string place =
        std::to_string(study_->ply()) + '/' + std::to_string(study_->length());
    const std::optional<std::size_t> branch = study_->branch();
    const auto side = static_cast<std::size_t>(session.game.to_move(position(session)));
    return session.talk.words(messages::study_move) + place +
           (branch ? session.talk.words(messages::tried_from) + std::to_string(*branch) : "") +
           (is_over(session)
                ? session.talk.words(messages::game_over)
                : ", " + seat_name(session.view, side) + session.talk.words(messages::to_play)) +
           ": ";
  }

  // In a study, anything else is a move to try.
  void obey(const SessionParts& session, std::string_view text) {
    const auto [command, rest] = split(text);
    try {
      if (pasted_) {
        add_pasted(session, text);
        return;
      }
      if (command == "hint" || command == "scores") {
        advise(session, command == "scores");
        return;
      }
      if (command == "paste" && rest.empty()) {
        pasted_.emplace();
        session.talk.say(session.talk.words(messages::paste_help));
        return;
      }
      if (command == "paste" || command == "load") {
        load(session, rest);
        return;
      }
      if (command == "back" || command == "undo" || command == "forward") {
        step(session, command == "forward", rest);
        return;
      }
      try_line(session, command == "try" ? rest : text);
    } catch (const InputError& error) {
      session.talk.say(session.talk.words(messages::refused) + printable(error.what()) + ".");
    }
  }

 private:
  PlayedGame<AnyGame> shown(const SessionParts& session) const {
    return study_ ? study_->so_far() : session.played;
  }

  EarlierPositions earlier(const SessionParts& session) const {
    return earlier_in(session.game, shown(session));
  }

  bool is_over(const SessionParts& session) const {
    return earlier(session).outcome(session.game, position(session)).has_value();
  }

  Study study(const SessionParts& session) const {
    return study_.value_or(Study(session.played, session.view.pass));
  }

  void show(const SessionParts& session, Study study) {
    study_ = std::move(study);
    // A forced pass is no position to stop at.
    if (session.view.pass && !session.game.is_chance(position(session)) &&
        contains(session.game.legal_moves(position(session)), *session.view.pass))
      study_->play(*session.view.pass);
    const std::vector<AnyMove> moves = study_->so_far().moves;
    const std::optional<AnyMove> last = moves.empty() ? std::nullopt : std::optional(moves.back());
    if (session.view.draw) session.talk.say(session.view.draw(position(session), last));
    if (last) {
      session.talk.say(session.talk.words(messages::last_move) + session.game.format_move(*last) +
                       ".");
    }
  }

  void step(const SessionParts& session, bool forward, std::string_view count) {
    const auto steps = count.empty() ? 1 : parse_integer<std::size_t>(count);
    if (!steps) throw InputError(in_quotes(count) + session.talk.words(messages::no_number));
    Study next = study(session);
    if (forward ? next.forward(*steps) : next.back(*steps)) {
      show(session, std::move(next));
      return;
    }
    session.talk.say(forward ? session.talk.words(messages::no_later_move)
                             : session.talk.words(messages::no_earlier_move));
  }

  void try_line(const SessionParts& session, std::string_view text) {
    const AnyPosition from = position(session);
    std::vector<AnyMove> moves;
    try {
      if (is_over(session)) throw IllegalMove(text, Refusal::game_over);
      moves = {session.view.read(from, text)};
    } catch (const InputError& as_one_move) {
      try {
        if (!is_over(session)) moves = damier::parse_moves(session.game, from, text);
      } catch (const BadMoveList<AnyMove>& error) {
        const auto* const refused = dynamic_cast<const IllegalMove*>(&as_one_move);
        const bool is_a_list = refused != nullptr && refused->reason() == Refusal::unreadable &&
                               split_words(text).size() > 1;
        if (is_a_list || !error.moves_before.empty()) throw;
      }
      if (moves.empty()) {
        session.talk.say(explain_refusal(session.options.language, text, as_one_move));
        return;
      }
    }
    Study next = study(session);
    for (const AnyMove& move : moves) next.play(move);
    require_in_play(session.game, next.so_far());
    show(session, std::move(next));
  }

  void add_pasted(const SessionParts& session, std::string_view line) {
    if (line == ".") {
      load(session, *std::exchange(pasted_, std::nullopt));
      return;
    }
    if (pasted_->size() <= max_line_length) pasted_->append(line).append("\n");
  }

  void load(const SessionParts& session, std::string_view text) {
    if (text.size() > max_line_length) throw InputError("it is longer than the limit of 1 MB");
    show(session, {session.view.load(text), session.view.pass});
  }

  void advise(const SessionParts& session, bool on_every_move) {
    Dialogue& talk = session.talk;
    if (is_over(session)) {
      talk.say(talk.words(messages::game_is_over));
      return;
    }
    if (session.game.is_chance(position(session))) {
      talk.say(talk.words(messages::dice_are_next));
      return;
    }
    const Settings& given = session.options.computer;
    const Settings best{.limits = given.limits,
                        .options = {.threads = given.options.threads,
                                    .table_megabytes = given.options.table_megabytes,
                                    .pruning = Pruning::selective,
                                    .tablebase = given.options.tablebase},
                        .book = given.book};
    if (!adviser_)
      adviser_.emplace(session.opponent ? session.opponent->with_settings(best)
                                        : AnyComputer(session.game, best));
    adviser_->prepare();
    adviser_->set_earlier(earlier(session));
    const AnyPosition from = position(session);
    if (!on_every_move) {
      talk.say(talk.words(messages::hint) +
               session.view.write(from, adviser_->think(from).line.front()) + ".");
      return;
    }
    // There are many moves to look at, and somebody has asked.
    Limits limits = given.limits;
    if (limits.time) *limits.time *= 4;
    const auto lines = adviser_->best_lines(from, INT32_MAX, limits);
    if (session.game.hooks().grid)
      talk.say(draw_scores(session.game, from, lines, session.view.sides, session.options.colour));
    talk.say(list_scores(session.game, lines, session.game.hooks().grid ? 36 : lines.size()));
    talk.say(talk.words(messages::for_side) +
             seat_name(session.view, seat_to_move(session.game, from)) +
             talk.words(messages::score_legend) + legend(session));
  }

  static std::string legend(const SessionParts& session) {
    if (session.game.hooks().payoffs()) return session.talk.words(messages::payoff_legend);
    return has_margin(session.game) ? "." : session.talk.words(messages::distance_legend);
  }

  std::optional<Study> study_;
  std::optional<std::string> pasted_;  // So far.
  std::optional<AnyComputer> adviser_;
};

}  // namespace damier::detail
