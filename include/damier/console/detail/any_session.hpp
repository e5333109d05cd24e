// The state machine behind `ConsoleSession`, which documents its members.
#pragma once

#include <damier/console/detail/answers.hpp>
#include <damier/console/detail/assistant.hpp>
#include <damier/console/detail/default_view.hpp>
#include <damier/console/detail/dialogue.hpp>
#include <damier/console/detail/dice_cup.hpp>
#include <damier/console/detail/verdict.hpp>
#include <damier/play/any_computer.hpp>
#include <damier/play/openings.hpp>
#include <stdexcept>
#include <string>
#include <utility>

namespace damier::detail {

class AnySession {
 public:
  explicit AnySession(AnyGame game, ConsoleOptions options = {}, ConsoleView<AnyGame> view = {})
      : game_(std::move(game)),
        options_(std::move(options)),
        view_(completed(std::move(view), game_, options_)),
        talk_(options_.language),
        random_(options_.computer.options.seed.value_or(0)),
        played_(view_.resume.value_or(PlayedGame<AnyGame>{.start = game_.start()})),
        position_(apply_all(game_, played_.start, played_.moves)),
        earlier_(earlier_in(game_, played_)),
        dice_(new_dice()) {
    if (!options_.players.empty() && !is_seating(options_.players, game_.seats())) {
      throw InputError("the players are " + in_quotes(options_.players) + ", not " +
                       seatings(game_.seats()));
    }
  }

  ConsoleState state() const {
    if (phase_ == Phase::finished) return ConsoleState::finished;
    if (!asking_) return ConsoleState::working;
    return phase_ == Phase::turn && view_.by_keys && !assistant_.is_busy() && !must_roll()
               ? ConsoleState::wants_key
               : ConsoleState::wants_line;
  }

  const PlayedGame<AnyGame>& played() const { return played_; }
  const AnyPosition& position() const { return position_; }

  std::string work() {
    require(state() == ConsoleState::working);
    step();
    return go_on();
  }

  std::string enter(std::string_view line) {
    require(asking_);
    line = trim(line);
    if (line.empty() || line.front() == '>') {  // Another program's chatter.
      if (!options_.echo) talk_.ask_again();
    } else if (state() == ConsoleState::wants_key && command_in(line).empty() &&
               line != LineReader::too_long) {
      keys_ = line;
      answer_with_next_key();
    } else {
      if (options_.echo) talk_.write_line(line);
      answer(line);
    }
    return go_on();
  }

  std::string press(std::string_view key) {
    require(state() == ConsoleState::wants_key);
    talk_.write_line(contains(arrow_keys, key) ? "" : key);
    answer(key);
    return go_on();
  }

  std::string end_input() {
    require(std::exchange(asking_, false));
    if (computer_) computer_->stop_pondering();
    phase_ = Phase::finished;
    return "\n";
  }

 private:
  enum class Phase : std::uint8_t { players, turn, another_game, finished };

  static void require(bool in_state) {
    if (!in_state) throw std::logic_error("the console is not in the state for this call");
  }

  void step() {
    if (assistant_.is_busy()) {
      talk_.ask(assistant_.question(session()));
      asking_ = true;
    } else if (phase_ == Phase::players) {
      choose_players();
    } else if (phase_ == Phase::another_game) {
      ask(talk_.words(messages::another_game));
    } else if (has_computer() && !computer_) {
      start_computer();
    } else {
      take_turn();
    }
  }

  // A move and the question after it are one text: a wired program may leave as soon as it has
  // answered, and a later write would then fail.
  std::string go_on() {
    const auto must_think = [this] {
      if (phase_ != Phase::turn || assistant_.is_busy()) return false;
      if (has_computer() && !computer_) return true;
      return !is_asked(position_) && !must_pass();
    };
    while (state() == ConsoleState::working && !must_think()) step();
    return talk_.take();
  }

  bool must_pass() const {
    return view_.pass && !must_roll() && contains(game_.legal_moves(position_), *view_.pass);
  }
  bool must_roll() const { return game_.is_chance(position_); }
  bool has_computer() const { return contains(players_, 'o'); }

