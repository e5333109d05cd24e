// The console game, with its record.
#pragma once

#include <damier/app/game_files.hpp>
#include <damier/app/record_file.hpp>
#include <damier/cli/commands/book.hpp>
#include <damier/cli/detail/settings.hpp>
#include <damier/console/console.hpp>
#include <damier/console/terminal.hpp>
#include <damier/core/detail/files.hpp>
#include <damier/system/environment.hpp>
#include <random>

namespace damier::detail::app {

// Saves each game in a file of its own. A failure is reported once, and the game goes on.
class Recorder {
 public:
  Recorder(std::filesystem::path path, Record head, RecordFile first)
      : path_(std::move(path)), head_(std::move(head)), file_(std::move(first)) {}

  void save(int game_number, const std::string& start, std::size_t moves,
            const std::function<std::string(std::size_t)>& format_move) {
    if (std::exchange(game_number_, game_number) != game_number) {
      while (std::filesystem::is_regular_file(numbered(path_, file_number_))) ++file_number_;
      head_.start = start;
      file_ = RecordFile::of(head_);
    }
    try {
      file_.save(numbered(path_, file_number_), moves, format_move);
    } catch (const std::runtime_error& error) {
      if (!std::exchange(failed_, true)) warn(std::string("error: ") + error.what());
    }
  }

  bool failed() const { return failed_; }

 private:
  std::filesystem::path path_;
  Record head_;
  RecordFile file_;
  int game_number_ = 1;
  int file_number_ = 1;
  bool failed_ = false;
};

// What the console's `load` and `paste` take: whatever `--position` does, and `FILE N` for one game
// of several.
inline std::function<PlayedGame<AnyGame>(std::string_view)> loader_for(const Setup& setup,
                                                                       const Arguments& arguments) {
  return [&setup, &arguments](std::string_view typed) {
    std::string text(typed);
    GameChoice choice;
    const std::size_t blank = text.find_last_of(' ');
    std::error_code ignored;
    if (const auto number = parse_integer<std::size_t>(text.substr(blank + 1));
        number && blank != std::string::npos && fs::exists(text.substr(0, blank), ignored)) {
      choice.first = choice.last = *number;
      text.resize(blank);
    }
    if (!fs::exists(text, ignored) && format_of(setup.program.formats, text) == nullptr &&
        record_heads(text).empty())
      return read_pasted(setup.game, text);
    const Setup found = load_game(setup.program, arguments, choice, text);
    if (found.rules != setup.rules) throw InputError("that game's rules are " + found.rules);
    // Its record could not be read again.
    if (!arguments.record.empty() || !arguments.resume.empty())
      start_text_of(setup.game, *found.given);
    return *found.given;
  };
}

// Where positions can repeat, the moves that lead to `--position` are part of the game.
inline Record record_at_position(const Setup& setup, const Arguments& arguments) {
  Record record{.start = setup.position_text(arguments),
                .repetitions = recorded_repetitions(setup.game)};
  if (setup.game.hooks().repetitions > 0 && !setup.game.hooks().parse_position) {
    for (const AnyMove& move :
         damier::parse_moves(setup.game, setup.game.start(), std::exchange(record.start, "")))
      record.moves.emplace_back(setup.game.format_move(move));
  }
  return record;
}

// Of the options that the parser cannot judge without the game.
inline void require_suitable(const AnyGame& game, const Arguments& arguments) {
  if (!arguments.players.empty() && !is_seating(arguments.players, game.seats()))
    throw InputError("--players: " + in_quotes(arguments.players) + " is not " +
                     seatings(game.seats()));
  if (arguments.real_dice && !game.hooks().chance)
    throw InputError("--real-dice: this game has no dice");
}

inline int run_console(const AnyProgram& program, Arguments arguments) {
  if (!arguments.engine.seed)
    arguments.own.seed = *(arguments.engine.seed = std::random_device()());
  if (!arguments.resume.empty() && arguments.position)
    throw InputError("--resume and --position both say where to start");
  std::optional<RecordFile> resumed;
  if (!arguments.resume.empty())
    resumed = read_with(arguments.resume, [](std::istream& file) { return RecordFile(file); });
  Record record = resumed ? resumed->record() : Record{};
  const Setup setup =
      resumed ? set_up(program, arguments, record) : set_up_at_position(program, arguments);
  require_suitable(setup.game, arguments);
  if (arguments.random_opening > 0 && (resumed || arguments.position))
    throw InputError("--random-opening cannot go with --position or --resume");
  if (arguments.position && !setup.given) record = record_at_position(setup, arguments);

  Progress progress;
  const ConsoleOptions options =
      for_this_terminal({.players = arguments.players,
                         .draw_sides = arguments.draw_sides,
                         .assist = arguments.assist,
                         .language = arguments.language,
                         .computer = settings_for(Job::play, setup, arguments.engine),
                         .progress = [&](double done) { progress.show(done); },
                         .ponder = arguments.ponder,
                         .random_opening = arguments.random_opening,
                         .real_dice = arguments.real_dice});
  ConsoleView<AnyGame> view = setup.view(options, arguments);
  view.resume = setup.given ? *setup.given : replay(setup.game, record);
  if (!view.load) view.load = loader_for(setup, arguments);
  const bool damaged = !view.resume->damage.empty();
  if (damaged)
    warn(arguments.resume + ": " + view.resume->damage +
         "; the moves before it are kept, and the file is left as it is");

  const bool locked = resumed && arguments.record.empty() && is_read_only(arguments.resume);
  if (locked)
    warn(arguments.resume +
         " is read-only, so this game is not saved: add --record FILE to keep it");

  const std::string path =
      arguments.record.empty() && !damaged && !locked ? arguments.resume : arguments.record;
  if (!path.empty())
    require_writable(path, arguments.overwrite || (path == arguments.resume && !damaged));
  const Record head{.game = program.name,
                    .rules = setup.rules,
                    .start = path.empty() ? "" : start_text_of(setup.game, *view.resume),
                    .repetitions = recorded_repetitions(setup.game)};
  if (resumed && !damaged && !view.resume->result) resumed->set_repetitions(head.repetitions);
  Recorder recorder(path, head, resumed && !damaged ? std::move(*resumed) : RecordFile::of(head));
  if (!path.empty()) {
    view.save = [&](const PlayedGame<AnyGame>& played, int number) {
      recorder.save(number, played.start_text, played.moves.size(),
                    [&](std::size_t index) { return setup.game.format_move(played.moves[index]); });
    };
  }
  play_console(setup.game, options, view);
  return damaged || locked || recorder.failed() ? bad_line_status : 0;
}

}  // namespace damier::detail::app
