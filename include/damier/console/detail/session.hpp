// The console's game loop, for every game.
#pragma once

#include <damier/console/detail/answers.hpp>
#include <damier/console/detail/dialogue.hpp>
#include <damier/console/options.hpp>
#include <damier/play/computer.hpp>
#include <string>
#include <utility>
#include <vector>

namespace damier::detail {

template <class G>
class Session {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  Session(const G& game, const ConsoleOptions& options, const ConsoleView<G>& view,
          std::istream& input, std::ostream& output)
      : game_(game),
        options_(options),
        view_(view),
        talk_(options, input, output),
        random_(options.computer.options.seed.value_or(0)),
        played_(view.resume.value_or(PlayedGame<G>{.start = game.start()})) {}

  void run() {
    for (; choose_players(); ++game_number_) {
      const Step last = play();
      // A program wired to this one may leave as soon as it has made the last move.
      if (last == Step::typed && options_.one_game && options_.echo) return;
      if (last == Step::input_ended || options_.one_game || !wants_another()) break;
      played_.moves.clear();
      if (computer_) computer_->new_game();
    }
    talk_.flush();
  }

 private:
  enum class Step : std::uint8_t { typed, played, abandoned, input_ended };

  bool choose_players() {
    players_ = options_.players;
    if (options_.draw_sides) {
      players_ = random_.chance(0.5) ? "ho" : "oh";
      talk_.say(talk_.words("The sides are drawn. ", "Les camps sont tirés au sort. ") +
                own_side());
    }
    while (!is_pairing(players_)) {
      const auto answer =
          talk_.ask(talk_.words("Enter the kind of game: ", "Entrez le type de partie: "));
      players_ = squeeze(answer.value_or("00"));
      if (players_ == "00") return false;
      if (is_pairing(players_)) break;
      talk_.say(talk_.words(
          "Two letters, for the first and second player: h (human) or o (computer), as in: h o",
          "Deux lettres, pour le premier et le second joueur: h (humain) ou o (ordinateur), comme: "
          "h o"));
    }
    return true;
  }

  Step play() {
    position_ = apply_all(game_, played_.start, played_.moves);
    save();
    show();
    if (players_ != "hh") computer();
    Step step = Step::played;
    while (!game_.outcome(position_)) {
      step = take_turn();
      if (step == Step::abandoned)
        talk_.say(talk_.words("The game is stopped.", "La partie est arrêtée."));
      if (step == Step::abandoned || step == Step::input_ended) return step;
    }
    announce_result();
    return step;
  }

  Step take_turn() {
    if (view_.pass && contains(game_.legal_moves(position_), *view_.pass)) {
      talk_.say(mover() +
                talk_.words(" cannot move, and passes.", " ne peut pas jouer et passe son tour."));
      advance(*view_.pass);
      return Step::played;
    }
    if (is_human(position_)) return ask_for_move();
    talk_.flush();
    const Move move = computer().think(position_).line.front();
    talk_.announce(view_.by_keys ? game_.format_move(move) : view_.write(position_, move));
    advance(move);
    show();
    return Step::played;
  }

  Step ask_for_move() {
    for (;;) {
      const std::string question =
          talk_.words("Enter the move for ", "Entrez le coup pour ") + mover() + ": ";
      const auto answer = view_.by_keys ? talk_.ask_key(question, is_command) : talk_.ask(question);
      if (!answer) return Step::input_ended;
      if (squeeze(*answer) == "00") return Step::abandoned;
      if (is_command(*answer)) {
        obey(squeeze(*answer));
        continue;
      }
      try {
        advance(view_.read(position_, *answer));
        show();
        return Step::typed;
      } catch (const InputError& error) {
        talk_.say(explain_refusal(options_.language, *answer, error));
      }
    }
  }

  static bool is_command(std::string_view text) {
    const std::string word = squeeze(text);
    return word == "00" || word == "help" || word == "?" || word == "moves" || word == "hint" ||
           word == "undo";
  }

  void obey(std::string_view command) {
    if (command == "moves") {
      list_moves();
    } else if (command != "hint" && command != "undo") {
      help();
    } else if (!options_.assist) {
      talk_.say(in_quotes(command) +
                talk_.words(" is only allowed with --assist.", " n'est permis qu'avec --assist."));
    } else if (command == "hint") {
      const Settings best{
          .limits = options_.computer.limits,
          .options = {.threads = options_.computer.options.threads, .pruning = Pruning::selective}};
      if (!adviser_)
        adviser_.emplace(computer_ ? computer_->with_settings(best) : Computer<G>(game_, best));
      talk_.say(talk_.words("Hint: ", "Conseil: ") +
                view_.write(position_, adviser_->think(position_).line.front()) + ".");
    } else {
      undo();
    }
  }