  DiceCup new_dice() const {
    return {game_, played_,
            hash_fields(options_.computer.options.seed.value_or(0), game_number_)[0]};
  }

  void ask(std::string question) {
    talk_.ask(std::move(question));
    asking_ = true;
  }

  void answer(std::string_view text) {
    asking_ = false;
    if (computer_) computer_->stop_pondering();
    const std::string command = command_in(text);
    const std::string word = command == "quit" ? "00" : squeeze(text);
    if (assistant_.is_pasting()) {
      assistant_.obey(session(), text);
    } else if (assistant_.is_busy()) {
      study(command, text);
    } else if (phase_ == Phase::players) {
      take_players(word);
    } else if (phase_ == Phase::another_game && !(options_.assist && command == "assist")) {
      take_yes_or_no(word);
    } else if (command == "quit") {
      stop_game();
    } else if (!command.empty()) {
      obey(command, text);
    } else {
      take_move(text);
    }
  }

  // To quit a study ends only the study.
  void study(const std::string& command, std::string_view text) {
    const std::string word = squeeze(text);
    if (word == "play") {
      play_from(assistant_.leave());
    } else if (word == "return" || command == "quit") {
      assistant_.leave();
      if (phase_ == Phase::turn) show();
    } else if (command == "help" || command == "moves" || command == "dice") {
      obey(command, text);
    } else {
      assistant_.obey(session(), text);
    }
  }

  SessionParts session() { return {game_, options_, view_, talk_, played_, computer_}; }

  void answer_with_next_key() {
    const std::string key = keys_.substr(0, std::max<std::size_t>(character_length(keys_), 1));
    keys_ = std::string(trim(std::string_view(keys_).substr(key.size())));
    if (options_.echo) talk_.write_line(key);
    answer(key);
  }

  void choose_players() {
    players_ = options_.players;
    if (options_.draw_sides) {
      players_.assign(static_cast<std::size_t>(game_.seats()), 'o');
      players_[random_.below(players_.size())] = 'h';
      talk_.say(talk_.words(messages::sides_drawn) + own_side());
    }
    if (players_.empty()) {
      ask(talk_.words(messages::ask_players));
    } else {
      begin_game();
    }
  }

  void take_players(const std::string& letters) {
    if (letters == "00") {
      phase_ = Phase::finished;
    } else if (is_seating(letters, game_.seats())) {
      players_ = letters;
      begin_game();
    } else if (game_.seats() == 2) {
      talk_.say(talk_.words(messages::players_help));
    } else {
      talk_.say(talk_.words(messages::seats_help) +
                std::string(static_cast<std::size_t>(game_.seats()) - 1, 'o'));
    }
  }

  void take_yes_or_no(const std::string& word) {
    if (word == "n" || word == "non" || word == "no" || word == "00") phase_ = Phase::finished;
    if (word != "o" && word != "oui" && word != "y" && word != "yes") return;
    phase_ = Phase::players;
    ++game_number_;
    played_.moves.clear();
    dice_ = new_dice();
    rewind();
    if (computer_) computer_->new_game();
  }

  // The game that was left keeps its record.
  void play_from(PlayedGame<AnyGame> played) {
    ++game_number_;
    played_ = std::move(played);
    dice_ = new_dice();
    rewind();
    if (computer_) computer_->new_game();
    phase_ = Phase::turn;
    save();
    show();
  }

  void rewind() {
    position_ = apply_all(game_, played_.start, played_.moves);
    earlier_ = earlier_in(game_, played_);
    dice_.rewind(game_, played_);
    played_.result.reset();
  }

  void begin_game() {
    phase_ = Phase::turn;
    if (options_.random_opening > 0 && played_.moves.empty() && played_.start_text.empty()) {
      played_.moves = even_opening(game_, options_.random_opening, random_.next());
      dice_ = new_dice();
      rewind();
      talk_.say(talk_.words(messages::opening) + format_moves(game_, played_.moves) + ".");
    }
    save();
    show();
  }

  void stop_game() {
    talk_.say(talk_.words(messages::game_stopped));
    end_game();
  }

