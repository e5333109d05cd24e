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
struct Desk {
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

  static std::string help(const Dialogue& talk) {
    return talk.words(
        "'scores' shows each move's score. 'back [N]' and 'forward [N]' step through the game,\n"
        "and 'try MOVES' plays a line, without changing it. 'paste' takes a position or a game\n"
        "over several lines, and 'load TEXT' on one, or from a file. After these, 'return' goes\n"
        "back to the game, and 'play' starts another from the position shown.",
        "'scores' donne le score de chaque coup. 'back [N]' et 'forward [N]' parcourent la "
        "partie,\n"
        "et 'try COUPS' essaie une suite, sans la changer. 'paste' lit une position ou une partie\n"
        "sur plusieurs lignes, et 'load TEXTE' sur une, ou dans un fichier. Ensuite, 'return'\n"
        "revient à la partie, et 'play' en commence une autre depuis la position montrée.");
  }

  // Whether the next line is for it, and not for the game.
  bool is_busy() const { return study_ || pasted_; }
  bool is_pasting() const { return pasted_.has_value(); }

  // Ends the study, and gives the game as far as it was shown.
  PlayedGame<AnyGame> leave() { return std::exchange(study_, std::nullopt)->so_far(); }

  // The one shown.
  AnyPosition position(const Desk& desk) const {
    const PlayedGame<AnyGame> played = shown(desk);
    return apply_all(desk.game, played.start, played.moves);
  }

  std::string question(const Desk& desk) const {
    if (!study_ || pasted_) return "";
    const std::string place =
        std::to_string(study_->ply()) + '/' + std::to_string(study_->length());
    const std::optional<std::size_t> branch = study_->branch();
    const auto side = static_cast<std::size_t>(desk.game.to_move(position(desk)));
    return desk.talk.words("Study, move ", "Étude, coup ") + place +
           (branch ? desk.talk.words(", tried from ", ", essai depuis ") + std::to_string(*branch)
                   : "") +
           (is_over(desk)
                ? desk.talk.words(", game over", ", partie finie")
                : ", " + desk.view.sides[side] + desk.talk.words(" to play", " au trait")) +
           ": ";
  }

  // In a study, anything else is a move to try.
  void obey(const Desk& desk, std::string_view text) {
    const auto [command, rest] = split(text);
    try {
      if (pasted_) return add_pasted(desk, text);
      if (command == "hint" || command == "scores") return advise(desk, command == "scores");
      if (command == "paste" && rest.empty()) {
        pasted_.emplace();
        return desk.talk.say(desk.talk.words("Paste it, then a line with only a full stop.",
                                             "Collez-la, puis une ligne avec un seul point."));
      }
      if (command == "paste" || command == "load") return load(desk, rest);
      if (command == "back" || command == "undo" || command == "forward")
        return step(desk, command == "forward", rest);
      try_line(desk, command == "try" ? rest : text);
    } catch (const InputError& error) {
      desk.talk.say(desk.talk.words("Refused: ", "Refusé: ") + printable(error.what()) + ".");
    }
  }

 private:
  PlayedGame<AnyGame> shown(const Desk& desk) const {
    return study_ ? study_->so_far() : desk.played;
  }

  EarlierPositions earlier(const Desk& desk) const { return earlier_in(desk.game, shown(desk)); }

  bool is_over(const Desk& desk) const {
    return earlier(desk).outcome(desk.game, position(desk)).has_value();
  }

  Study study(const Desk& desk) const {
    return study_.value_or(Study(desk.played, desk.view.pass));
  }

  void show(const Desk& desk, Study study) {
    study_ = std::move(study);
    // A forced pass is no position to stop at.
    if (desk.view.pass && contains(desk.game.legal_moves(position(desk)), *desk.view.pass))
      study_->play(*desk.view.pass);
    const std::vector<AnyMove> moves = study_->so_far().moves;
    const std::optional<AnyMove> last = moves.empty() ? std::nullopt : std::optional(moves.back());
    if (desk.view.draw) desk.talk.say(desk.view.draw(position(desk), last));
    if (last) {
      desk.talk.say(desk.talk.words("Last move: ", "Dernier coup: ") +
                    desk.game.format_move(*last) + ".");
    }
  }

