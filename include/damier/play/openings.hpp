// Openings for a match: read from a file, or made up.
#pragma once

#include <algorithm>
#include <damier/core/lines.hpp>
#include <damier/core/notation.hpp>
#include <damier/play/played_game.hpp>
#include <damier/search/with_searches.hpp>
#include <istream>
#include <vector>

namespace damier {

/// The most lines in a file of openings.
inline constexpr std::size_t max_opening_lines = 1'000'000;

namespace detail {

template <class G>
std::vector<MoveOf<G>> parse_opening(const G& game, std::string_view text) {
  if constexpr (HasParseOpening<G>) {
    if (hooks_of(game).parse_opening) return game.parse_opening(text);
  }
  return damier::parse_moves(game, game.start(), text);
}

inline std::vector<std::vector<AnyMove>> draw_balanced_openings(const AnyGame& game,
                                                                std::size_t count, int plies,
                                                                std::uint64_t seed) {
  struct Candidate {
    std::vector<AnyMove> moves;
    Score lead = 0;
  };
  const auto engine = make_engine(game, {.table_megabytes = 1, .pruning = Pruning::selective});
  Random random(seed);
  std::vector<Candidate> candidates;
  for (std::size_t tries = 0; tries < 10 * count && candidates.size() < 3 * count; ++tries) {
    Candidate candidate;
    AnyPosition position = game.start();
    while (std::ssize(candidate.moves) < plies && !game.outcome(position)) {
      candidate.moves.push_back(plausible_move(game, position, random));
      position = game.apply(position, candidate.moves.back());
    }
    if (ends_the_game(game, candidate.moves) ||
        std::ranges::count(candidates, candidate.moves, &Candidate::moves) > 0)
      continue;
    if (is_zero_sum(game))  // Seats take turns at every side of an opening.
      candidate.lead = std::abs(engine->search(position, {.depth = 6, .nodes = 3000}).score);
    candidates.push_back(std::move(candidate));
  }
  sort_best_first(candidates, [](const Candidate& candidate) { return -candidate.lead; });
  std::vector<std::vector<AnyMove>> openings;
  for (Candidate& candidate : candidates) {
    if (openings.size() < count) openings.push_back(std::move(candidate.moves));
  }
  return openings;
}

inline std::vector<AnyMove> draw_even_opening(const AnyGame& game, int plies, std::uint64_t seed,
                                              const Limits& limits) {
  const auto engine = make_engine(game, {.table_megabytes = 2, .pruning = Pruning::selective});
  std::vector<std::vector<AnyMove>> openings = draw_balanced_openings(game, 8, plies, seed);
  sort_best_first(openings, [&](const std::vector<AnyMove>& moves) {
    return -std::abs(engine->search(apply_all(game, game.start(), moves), limits).score);
  });
  return openings.empty() ? std::vector<AnyMove>{} : openings.front();
}

}  // namespace detail

/// Reads one opening a line, with the game's `parse_opening` or else `parse_moves`. Blank lines
/// and those that start with `#` or `%` are skipped. Throws `InputError`, which names the line.
template <NotatedGame G>
std::vector<std::vector<MoveOf<G>>> read_openings(const G& game, std::istream& input) {
  std::vector<std::vector<MoveOf<G>>> openings;
  detail::LineReader reader(input);
  while (const auto line = reader.next()) {
    if (reader.number() > max_opening_lines)
      detail::fail_at_line(reader.number(), "past the limit of a million lines");
    if (detail::is_comment(*line)) continue;
    try {
      openings.push_back(detail::parse_opening(game, *line));
      if (detail::ends_the_game(game, openings.back()))
        throw InputError("this opening ends the game");
    } catch (const InputError& error) {
      detail::fail_at_line(
          reader.number(),
          std::string(error.what()).append(openings.empty() ? detail::title_advice(*line) : ""));
    }
  }
  if (openings.empty()) throw InputError("there is no opening in it");
  return openings;
}

/// Up to `count` different openings of `plies` random moves: the third of those drawn that a short
/// search finds most even.
template <CheckedGame G>
std::vector<std::vector<MoveOf<G>>> balanced_openings(const G& game, std::size_t count, int plies,
                                                      std::uint64_t seed) {
  return detail::convert<std::vector<std::vector<MoveOf<G>>>>(
      detail::draw_balanced_openings(with_searches(game), count, plies, seed));
}

/// One random opening of `plies` moves that a longer search finds even, as XOT's are for Reversi.
/// It is empty if random play never lasts so long.
template <CheckedGame G>
std::vector<MoveOf<G>> even_opening(const G& game, int plies, std::uint64_t seed,
                                    const Limits& limits = {.nodes = 100'000}) {
  return detail::convert<std::vector<MoveOf<G>>>(
      detail::draw_even_opening(with_searches(game), plies, seed, limits));
}

}  // namespace damier
