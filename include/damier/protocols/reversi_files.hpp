// The files in which Reversi players keep their games.
#pragma once

#include <damier/formats/reversi/pasted_board.hpp>
#include <damier/formats/reversi/pgn.hpp>
#include <damier/formats/reversi/wthor.hpp>
#include <damier/formats/sgf.hpp>
#include <damier/protocols/ggf.hpp>
#include <string>
#include <vector>

namespace damier {
namespace detail::reversi {

// Some writers list the first four discs, and others only what differs from them.
inline Reversi::Position start_of(const SgfGame& sgf) {
  if (const std::string game = sgf.raw("GM"); !game.empty() && game != "2")
    throw InputError("its game is GM[" + printable(game.substr(0, 20)) + "], and Reversi is GM[2]");
  if (const std::string size = sgf.raw("SZ"); !size.empty() && size != "8" && size != "8:8")
    throw InputError("a board of " + in_quotes(size) + " a side is not supported");
  if (lower_case(sgf.raw("RU")).find("anti") != std::string::npos)
    throw InputError("anti-Othello is not supported");
  if (!sgf.whole) throw InputError("it is cut short");
  std::vector<std::string> pieces = pieces_of(Reversi(), Reversi::start());
  set_up_from_sgf(sgf, pieces);
  std::string board;
  for (const std::string& row : pieces) board += row;
  return Reversi::parse_position(board + (sgf.first_mover() == Player::first ? " X" : " O"));
}

template <class G>
StoredGame<G> read_sgf_game(const SgfGame& sgf) {
  Draft<G> draft(sgf.line);
  try {
    draft.set_start(start_of(sgf));
    draft.state_result(sgf.result());
    for (const SgfGame::Property& property : sgf.properties) {
      const std::string value = lower_case(trim(property.value));
      if (!property.mover() || value == "resign") continue;
      const bool passes = value.empty() || value == "tt" || is_pass(value);
      draft.play(passes ? "pass" : format_cell(read_sgf_point(value, 8, 8)), property.mover());
    }
  } catch (const InputError& error) {
    draft.refuse(error.what());
  }
  return draft.finish(sgf.players(), sgf.text("EV"), sgf.text("DT"));
}

template <class G>
std::string format_sgf_game(const G& game, const StoredGame<G>& stored) {
  return format_sgf(game, stored, "GM[2]SZ[8]", [](Reversi::Move move) {
    return move == Reversi::pass ? std::nullopt : std::optional(Cell{move / 8, move % 8});
  });
}

// As other programs take it: without blanks or passes.
template <class G>
std::string format_transcript(const G& /*game*/, const StoredGame<G>& stored) {
  std::string text = start_text_of(stored.played.start);
  if (!text.empty()) text += ' ';
  for (const Reversi::Move move : stored.played.moves)
    text += move == Reversi::pass ? "" : Reversi::format_move(move);
  return text;
}

}  // namespace detail::reversi

/// WTHOR, SGF, GGF, PGN and pasted boards, for `read_games` and `Program::formats`.
template <std::derived_from<Reversi> G>
std::vector<GameFormat<G>> reversi_formats() {
  using namespace detail::reversi;
  using Visit = std::function<void(const StoredGame<G>&)>;
  const auto read_sgf = [](const G&, std::istream& input, const Visit& visit) {
    detail::SgfReader(detail::rest_of(input), [&](const auto& sgf) {
      visit(read_sgf_game<G>(sgf));
    }).run();
  };
  const auto read_pgn = [](const G&, std::istream& input, const Visit& visit) {
    PgnReader<G>(visit).read(detail::rest_of(input));
  };
  const auto read_text = [](const G&, std::istream& input, const Visit& visit) {
    read_boards<G>(detail::rest_of(input), visit);
  };
  const auto read_year = [](const G&, std::string_view bytes, const std::filesystem::path& path,
                            const Visit& visit) { read_wthor<G>(bytes, path, visit); };
  return {{.name = "WTHOR", .recognises = is_wthor, .read = {}, .read_bytes = read_year},
          {"SGF", detail::is_sgf, read_sgf, format_sgf_game<G>, true},
          ggf_format<G>(),
          {"PGN", is_pgn, read_pgn},
          {"transcripts with boards", has_board, read_text, format_transcript<G>}};
}

}  // namespace damier