  void step(const Desk& desk, bool forward, std::string_view count) {
    const auto steps = count.empty() ? 1 : parse_integer<std::size_t>(count);
    if (!steps)
      throw InputError(in_quotes(count) + desk.talk.words(" is no number", " n'est pas un nombre"));
    Study next = study(desk);
    if (forward ? next.forward(*steps) : next.back(*steps)) return show(desk, std::move(next));
    desk.talk.say(
        forward ? desk.talk.words("There is no later move.", "Il n'y a pas de coup suivant.")
                : desk.talk.words("There is no earlier move.", "Il n'y a pas de coup précédent."));
  }

  void try_line(const Desk& desk, std::string_view text) {
    const AnyPosition from = position(desk);
    std::vector<AnyMove> moves;
    try {
      if (is_over(desk)) throw IllegalMove(text, Refusal::game_over);
      moves = {desk.view.read(from, text)};
    } catch (const InputError& as_one_move) {
      try {
        if (!is_over(desk)) moves = damier::parse_moves(desk.game, from, text);
      } catch (const BadMoveList<AnyMove>& error) {
        const auto* const refused = dynamic_cast<const IllegalMove*>(&as_one_move);
        const bool is_a_list = refused != nullptr && refused->reason() == Refusal::unreadable &&
                               split_words(text).size() > 1;
        if (is_a_list || !error.moves_before.empty()) throw;
      }
      if (moves.empty())
        return desk.talk.say(explain_refusal(desk.options.language, text, as_one_move));
    }
    Study next = study(desk);
    for (const AnyMove& move : moves) next.play(move);
    require_in_play(desk.game, next.so_far());
    show(desk, std::move(next));
  }

  void add_pasted(const Desk& desk, std::string_view line) {
    if (line == ".") return load(desk, *std::exchange(pasted_, std::nullopt));
    if (pasted_->size() <= max_line_length) pasted_->append(line).append("\n");
  }

  void load(const Desk& desk, std::string_view text) {
    if (text.size() > max_line_length) throw InputError("it is longer than the limit of 1 MB");
    show(desk, {desk.view.load(text), desk.view.pass});
  }

  void advise(const Desk& desk, bool on_every_move) {
    Dialogue& talk = desk.talk;
    if (is_over(desk)) {
      talk.say(talk.words("The game is over.", "La partie est finie."));
      return;
    }
    const Settings& given = desk.options.computer;
    const Settings best{.limits = given.limits,
                        .options = {.threads = given.options.threads,
                                    .table_megabytes = given.options.table_megabytes,
                                    .pruning = Pruning::selective},
                        .book = given.book};
    if (!adviser_)
      adviser_.emplace(desk.opponent ? desk.opponent->with_settings(best)
                                     : AnyComputer(desk.game, best));
    adviser_->set_earlier(earlier(desk));
    const AnyPosition from = position(desk);
    if (!on_every_move) {
      talk.say(talk.words("Hint: ", "Conseil: ") +
               desk.view.write(from, adviser_->think(from).line.front()) + ".");
      return;
    }
    // There are many moves to look at, and somebody has asked.
    Limits limits = given.limits;
    if (limits.time) *limits.time *= 4;
    const auto lines = adviser_->best_lines(from, INT32_MAX, limits);
    if (desk.game.hooks().grid)
      talk.say(draw_scores(desk.game, from, lines, desk.view.sides, desk.options.colour));
    talk.say(list_scores(desk.game, lines, desk.game.hooks().grid ? 36 : lines.size()));
    talk.say(
        talk.words("For ", "Pour ") +
        desk.view.sides[static_cast<std::size_t>(desk.game.to_move(from))] +
        talk.words(". = is exact, the rest are estimates", ". = est exact, le reste est estimé") +
        (has_margin(desk.game)
             ? "."
             : talk.words("; W5 wins in five plies, and L4 loses in four.",
                          "; W5 gagne en cinq demi-coups, et L4 perd en quatre.")));
  }

  std::optional<Study> study_;
  std::optional<std::string> pasted_;  // So far.
  std::optional<AnyComputer> adviser_;
};

}  // namespace damier::detail