  void list_moves() {
    std::string list = talk_.words("Legal moves:", "Coups possibles:");
    for (const Move move : game_.legal_moves(position_))
      list.append(" ").append(view_.write(position_, move)).append(",");
    list.back() = '.';
    talk_.say(list);
  }

  void help() {
    talk_.say(view_.help);
    if (view_.by_keys && options_.read_key) {
      list_moves();
      talk_.say(talk_.words("Esc ends the game.", "Échap arrête la partie."));
      if (options_.assist)
        talk_.say(talk_.words("Tab suggests a move, and Backspace takes one back.",
                              "Tab conseille un coup, et Retour arrière en reprend un."));
      return;
    }
    talk_.say(talk_.words("'moves' lists the legal moves, and 00 ends the game.",
                          "'moves' donne les coups possibles, et 00 arrête la partie."));
    if (options_.assist)
      talk_.say(talk_.words("'hint' suggests a move, and 'undo' takes one back.",
                            "'hint' conseille un coup, et 'undo' en reprend un."));
  }

  // Goes back to the last position in which a human chose a move.
  void undo() {
    std::optional<std::size_t> kept;
    Position position = played_.start;
    for (std::size_t index = 0; index < played_.moves.size(); ++index) {
      if (is_human(position) && played_.moves[index] != view_.pass) kept = index;
      position = game_.apply(position, played_.moves[index]);
    }
    if (!kept) {
      talk_.say(talk_.words("There is no move to take back.", "Il n'y a aucun coup à reprendre."));
      return;
    }
    played_.moves.resize(*kept);
    position_ = apply_all(game_, played_.start, played_.moves);
    save();
    show();
  }

  void advance(Move move) {
    played_.moves.push_back(move);
    position_ = game_.apply(position_, move);
    save();
  }

  void save() const {
    if (view_.save) view_.save(played_, game_number_);
  }

  void show() {
    talk_.say(view_.draw(
        position_, played_.moves.empty() ? std::nullopt : std::optional(played_.moves.back())));
    if (options_.draw_sides) talk_.say(own_side());
    talk_.say("\n");
  }

  void announce_result() {
    const Score outcome = game_.outcome(position_).value_or(draw);
    const Player winner =
        outcome > 0 ? game_.to_move(position_) : opponent(game_.to_move(position_));
    if (view_.summary) talk_.say(view_.summary(position_));
    talk_.say(outcome == draw ? talk_.words("The game is drawn.", "Match nul.")
                              : name(winner) + talk_.words(" wins.", " gagne."));
  }

  bool wants_another() {
    for (;;) {
      const auto answer =
          talk_.ask(talk_.words("Another game (y/n)? ", "Une autre partie (o/n) ? "));
      const std::string word = squeeze(answer.value_or("n"));
      if (word == "o" || word == "oui" || word == "y" || word == "yes") return true;
      if (word == "n" || word == "non" || word == "no" || word == "00") return false;
    }
  }

  Computer<G>& computer() {
    if (computer_) return *computer_;
    talk_.flush();
    Computer<G>& made = computer_.emplace(game_, options_.computer, options_.progress);
    if (has_small_table<G> && options_.computer.algorithm == Algorithm::alphabeta &&
        !made.knows_every_position()) {
      talk_.say(talk_.words(
          "This game is too large to solve whole: the computer will search instead.",
          "Ce jeu est trop grand pour être résolu en entier: l'ordinateur fera une recherche."));
    }
    return made;
  }

  bool is_human(const Position& position) const {
    return players_[static_cast<std::size_t>(game_.to_move(position))] == 'h';
  }
  const std::string& name(Player player) const {
    return view_.sides[static_cast<std::size_t>(player)];
  }
  const std::string& mover() const { return name(game_.to_move(position_)); }
  std::string own_side() const {
    return talk_.words("You play ", "Vous jouez ") +
           name(players_[0] == 'h' ? Player::first : Player::second) + ".";
  }

  const G& game_;
  const ConsoleOptions& options_;
  const ConsoleView<G>& view_;
  Dialogue talk_;
  Random random_;
  PlayedGame<G> played_;
  Position position_{};
  std::string players_;
  int game_number_ = 1;
  std::optional<Computer<G>> computer_;
  std::optional<Computer<G>> adviser_;
};

}  // namespace damier::detail
