// A position as the page needs it, so that the page knows no rule.
#pragma once

#include <damier/console/detail/dice_cup.hpp>
#include <damier/web/detail/gestures.hpp>

namespace damier::detail::web {

class Scenes {
 public:
  Scenes(const AnyGame& game, const PageHooks& hooks)
      : game_(game), board_(game, hooks), layout_(make_layout()) {}

  const Board& board() const { return board_; }

  // What stays the same throughout a game.
  const Json& layout() const { return layout_; }

  std::vector<Json> line(const PlayedGame<AnyGame>& played) const {
    std::vector<Json> plies;
    AnyPosition position = played.start;
    for (const AnyMove& move : played.moves) {
      const char* kind = "roll";
      if (!game_.is_chance(position)) kind = is_pass(board_, position, move) ? "pass" : "move";
      plies.push_back(Json::object({{"name", game_.format_move(move)},
                                    {"seat", game_.seat_to_move(position)},
                                    {"kind", kind}}));
      position = game_.apply(position, move);
    }
    return plies;
  }

  // After all of the game's moves. Any roll that is due is the next of `rolls`, if the dice can
  // show that, and else the seed's.
  Json scene(const PlayedGame<AnyGame>& played, std::uint64_t seed,
             const std::string& rolls) const {
    const AnyPosition position = apply_all(game_, played.start, played.moves);
    const bool over = earlier_in(game_, played).outcome(game_, position).has_value();
    const Tiles tiles = board_.tiles(position);
    return Json::object({{"cells", cells(tiles)},
                         {"drawing", tiles.empty() ? game_.format_position(position) : ""},
                         {"counters", counters(position, tiles)},
                         {"mover", game_.seat_to_move(position)},
                         {"moves", over ? std::vector<Json>{} : gestures(board_, position)},
                         {"roll", !over && game_.is_chance(position)
                                      ? Json(next_roll(played, position, seed, rolls))
                                      : Json()},
                         {"last", last_change(played)},
                         {"forbidden", over ? std::vector<int>{} : forbidden(position, tiles)},
                         {"result", over ? result(position) : Json()}});
  }

 private:
  Json make_layout() const {
    constexpr std::array styles{"squares", "discs", "stones", "drop", "hexagons", "points"};
    const Labels labels = board_.labels();
    const bool lettered = labels == Labels::from_top || labels == Labels::from_bottom;
    std::vector<std::string> rows(static_cast<std::size_t>(board_.rows()));
    std::vector<std::string> columns(static_cast<std::size_t>(board_.columns()));
    for (int row = 0; std::string & label : rows)
      label = lettered ? std::to_string(board_.as_named({row++, 0}).row + 1) : "";
    for (int column = 0; std::string & label : columns) {
      if (labels == Labels::columns) label = std::to_string(column + 1);
      if (lettered) label = column_name(column);
      ++column;
    }
    const std::optional<BoardStyle> style = board_.style();
    return Json::object({{"style", style ? styles[static_cast<std::size_t>(*style)] : "tiles"},
                         {"rows", rows},
                         {"columns", columns},
                         {"seats", game_.seats()},
                         {"zeroSum", !game_.hooks().seats},
                         {"rolls", kind_of_rolls()},
                         {"nearest", nearest_seat()}});
  }

  // `dice` if each roll is as many digits, which a die can show; `drops` if each changes the board,
  // and so needs no showing; else `named`. Random play tells.
  Json kind_of_rolls() const {
    if (!game_.hooks().chance) return {};
    const auto faces = [&](const AnyMove& roll) {
      const std::string name = game_.format_move(roll);
      return name.find_first_not_of("0123456-,+") == std::string::npos ? name.size() : 0;
    };
    bool dice = true;
    bool drops = true;
    Random random;
    AnyPosition position = game_.start();
    for (int ply = 0; ply < 100 && !game_.outcome(position); ++ply) {
      const AnyMove move = game_.random_move(position, random);
      if (game_.is_chance(position)) {
        drops = drops && !board_.change(position, move).reached.empty();
        for (const AnyMove& roll : game_.legal_moves(position))
          dice = dice && faces(roll) > 0 && faces(roll) == faces(move);
      }
      position = game_.apply(position, move);
    }
    if (dice) return "dice";
    return drops ? "drops" : "named";
  }

