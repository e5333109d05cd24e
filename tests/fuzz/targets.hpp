// Every parser and protocol loop, as a function of any bytes. Only `InputError` may come out of
// them, and a result must be usable.
#pragma once

#include <damier/app/record_file.hpp>
#include <damier/app/setup.hpp>
#include <damier/cli/detail/entry.hpp>
#include <damier/console/console.hpp>
#include <damier/console/in_a_row.hpp>
#include <damier/console/pursuit.hpp>
#include <damier/console/reversi.hpp>
#include <damier/games/reversi/pattern_reversi.hpp>
#include <damier/learn/detail/games.hpp>
#include <damier/play/book.hpp>
#include <damier/play/openings.hpp>
#include <damier/protocols/gomocup.hpp>
#include <damier/protocols/gomocup_client.hpp>
#include <damier/protocols/gtp.hpp>
#include <damier/protocols/line_client.hpp>
#include <damier/protocols/nboard.hpp>
#include <damier/protocols/reversi_clients.hpp>
#include <damier/protocols/reversi_files.hpp>
#include <damier/protocols/ugi.hpp>
#include <damier/referee/outside.hpp>
#include <damier/report/standings.hpp>
#include <damier/search/perft.hpp>
#include <damier/tables/detail/opened_table.hpp>
#include <sstream>

#include "in_a_row.hpp"
#include "pursuit.hpp"

