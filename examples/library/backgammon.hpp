// Backgammon, in games of one point: no cube, and no gammons.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <damier/core/errors.hpp>
#include <damier/core/hooks.hpp>
#include <sstream>
#include <string>
#include <vector>

struct Backgammon {
  // The checkers on each point, as their owner numbers them. They move from `bar` down to `off`.
  using Side = std::array<std::uint8_t, 26>;
  static constexpr std::size_t off = 0, bar = 25;

  struct Position {
    Side own, other;
    std::uint8_t high, low;  // The dice, or 0 before the roll.
    bool opening;            // The first roll is never a double.
    damier::Player mover;
  };

  // Up to four steps, and so a whole turn. A roll is one step from 0, "to" its two digits.
  struct Step {
    std::uint8_t from, to;
  };
  struct Move {
    std::array<Step, 4> steps;
    std::size_t count;
    std::uint64_t effect;  // A hash of what it changes. All the ways to one position are one move.
    friend bool operator==(const Move& one, const Move& other) {
      return one.effect == other.effect;
    }
  };

  static Position start() {
    Side side{};
    side[6] = side[13] = 5;
    side[8] = 3;
    side[24] = 2;
    return {side, side, 0, 0, true, damier::Player::first};
  }
  static damier::Player to_move(const Position& p) { return p.mover; }
  static bool is_chance(const Position& p) { return p.high == 0; }
  static double probability(const Position& p, const Move& roll) {
    if (p.opening) return 1 / 15.0;
    return roll.steps[0].to % 11 == 0 ? 1 / 36.0 : 1 / 18.0;
  }

  static std::vector<Move> legal_moves(const Position& p) {
    if (is_chance(p)) return rolls(p);
    std::vector<Move> moves;
    moves.reserve(32);
    add_turns(p, {}, p.high, p.low, bar, moves);
    if (p.high == p.low) return moves;
    // If only one die can be played, it must be the higher.
    const std::size_t by_high_alone = moves.front().count == 1 ? moves.size() : 0;
    add_turns(p, {}, p.low, p.high, bar, moves);
    if (by_high_alone > 0 && moves.front().count == 1) moves.resize(by_high_alone);
    return moves;
  }

  // For the rollouts of MCTS. Any steps that use every die are a legal turn, so it seldom needs the
  // list of them all.
  static Move random_move(const Position& p, damier::Random& random) {
    Position now = p;
    Move move{};
    const std::size_t high_turn = random.below(2);
    while (move.count < (p.high == p.low ? 4U : 2U)) {
      const std::size_t die = move.count == high_turn ? p.high : p.low;
      const std::uint32_t points = sources(now, die);
      if (points == 0) return random.pick(legal_moves(p));
      std::uint32_t rest = points;
      for (auto skips = random.below(static_cast<unsigned>(std::popcount(points))); skips > 0;
           --skips)
        rest &= rest - 1;
      extend(now, move, static_cast<std::size_t>(std::countr_zero(rest)), die);
    }
    return move;
  }

  static Position apply(Position p, const Move& move) {
    if (is_chance(p)) return with_dice(p, move.steps[0].to / 10U, move.steps[0].to % 10U);
    for (std::size_t index = 0; index < move.count; ++index) play(p, move.steps[index]);
    return {p.other, p.own, 0, 0, false, opponent(p.mover)};
  }

  static std::optional<damier::Score> outcome(const Position& p) {
    return p.other[off] == 15 ? std::optional(damier::loss) : std::nullopt;
  }

  static damier::Score evaluate(const Position& p) {
    return merit(p.own, p.other) - merit(p.other, p.own) + 4;  // The turn is worth half a roll.
  }

  // To learn from: how many checkers each side has on each point.
  static int feature_count() { return 2 * 26 * 16; }
  static damier::MoveList<int, 32> features(const Position& p) {
    damier::MoveList<int, 32> features;
    for (int place = 0; const Side& side : {p.own, p.other}) {
      for (const int count : side) {
        if (count > 0) features.push_back(16 * place + count);
        ++place;
      }
    }
    return features;
  }
  // Three checkers are also two and one more, so rare piles learn from the common ones.
  static std::vector<int> feature_parts(int feature) {
    std::vector<int> parts{feature};
    for (int count = 1; count <= feature % 16; ++count)
      parts.push_back(feature_count() + feature / 16 * 4 + std::min(count - 1, 3));
    return parts;
  }