  // Of two seats with moving pieces, the one that starts lower on the board, if either does.
  Json nearest_seat() const {
    if (game_.seats() != 2 || board_.style().value_or(BoardStyle::squares) == BoardStyle::discs)
      return {};
    int depth = 0;  // Of the first's pieces below the middle, less that of the second's.
    for (int number = 0; const PageTile& tile : board_.tiles(game_.start())) {
      depth += (2 * board_.cell_at(number++).row + 1 - board_.rows()) *
               (pieces_of_seat(tile, 0) - pieces_of_seat(tile, 1));
    }
    return depth == 0 ? Json() : Json(depth > 0 ? 0 : 1);
  }

  std::vector<Json> cells(const Tiles& tiles) const {
    std::vector<Json> all;
    all.reserve(tiles.size());
    for (int number = 0; const PageTile& tile : tiles) {
      all.push_back(Json::object({{"name", tile.name.empty() ? board_.name_of(number) : tile.name},
                                  {"seat", tile.seat},
                                  {"pieces", tile.pieces},
                                  {"label", tile.label},
                                  {"shade", std::clamp(tile.shade, 0, 12)},
                                  {"exists", tile.exists}}));
      ++number;
    }
    return all;
  }

  // Discs that turn over are counted unasked.
  std::vector<Json> counters(const AnyPosition& position, const Tiles& tiles) const {
    std::vector<PageCounter> counters;
    if (board_.hooks().counters != nullptr) {
      counters = board_.hooks().counters(game_, position);
    } else if (board_.style() == BoardStyle::discs) {
      for (int seat = 0; seat < game_.seats(); ++seat) {
        counters.push_back({"", 0, seat});
        for (const PageTile& tile : tiles) counters.back().value += pieces_of_seat(tile, seat);
      }
    }
    std::vector<Json> all;
    all.reserve(counters.size());
    for (const auto& [name, value, seat] : counters)
      all.push_back(Json::object({{"name", name}, {"value", value}, {"seat", seat}}));
    return all;
  }

  std::string next_roll(const PlayedGame<AnyGame>& played, const AnyPosition& position,
                        std::uint64_t seed, const std::string& rolls) const {
    const DiceCup cup(game_, played, seed);
    const std::vector<std::string_view> known = split_words(rolls);
    for (const AnyMove& roll : game_.legal_moves(position)) {
      if (cup.used() < known.size() && game_.format_move(roll) == known[cup.used()] &&
          is_possible(game_, position, roll))
        return game_.format_move(roll);
    }
    return game_.format_move(cup.roll(game_, position));
  }

  // It outlasts the few rolls and passes that may follow it.
  Json last_change(const PlayedGame<AnyGame>& played) const {
    std::vector<int> left;
    std::vector<int> reached;
    AnyPosition position = played.start;
    for (std::size_t to_come = played.moves.size(); const AnyMove& move : played.moves) {
      if (--to_come < 4) {
        if (const Change change = board_.change(position, move); !change.reached.empty()) {
          left = way_in_name(board_, board_.tiles(position), game_.seat_to_move(position),
                             game_.format_move(move));
          left.insert(left.end(), change.left.begin(), change.left.end());
          reached = change.reached;
        }
      }
      position = game_.apply(position, move);
    }
    return Json::object({{"left", left}, {"reached", reached}});
  }

  // Where stones go on empty cells: those that the game refuses.
  std::vector<int> forbidden(const AnyPosition& position, const Tiles& tiles) const {
    std::vector<int> cells;
    if (board_.style() != BoardStyle::stones || game_.is_chance(position)) return cells;
    for (int number = 0; const PageTile& tile : tiles) {
      if (tile.exists && tile.pieces == 0 &&
          !refusal_at(board_, position, number, Language::english).empty())
        cells.push_back(number);
      ++number;
    }
    return cells;
  }

  // A game that is over, and has no payoffs, is drawn by repetition.
  Json result(const AnyPosition& position) const {
    const std::optional<Payoffs> payoffs = game_.payoffs(position);
    std::vector<int> line;
    if (payoffs) {
      for (const Cell cell : game_.winning_line(position)) line.push_back(board_.number_of(cell));
    }
    return Json::object({{"payoffs", payoffs.value_or(Payoffs(2))},
                         {"margin", has_margin(game_)},
                         {"repeated", !payoffs},
                         {"line", line}});
  }

  const AnyGame& game_;
  Board board_;
  Json layout_;
};

}  // namespace damier::detail::web
