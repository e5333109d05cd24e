// The console game, with its record.
#pragma once

#include <damier/console/console.hpp>
#include <damier/console/terminal.hpp>
#include <random>

#include "commands/setup.hpp"
#include "common/files.hpp"
#include "common/record_file.hpp"
#include "common/settings.hpp"
#include "common/system.hpp"

namespace app {

// The setup under a record's rules.
template <class G>
Setup<G> setup_for(const damier::Record& record, SetupMaker<G> make, Arguments arguments) {
  if (!record.game.empty() && record.game != arguments.game) {
    throw damier::InputError("this is a record of " + damier::detail::in_quotes(record.game) +
                             ", not of " + arguments.game);
  }
  arguments.rules.recorded = record.rules;
  return make(arguments);
}

// Saves each game in a file of its own. A failure is reported once, and the game goes on.
class Recorder {
 public:
  Recorder(std::filesystem::path path, damier::Record head, RecordFile first)
      : path_(std::move(path)), head_(std::move(head)), file_(std::move(first)) {}

  void save(int game_number, std::size_t moves,
            const std::function<std::string(std::size_t)>& format_move) {
    if (std::exchange(game_number_, game_number) != game_number) {
      while (std::filesystem::is_regular_file(numbered(path_, file_number_))) ++file_number_;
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
  damier::Record head_;
  RecordFile file_;
  int game_number_ = 1;
  int file_number_ = 1;
  bool failed_ = false;
};

template <class G>
int run_console(SetupMaker<G> make, Arguments arguments) {
  if (!arguments.engine.seed) arguments.engine.seed = std::random_device()();
  if (!arguments.resume.empty() && arguments.position)
    throw damier::InputError("--resume and --position both say where to start");
  std::optional<RecordFile> resumed;
  if (!arguments.resume.empty())
    resumed = read_with(arguments.resume, [](std::istream& file) { return RecordFile(file); });
  damier::Record record = resumed ? resumed->record() : damier::Record{};
  const Setup<G> setup = setup_for(record, make, arguments);
  if (arguments.position) {
    setup.position(arguments);
    record.start = setup.position_text(arguments);
  }

  Progress progress;
  const damier::ConsoleOptions options =
      damier::for_this_terminal({.players = arguments.players,
                                 .draw_sides = arguments.draw_sides,
                                 .assist = arguments.assist,
                                 .language = arguments.language,
                                 .computer = settings_for(Job::play, arguments.engine),
                                 .progress = [&](double done) { progress.show(done); }});
  damier::ConsoleView<G> view = setup.view(options);
  view.resume = damier::replay(setup.game, record);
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
  const damier::Record head{.game = arguments.game, .rules = setup.rules, .start = record.start};
  Recorder recorder(path, head, resumed && !damaged ? std::move(*resumed) : RecordFile::of(head));
  if (!path.empty()) {
    view.save = [&](const damier::PlayedGame<G>& played, int number) {
      recorder.save(number, played.moves.size(),
                    [&](std::size_t index) { return setup.game.format_move(played.moves[index]); });
    };
  }
  damier::play_console(setup.game, options, view);
  return damaged || locked || recorder.failed() ? bad_line_status : 0;
}

}  // namespace app