  static damier::Key128 key(const Position& p) {
    return damier::hash_fields(packed(p.own), packed(p.other), p.high, p.low, p.opening);
  }

  // A roll is `65`, and a turn `24/18,13/8`, with `bar` and `off`; or `pass`.
  static std::string format_move(const Move& move) {
    if (move.count == 0) return "pass";
    if (move.steps[0].from == 0) return std::to_string(move.steps[0].to);
    std::string text;
    for (std::size_t index = 0; index < move.count; ++index) {
      text.append(index == 0 ? "" : ",").append(name(move.steps[index].from));
      text.append("/").append(name(move.steps[index].to));
    }
    return text;
  }

  // It takes what players write: the dice in either order, the steps in any, `24/13` for two steps
  // of one checker, `6/4(2)` for two alike, and a star for a hit.
  static Move parse_move(const Position& p, std::string_view text) {
    std::vector<Move> alike;
    std::string dice(text);
    std::erase_if(dice, [](char c) { return c == '-' || c == ' '; });
    std::ranges::sort(dice, std::greater{});
    const std::optional<Position> wanted = is_chance(p) ? std::nullopt : after_text(p, text);
    for (const Move& move : legal_moves(p)) {
      if (format_move(move) == (is_chance(p) ? dice : text)) return move;
      if (!wanted || apply(p, move).other != wanted->own) continue;
      if (apply(p, move).own == wanted->other) return move;
      alike.push_back(move);
    }
    if (alike.size() == 1) return alike.front();
    std::vector<std::string> offers(alike.size());
    std::ranges::transform(alike, offers.begin(), format_move);
    throw damier::IllegalMove(
        text, is_chance(p) ? damier::Refusal::impossible_roll : damier::Refusal::not_legal, offers);
  }

  // The points have the numbers of the side to move. The first player is X.
  static std::string format_position(const Position& p) {
    const char own = p.mover == damier::Player::first ? 'X' : 'O';
    const char other = own == 'X' ? 'O' : 'X';
    std::array<std::string, 4> lines;
    for (std::size_t column = 0; column < 12; ++column) {
      for (const std::size_t point : {13 + column, 12 - column}) {
        const int count = p.own[point] + p.other[bar - point];
        const std::string pile =
            count == 0 ? "." : std::to_string(count) + (p.own[point] > 0 ? own : other);
        const std::size_t width = column == 6 ? 7 : 4;
        lines[point > 12 ? 0 : 3].append(width - name(point).size(), ' ').append(name(point));
        lines[point > 12 ? 1 : 2].append(width - pile.size(), ' ').append(pile);
      }
    }
    const auto rest = [](char letter, const Side& side) {
      return std::string("    ") + letter + ": bar " + std::to_string(side[bar]) + ", off " +
             std::to_string(side[off]) + '\n';
    };
    return lines[0] + '\n' + lines[1] + rest(other, p.other) + lines[2] + rest(own, p.own) +
           lines[3];
  }

  static std::uint8_t byte(std::size_t number) { return static_cast<std::uint8_t>(number); }
  static std::string name(std::size_t point) {
    if (point == bar) return "bar";
    return point == off ? "off" : std::to_string(point);
  }

  static Position with_dice(const Position& p, std::size_t high, std::size_t low) {
    return {p.own, p.other, byte(high), byte(low), false, p.mover};
  }

  static std::vector<Move> rolls(const Position& p) {
    std::vector<Move> moves;
    moves.reserve(21);
    for (std::size_t high = 1; high <= 6; ++high) {
      for (std::size_t low = 1; low <= high - (p.opening ? 1 : 0); ++low)
        moves.push_back({{Step{0, byte(10 * high + low)}}, 1, 10 * high + low});
    }
    return moves;
  }

  // A run of ones for each point's checkers, with a zero between points.
  static std::uint64_t packed(const Side& side) {
    std::uint64_t bits = 0;
    for (const std::uint8_t count : side) bits = ((2 * bits + 1) << count) - 1;
    return bits;
  }

  static std::size_t rearmost(const Side& side) {
    std::size_t point = bar;
    while (point > off && side[point] == 0) --point;
    return point;
  }

  static void play(Position& p, Step step) {
    --p.own[step.from];
    ++p.own[step.to];
    if (step.to == off || p.other[bar - step.to] != 1) return;
    p.other[bar - step.to] = 0;
    ++p.other[bar];
  }