  void end_game() {
    keys_.clear();
    phase_ = options_.one_game ? Phase::finished : Phase::another_game;
  }

  void start_computer() {
    computer_.emplace(game_, options_.computer, options_.progress);
    computer_->prepare();
    if (options_.computer.algorithm == Algorithm::automatic && !computer_->knows_every_position() &&
        computer_->algorithm() == Algorithm::mcts) {
      talk_.say(talk_.words(messages::plays_by_mcts));
    }
    if (searches_of(game_).solve_whole != nullptr &&
        computer_->algorithm() == Algorithm::alphabeta && !computer_->knows_every_position()) {
      talk_.say(talk_.words(messages::too_large_to_solve));
    }
  }

  void take_turn() {
    if (must_roll()) {
      roll();
    } else if (must_pass()) {
      talk_.say(mover() + talk_.words(messages::passes));
      advance(*view_.pass);
      announce_any_result();
    } else if (is_asked(position_)) {
      if (!view_.draw) list_moves();
      ask(talk_.words(messages::ask_move) + mover() + ": ");
      if (options_.ponder && computer_) computer_->ponder(position_);
      if (keys_.empty()) return;
      if (!options_.echo) talk_.write_line("");
      answer_with_next_key();
    } else if (view_.by_keys && !contains(players_, 'h') && options_.pause && !options_.pause()) {
      stop_game();
    } else {
      computer_->set_earlier(earlier_);
      const AnyMove move = computer_->think(position_).line.front();
      talk_.write_line(view_.by_keys ? game_.format_move(move) : view_.write(position_, move));
      advance(move);
      show();
    }
  }

  void roll() {
    if (options_.real_dice) {
      ask(talk_.words(messages::ask_roll) + mover() + ": ");
      return;
    }
    const AnyMove roll = dice_.roll(game_, position_);
    const std::string told = talk_.words(messages::rolled) + mover() + ": " +
                             printable(view_.write(position_, roll)) + ".";
    advance(roll);
    show(told);
  }

  void take_move(std::string_view text) {
    try {
      advance(view_.read(position_, text));
      show();
    } catch (const InputError& error) {
      talk_.say(explain_refusal(options_.language, text, error));
    }
  }

  // `quit`, `help`, `moves`, `undo`, `dice`, `assist` for any of the assistant's, or else nothing.
  // A game's own move comes before the commands that not every release has had.
  std::string command_in(std::string_view text) const {
    std::string word = squeeze(text);
    if (word == "00") return "quit";
    if (word == "?") return "help";
    if (word == "help" || word == "moves" || word == "undo") return word;
    if (word == "hint") return "assist";
    const bool changes_dice = word == "dice" && game_.hooks().chance;
    const bool quits = word == "quit" || word == "q";
    if (!quits && !changes_dice && !assistant_.knows(text)) return "";
    const auto is_named = [&](const AnyMove& move) {
      return squeeze(view_.write(position_, move)) == word;
    };
    if (phase_ == Phase::turn && std::ranges::any_of(game_.legal_moves(position_), is_named))
      return "";
    if (changes_dice) return word;
    if (phase_ == Phase::turn && view_.by_keys && (word == "q" || (!quits && !options_.assist)))
      return "";
    return quits ? "quit" : "assist";
  }

  void obey(std::string_view command, std::string_view text) {
    if (command == "moves") {
      list_moves();
    } else if (command == "help") {
      help();
    } else if (command == "dice") {
      options_.real_dice = !options_.real_dice;
      talk_.say(talk_.words(options_.real_dice ? messages::you_roll : messages::program_rolls));
    } else if (!options_.assist) {
      talk_.say(in_quotes(assistant_.split(text).first) + talk_.words(messages::needs_assist));
    } else if (command == "undo") {
      undo();
    } else {
      assistant_.obey(session(), text);
    }
  }

  void list_moves() {
    const AnyPosition position = assistant_.position(session());
    if (game_.outcome(position)) return;
    std::string list = talk_.words(messages::legal_moves);
    for (const AnyMove& move : game_.legal_moves(position)) {
      if (is_possible(game_, position, move))
        list.append(" ").append(view_.write(position, move)).append(",");
    }
    list.back() = '.';
    talk_.say(list);
  }