namespace fuzz {

using namespace damier;
namespace app = damier::detail::app;

template <class Task>
void attempt(const std::string& bytes, Task task) {
  std::istringstream input(bytes);
  try {
    task(input);
  } catch (const InputError& error) {
    if (*error.what() == '\0') throw;
  }
}

template <class Task>
void for_each_game(const std::string& bytes, Task task) {
  static const std::tuple games{Reversi(), InARow({9, 9, 4}), InARow({4, 12, 4, true}),
                                Pursuit(Maze::random(4, 4, 1), 20)};
  std::apply(
      [&](const auto&... game) {
        (attempt(bytes, [&](std::istream& input) { task(game, input); }), ...);
      },
      games);
}

inline Settings quick() {
  return {.limits = {.nodes = 30},
          .options = {.table_megabytes = 0, .pruning = Pruning::selective}};
}

// Positions, files of them, openings and mazes.
inline void positions(const std::string& bytes) {
  for_each_game(
      bytes, [&](const auto& game, std::istream&) { perft(game, parse_position(game, bytes), 1); });
  for_each_game(bytes, [](const auto& game, std::istream& input) { read_openings(game, input); });
  attempt(bytes, [](std::istream& input) {
    app::PositionLines lines(input, 7);
    while (const auto line = lines.next()) lines.position_in(line->text);
  });
  attempt(bytes, [](std::istream& input) {
    const Pursuit game(Maze::read(input));
    perft(game, game.start(), 2);
  });
}

// Records with their rules, GGF and match results.
inline void files(const std::string& bytes) {
  for_each_game(bytes,
                [](const auto& game, std::istream& input) { replay(game, read_record(input)); });
  attempt(bytes, [](std::istream& input) {
    app::set_up(app::erase_program(in_a_row_program(), {}), {}, read_record(input));
  });
  attempt(bytes, [](std::istream& input) {
    app::set_up(app::erase_program(pursuit_program(), {}), {}, read_record(input));
  });
  attempt(bytes, [](std::istream& input) { const app::RecordFile file(input); });
  attempt(bytes, [](std::istream& input) {
    split_ggf(input,
              [](std::string_view game, std::size_t) { format_ggf(parse_ggf(game).played); });
  });
  attempt(bytes, [](std::istream& input) {
    app::Standings standings;
    app::read_game_rows(input, [&](const app::GameRow& row) { standings.add(row); });
    standings.ranked();
  });
}

// Whatever is read must be legal, and must be read again from each format that can write it.
template <class G>
void read_and_rewrite(const G& model, const std::vector<GameFormat<G>>& formats,
                      const std::string& bytes) {
  const auto check = [&](const StoredGame<G>& stored) {
    if (!stored.refusal.empty()) return;
    const G& game = stored.game ? *stored.game : model;
    PositionOf<G> position = stored.played.start;
    for (const MoveOf<G> move : stored.played.moves) {
      if (!detail::contains(game.legal_moves(position), move))
        throw std::runtime_error("an illegal move");
      position = game.apply(position, move);
    }
    for (const GameFormat<G>& format : formats) {
      if (!format.write) continue;
      read_games(game, formats, {format.write(game, stored)}, [](const StoredGame<G>& again) {
        if (!again.refusal.empty()) throw std::runtime_error(again.refusal);
      });
    }
  };
  attempt(bytes, [&](std::istream&) { read_games(model, formats, {bytes}, check); });
}

// The files that players have.
inline void games(const std::string& bytes) {
  static const InARow gomoku;
  read_and_rewrite(Reversi(), reversi_formats<Reversi>(), bytes);
  read_and_rewrite(gomoku, in_a_row_formats(), bytes);
}

// As it is, and as the lines of a book with the right checksum.
inline void book(const std::string& bytes) {
  static const InARow game({3, 3, 3});
  static const std::string first_head = "rules " + detail::first_book_rules(game) + '\n';
  static const std::string head =
      "rules " + detail::book_rules(game) + "\nany options\ntolerance 9\n";
  for (const std::string& file : {bytes, detail::seal(detail::book_kind, 1, first_head + bytes),
                                  detail::seal(detail::book_kind, 2, head + bytes)}) {
    attempt(file, [&](std::istream& input) {
      Book read(game, input);
      read.moves(game, game.start());
      read.merge(game, Book(game, read.file()));
    });
  }
}

// As they are; and as the parts of a header, and then as their records, with the right checksums.
inline void tables(const std::string& bytes) {
  static const AnyGame game(InARow({3, 3, 3}));
  static const std::string head =
      "rules " + detail::table_fingerprint(game, {0}) + "\nany options\njob 1\ntiers 0\nfolds 0\n";
  const auto file = std::filesystem::temp_directory_path() /
                    ("damier-fuzz-" + std::to_string(std::random_device()()));
  const auto use = [&](std::istream&) {
    try {
      detail::OpenedTable(game, file, bytes.size() % 2)
          .best_lines(game, game.start(), 3, {}, Proof::line);
    } catch (const BadTablebase& error) {
      throw InputError(error.what());
    }
  };
  detail::write_file(file, bytes);
  attempt(bytes, use);
  attempt(bytes, [&](std::istream& input) {
    using detail::TableHeader;
    const auto header = TableHeader::read(detail::seal(TableHeader::kind, 1, head + bytes));
    std::size_t next = 0;
    detail::write_table(file, file, header,
                        [&](std::size_t which, std::uint64_t, std::size_t count, char* out) {
                          if (next > 100'000) throw InputError("too long to be worth writing");
                          std::generate_n(out, count * header.sections[which].record_bytes,
                                          [&] { return bytes[next++ % bytes.size()]; });
                        });
    use(input);
  });
  std::filesystem::remove(file);
}

// As they are, and as the start of a whole file with the right checksum. A bit of 1 is a weight of
// 0.
inline void weights(const std::string& bytes) {
  const auto play = [](const auto& game) {
    search(game, game.start(), {.nodes = 200}, quick().options);
  };
  attempt(bytes, [&](std::istream&) { InARow({}, bytes); });
  const std::string padded = bytes + std::string(20'000, '\xff');
  attempt(bytes, [&](std::istream&) {
    play(InARow({9, 9, 5}, detail::seal(detail::in_a_row::version_1::kind, 1, padded)));
  });
  // The current version: in place of its lines, and after the lines of a grid's file.
  namespace learn = detail::learn;
  static const InARow small({3, 3, 3});
  static const learn::Shape shape = learn::Features(small, {3, 3, ".Xo"}).shape();
  static const std::string lines = shape.game + '\n' + shape.features + '\n' +
                                   learn::describe_layers<detail::in_a_row::Network>(shape) + '\n' +
                                   detail::format_options({}) + '\n';
  for (const std::string& payload : {padded, lines + padded}) {
    attempt(bytes, [&](std::istream&) {
      play(small.with_weights(detail::seal(learn::weights_kind, learn::weights_version, payload)));
    });
  }
  attempt(bytes, [&](std::istream&) {
    learn::read_batch(detail::seal(learn::batch_kind, learn::batch_version, bytes));
  });
  // Reversi's of version 1 are slow to read, so only marked inputs get that far.
  if (!bytes.starts_with("reversi")) return;
  attempt(bytes, [&](std::istream&) {
    const std::string ones(2 * detail::reversi::row_count, '\xff');
    play(PatternReversi(detail::seal(detail::reversi::version_1_kind, 1, padded.substr(7) + ones)));
  });
}

// The command line, with a word on each line.
inline void arguments(const std::string& bytes) {
  attempt(bytes, [&](std::istream&) { const app::Outside engine(bytes, {"line", "ugi"}, {}); });
  attempt(bytes, [](std::istream& input) {
    const Program<InARow> program = in_a_row_program();
    const app::Usage usage{.kind = static_cast<app::Usage::Kind>(std::max(input.get(), 0) % 3),
                           .options = program.options};
    std::vector<std::string> words;
    for (std::string word; std::getline(input, word);) words.push_back(word);
    program.make(app::parse_arguments(usage, words).own);
  });
}

// A program that says these lines, whatever it is told.
class Script : public ClientLink {
 public:
  explicit Script(const std::string& lines) : lines_(lines) {}

  void send(const std::string& /*line*/, Clock::time_point /*deadline*/) override {}
  std::optional<std::string> receive(Clock::time_point /*deadline*/) override {
    std::string line;
    return std::getline(lines_, line) ? std::optional(line) : std::nullopt;
  }
  bool has_ended() const override { return lines_.fail(); }
  std::string unfinished_line() const override { return ""; }

 private:
  std::istringstream lines_;
};

template <class G>
void referee_game(const G& game, const ClientProtocol<G>& protocol, const std::string& bytes) {
  const ClientTerms terms;
  const Entrant<G> outsider = [&](Player side, std::uint64_t) {
    return protocol.connect(game, std::make_unique<Script>(bytes), terms, side);
  };
  const Entrant<G> first_move = [&](Player, std::uint64_t) -> Mover<G> {
    return [&](const auto& position, const auto&) { return *game.legal_moves(position).begin(); };
  };
  attempt(bytes, [&](std::istream&) { play_match(game, outsider, first_move, {}, {.games = 2}); });
}

// What outside programs tell the referee.
inline void replies(const std::string& bytes) {
  static const InARow gomoku({5, 5, 5});
  referee_game(Reversi(), gtp_client<Reversi>(), bytes);
  referee_game(Reversi(), nboard_client<Reversi>(), bytes);
  referee_game(Reversi(), ugi_client<Reversi>(), bytes);
  referee_game(Reversi(), line_client<Reversi>(Reversi::pass, console_view(Reversi(), {}).write),
               bytes);
  referee_game(gomoku, gomocup_client(), bytes);
}

inline void console(const std::string& bytes) {
  for_each_game(bytes, [](const auto& game, std::istream& input) {
    std::ostringstream output;
    ConsoleOptions options{
        .assist = true, .echo = true, .language = Language::french, .computer = quick()};
    play_console(game, options, console_view(game, options), input, output);
  });
}

// A controller may lift the limits, so its searches are stopped from the start.
template <class G, class Speaker>
void converse(const G& game, Speaker speak, const std::string& bytes) {
  StopSource source = detail::new_stop_source();
  source.request_stop();
  Settings settings = quick();
  settings.limits.stop = source.get_token();
  std::ostringstream output;
  attempt(bytes, [&](std::istream& input) { speak(game, settings, input, output); });
}

struct Target {
  std::string_view name;
  void (*run)(const std::string&);
};

inline constexpr std::array<Target, 13> targets{{
    {"positions", positions},
    {"files", files},
    {"games", games},
    {"book", book},
    {"tables", tables},
    {"weights", weights},
    {"arguments", arguments},
    {"replies", replies},
    {"console", console},
    {"gtp", [](const std::string& bytes) { converse(Reversi(), speak_gtp<Reversi>, bytes); }},
    {"nboard", [](const std::string& bytes) { converse(Reversi(), speak_nboard<Reversi>, bytes); }},
    {"ugi", [](const std::string& bytes) { converse(Reversi(), speak_ugi<Reversi>, bytes); }},
    {"gomocup", [](const std::string& bytes) { converse(InARow(), speak_gomocup, bytes); }},
}};

}  // namespace fuzz
