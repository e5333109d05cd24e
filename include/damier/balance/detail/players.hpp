// The players of `balance`: a computer that varies its games, and the simple rules.
#pragma once

#include <damier/balance/results.hpp>
#include <damier/core/detail/grid_text.hpp>
#include <damier/play/any_computer.hpp>
#include <damier/play/played_game.hpp>
#include <variant>

namespace damier::detail::balancing {

using Style = std::variant<SimpleRule, Settings>;

inline std::string name_of(SimpleRule rule) {
  constexpr std::array names{"playing at random", "taking the best evaluation",
                             "taking the most pieces", "playing the first legal move",
                             "playing the last legal move"};
  return names[static_cast<std::size_t>(rule)];
}

inline std::vector<SimpleRule> simple_rules_for(const AnyGame& game) {
  std::vector<SimpleRule> rules;
  if (game.hooks().evaluate) rules.push_back(SimpleRule::best_evaluation);
  if (game.hooks().grid && game.seats() > 1) rules.push_back(SimpleRule::most_pieces);
  rules.insert(rules.end(), {SimpleRule::first_move, SimpleRule::last_move});
  return rules;
}

// It stays in one place, since its guess refers to its evaluator.
class RulePlayer {
 public:
  RulePlayer(const AnyGame& game, SimpleRule rule) : game_(game), rule_(rule) {
    if (rule == SimpleRule::best_evaluation) guess_.emplace(game, evaluator_);
  }
  RulePlayer(const RulePlayer&) = delete;
  RulePlayer& operator=(const RulePlayer&) = delete;

  AnyResult choose(const AnyPosition& position, const std::vector<AnyMove>& moves, Random& random) {
    if (rule_ == SimpleRule::random) return {.move = random.pick(moves)};
    const std::size_t seat = seat_to_move(game_, position);
    AnyResult best{.nodes = moves.size()};
    for (std::size_t place = 0, ties = 0; place < moves.size(); ++place) {
      const double merit = merit_of(game_.apply(position, moves[place]), seat, place);
      if (ties > 0 && merit < best.value) continue;
      ties = ties > 0 && merit == best.value ? ties + 1 : 1;
      best.value = merit;
      if (random.below(ties) == 0) best.move = moves[place];
    }
    return best;
  }

 private:
  double merit_of(const AnyPosition& child, std::size_t seat, std::size_t place) {
    const std::optional<Payoffs> payoffs = game_.payoffs(child);
    if (payoffs && game_.seats() > 1 && sole_winner(*payoffs) == seat) return 1e300;
    if (guess_) return payoffs ? (*payoffs)[seat] : (*guess_)(child)[seat];
    if (rule_ == SimpleRule::most_pieces) return lead_in_pieces(child, seat);
    return static_cast<double>(place) * (rule_ == SimpleRule::last_move ? 1 : -1);
  }

  int lead_in_pieces(const AnyPosition& position, std::size_t seat) {
    cells_.resize(static_cast<std::size_t>(game_.rows()) *
                  static_cast<std::size_t>(game_.columns()));
    scan_cells(game_, position, cells_.data());
    int lead = 0;
    for (const char piece : cells_) {
      if (const auto owner = owner_of(game_, piece))
        lead += static_cast<std::size_t>(*owner) == seat ? 1 : -1;
    }
    return lead;
  }

  const AnyGame& game_;
  SimpleRule rule_;
  DefaultEvaluator evaluator_;
  std::optional<PayoffGuess<AnyGame>> guess_;
  std::string cells_;
};

// A random opening would give away games that should be won. So this one sometimes asks for the
// next best move, and plays it if that is about as good. Games differ in what that means, so its
// tolerance settles where it takes half of them. A proved value must stay, and a loss is never
// chosen.
class VariedComputer {
 public:
  VariedComputer(AnyComputer computer, double mistake)
      : computer_(std::move(computer)), mistake_(mistake) {}

  void begin(std::uint64_t seed) {
    computer_.reseed(seed);
    tolerance_ = first_tolerance;
    choices_ = departures_ = 0;
  }

  // The result has the best move's score, and the nodes of all the searches.
  AnyResult choose(const AnyPosition& position, const EarlierPositions& earlier,
                   std::vector<AnyMove> moves, bool varies, Random& random) {
    computer_.set_earlier(earlier);
    AnyResult best = computer_.think(position);
    // Rollouts vary by themselves, and so do the slips of a lower level.
    const bool by_rollouts = computer_.algorithm() == Algorithm::mcts && !best.exact;
    if (!varies || by_rollouts || computer_.settings().level < max_level) return best;
    if (++choices_ > most_choices || departures_ >= enough_departures) return best;
    // Scores of odd and even depths do not compare.
    Limits limits = computer_.settings().limits;
    if (!best.exact && best.depth > 0) limits.depth = best.depth;
    for (int tries = 0; tries < 3 && moves.size() > 1 && random.chance(0.5); ++tries) {
      std::erase(moves, best.move);
      const AnyResult other = computer_.think_among(position, moves, limits);
      best.nodes += other.nodes;
      const bool is_taken = is_as_good(other, best);
      tolerance_ = is_taken ? tolerance_ / 2 : std::min(2 * tolerance_, most_tolerance);
      if (!is_taken) break;
      best.move = other.move;
      ++departures_;
    }
    return best;
  }

 private:
  static constexpr double first_tolerance = 0.4;
  static constexpr double most_tolerance = 3;
  static constexpr int most_choices = 20;
  static constexpr int enough_departures = 3;

  bool is_as_good(const AnyResult& other, const AnyResult& best) const {
    if (best.exact && !other.exact) return false;
    const AnyGame& game = computer_.game();
    if (best.payoffs.empty() && (is_distance(game, best.score) || is_distance(game, other.score)))
      return other.score >= best.score;
    const double slack = best.exact ? 0 : tolerance_ * mistake_;
    return best.payoffs.empty() ? other.score >= best.score - slack
                                : !beats(best.value - slack, other.value);
  }

  AnyComputer computer_;
  double mistake_;  // The unit of the tolerance.
  double tolerance_ = first_tolerance;
  int choices_ = 0;
  int departures_ = 0;
};

}  // namespace damier::detail::balancing