  // Plays one more step of a move.
  static void extend(Position& p, Move& move, std::size_t from, std::size_t die) {
    static constexpr auto codes = [] {
      damier::Random random;
      std::array<std::uint64_t, 2 * (bar + 1)> all{};
      for (std::uint64_t& code : all) code = random.next();
      return all;
    }();
    const std::size_t to = from > die ? from - die : off;
    const bool hits = to != off && p.other[bar - to] == 1;
    move.effect += codes[to] - codes[from] + (hits ? codes[bar + to] : 0);
    play(p, move.steps[move.count++] = {byte(from), byte(to)});
  }

  // A bit for each point that a checker can leave with this die. Checkers enter before any other
  // moves, and bear off once all are home: by the exact number, or the rearmost by a larger one.
  static std::uint32_t sources(const Position& p, std::size_t die) {
    if (p.own[bar] > 0) return p.other[die] < 2 ? 1U << bar : 0;
    std::uint32_t held = 0;
    std::uint32_t open = 0;
    for (std::size_t point = bar - 1; point > off; --point) {
      held = 2 * held + (p.own[point] > 0 ? 2 : 0);
      open = 2 * open + (p.other[bar - point] < 2 ? 2 : 0);
    }
    const std::uint32_t bearing_off = held < 1U << die ? std::bit_floor(held) : 1U << die;
    return held & (open << die | (held < 1U << 7 ? bearing_off : 0));
  }

  // Each step starts no further back than the one before, since any turn can be played in that
  // order.
  static void add_turns(const Position& p, const Move& so_far, std::size_t die,
                        std::size_t next_die, std::size_t furthest, std::vector<Move>& moves) {
    const bool has_die = so_far.count < (die == next_die ? 4U : 2U);
    std::uint32_t points = has_die ? sources(p, die) & ((2U << furthest) - 1) : 0;
    if (points == 0) add_turn(so_far, moves);
    for (; points != 0; points -= std::bit_floor(points)) {
      const auto from = static_cast<std::size_t>(std::countr_zero(std::bit_floor(points)));
      Move longer = so_far;
      Position after = p;
      extend(after, longer, from, die);
      add_turns(after, longer, next_die, die, from, moves);
    }
  }

  // As many dice as can be played must be.
  static void add_turn(const Move& move, std::vector<Move>& moves) {
    if (!moves.empty() && move.count < moves.front().count) return;
    if (!moves.empty() && move.count > moves.front().count) moves.clear();
    if (std::ranges::find(moves, move) == moves.end()) moves.push_back(move);
  }

  // In pips: the race; and while the sides can still meet, points made and blots left.
  static int merit(const Side& own, const Side& other) {
    const std::size_t last_enemy = bar - rearmost(other);
    int sum = 0;
    for (std::size_t point = 1; point <= bar; ++point) {
      const int pips = static_cast<int>(point);
      sum -= own[point] * (pips + (point > 6 ? 2 : 1));
      if (point <= last_enemy || point == bar) continue;
      if (own[point] == 1) sum -= (28 - pips) / 4;
      if (own[point] >= 2) sum += point >= 3 && point <= 8 ? 7 : 3;
    }
    return sum - 4 * own[bar];
  }

  // The checkers after the steps in the text, whatever the dice. Nothing if it has no such steps.
  static std::optional<Position> after_text(Position p, std::string_view typed) {
    std::string text(typed);
    std::ranges::replace(text, ',', ' ');
    std::erase(text, '*');
    std::istringstream words(text);
    for (std::string word; words >> word;) {
      const bool repeated = word.size() > 3 && word.ends_with(')') && word[word.size() - 3] == '(';
      const int times = repeated ? word[word.size() - 2] - '0' : 1;
      for (int time = 0; time < times; ++time) {
        if (!follow(p, word.substr(0, word.size() - (repeated ? 3 : 0)))) return std::nullopt;
      }
    }
    return p;
  }

  // One checker's way, such as `24/18/13`.
  static bool follow(Position& p, const std::string& way) {
    std::istringstream names(way);
    std::optional<std::size_t> from;
    for (std::string word; std::getline(names, word, '/');) {
      std::size_t to = off;
      while (to <= bar && word != name(to) && word != std::to_string(to)) ++to;
      if (to > bar || (from && (to >= *from || p.own[*from] == 0))) return false;
      if (from) play(p, {byte(*from), byte(to)});
      from = to;
    }
    return true;
  }
};