  void help() {
    talk_.say(view_.help);
    if (view_.by_keys && options_.read_key && !assistant_.is_busy()) {
      list_moves();
      talk_.say(talk_.words(messages::escape_help));
      if (options_.assist) talk_.say(talk_.words(messages::assist_keys_help));
      return;
    }
    talk_.say(talk_.words(messages::commands_help));
    if (game_.hooks().chance) talk_.say(talk_.words(messages::dice_help));
    if (options_.assist) talk_.say(talk_.words(messages::assist_help) + assistant_.help(talk_));
  }

  // Goes back to the last position in which a human chose a move, or entered a roll.
  void undo() {
    std::optional<std::size_t> kept;
    AnyPosition position = played_.start;
    for (std::size_t index = 0; index < played_.moves.size(); ++index) {
      if (is_asked(position) && (game_.is_chance(position) || played_.moves[index] != view_.pass))
        kept = index;
      position = game_.apply(position, played_.moves[index]);
    }
    if (!kept) {
      talk_.say(talk_.words(messages::nothing_to_undo));
      return;
    }
    played_.moves.resize(*kept);
    rewind();
    save();
    show();
  }

  void advance(const AnyMove& move) {
    if (must_roll()) dice_.note(move);
    played_.moves.push_back(move);
    earlier_.add(game_, position_);
    position_ = game_.apply(position_, move);
    save();
  }

  void save() const {
    if (view_.save) view_.save(played_, game_number_);
  }

  // Where the program is about to roll, the board waits for that, and the roll stands below it.
  void show(const std::string& roll = "") {
    if (must_roll() && !options_.real_dice && !game_.outcome(position_) && !played_.result) {
      talk_.say(roll);
      return;
    }
    if (view_.draw)
      talk_.say(view_.draw(
          position_, played_.moves.empty() ? std::nullopt : std::optional(played_.moves.back())));
    talk_.say(roll);
    if (options_.draw_sides) talk_.say(own_side());
    talk_.say("\n");
    announce_any_result();
  }

  void announce_any_result() {
    std::optional<GameResult> result = played_.result;
    if (!result && earlier_.draws(game_, position_)) result.emplace();
    const std::optional<Payoffs> payoffs = game_.payoffs(position_);
    if (payoffs && !result) result = result_of_lead(payoffs->front());
    if (!result) return;
    if (earlier_.draws(game_, position_) || result->cause == GameResult::Cause::repetition)
      talk_.say(talk_.words(messages::position_repeated));
    if (view_.summary) talk_.say(view_.summary(position_));
    talk_.say(payoffs && game_.hooks().seats ? verdict_on(talk_, view_, *payoffs)
                                             : verdict_on(talk_, view_, *result));
    end_game();
  }

  // Whether a person gives the next move, or the next roll.
  bool is_asked(const AnyPosition& position) const {
    return game_.is_chance(position) ? options_.real_dice
                                     : players_[seat_to_move(game_, position)] == 'h';
  }
  std::string mover() const { return seat_name(view_, seat_to_move(game_, position_)); }
  std::string own_side() const {
    const std::size_t seat = players_.find('h');
    const bool has_colour = seat < view_.colours.size() && !view_.colours[seat].empty();
    return talk_.words(messages::you_play) +
           (has_colour ? view_.colours[seat] : seat_name(view_, seat)) + ".";
  }

  AnyGame game_;
  ConsoleOptions options_;
  ConsoleView<AnyGame> view_;
  Dialogue talk_;
  Random random_;
  PlayedGame<AnyGame> played_;
  AnyPosition position_;
  EarlierPositions earlier_;
  Phase phase_ = Phase::players;
  bool asking_ = false;
  std::string players_;
  std::string keys_;  // The rest of a line of keys.
  int game_number_ = 1;
  DiceCup dice_;
  std::optional<AnyComputer> computer_;
  Assistant assistant_;
};

}  // namespace damier::detail
