// One run of `balance`: the main games, and then each other trial for its share of their cost.
#pragma once

#include <damier/balance/detail/census.hpp>
#include <damier/balance/detail/exact.hpp>
#include <damier/balance/detail/flaws.hpp>
#include <damier/balance/detail/staging.hpp>
#include <set>

namespace damier::detail::balancing {

class Study {
 public:
  // `usual_plies` is the length of a random game.
  Study(const Stage& stage, const BalanceOptions& options, double usual_plies)
      : stage_(stage),
        options_(options),
        arena_(stage, options.threads, [this](double done) { tell_progress(done); }),
        settings_(stage.model.settings()),
        usual_plies_(usual_plies),
        cells_(stage.game),
        random_cells_(stage.game),
        found_{.is_random = settings_.algorithm == Algorithm::random,
               .is_perfect = stage.model.knows_every_position() && settings_.level == max_level,
               .cut_off_plies = static_cast<int>(stage.course.most_plies)} {}

  // `time` is what is left for it.
  Balance run(Seconds time) {
    const double seconds = main_part * std::max(time, options_.time / 2).count() * options_.threads;
    if (found_.is_random) {
      play_main_at_random(seconds);
    } else {
      play_main(seconds);
      play_at_random();
    }
    prove();
    if (!found_.is_random) {
      try_simple_rules();
      climb_ladder();
    }
    find_unused_cells();
    std::ranges::sort(found_.flaws, {}, &Flaw::kind);
    found_.stopped = stage_.stop.stop_requested();
    return std::move(found_);
  }

 private:
  // The main games' part of the time. The shares of their cost that the others get add up to 0.8.
  static constexpr double main_part = 0.55;
  static constexpr int usual_games = 400;     // Enough to see an edge of five points.
  static constexpr int most_games = 100'000;  // Unless more are asked for.
  static constexpr std::size_t sample_count = 4;

  std::uint64_t next_seed() { return hash_fields(options_.seed, trials_++)[0]; }

  void begin_part(double share) {
    done_ += std::exchange(part_, share * main_part);
    tell_progress(0);
  }

  void tell_progress(double of_part) const {
    if (options_.progress) options_.progress(std::min(done_ + of_part * part_, 1.0));
  }

  Quota main_quota(double seconds, int games) {
    begin_part(1);
    by_work_ = options_.games &&
               (found_.is_random || (has_limit(options_.settings) && !settings_.limits.time &&
                                     !settings_.limits.soft_time && !settings_.game_time));
    return {static_cast<std::size_t>(options_.games.value_or(games)),
            options_.games ? unbounded : seconds, 0, by_work_};
  }

  // For a trial whose games cost `dearness` times as much as the main ones.
  Quota quota(double share, double dearness) {
    begin_part(share);
    const int games = found_.computer.games;
    return {static_cast<std::size_t>(std::min(games, most_games)), share * main_cost_,
            std::max(dearness, 0.02) * main_cost_ / std::max(games, 1), by_work_};
  }

  void play_main(double seconds) {
    if (!has_limit(options_.settings) && !found_.is_perfect) {
      const Seconds each(seconds / std::max(options_.games.value_or(0), usual_games));
      settings_ = with_nodes(settings_, nodes_for(each, arena_, settings_));
    }
    Census census(stage_.game);
    MoveUse moves(stage_.game);
    Ratio decided;
    Ratio lead_changes;
    std::set<std::uint64_t> sampled;
    std::shared_ptr<const SampleGame> endless;
    const auto take = [&](const Lot& lot) {
      const GameSummary& summary = lot.batch.games.front();
      lot.game->players = "the computer";
      census.add(lot.batch);
      cells_.add(stage_.course.start, *lot.game);
      moves.add(stage_.course.start, lot.game, summary.trace);
      nodes_used_.add(lot.searched_nodes, lot.searches);
      if (sampled.size() < sample_count && sampled.insert(summary.trace).second)
        found_.samples.push_back(*lot.game);
      if (!summary.finished && !endless) endless = lot.game;
      if (!lot.game->payoffs || !lot.lead.has_views() || stage_.game.seats() == 1) return;
      lead_changes.add(lot.lead.changes());
      if (const auto winner = sole_winner(*lot.game->payoffs))
        decided.add(lot.lead.decided(*winner, summary.plies));
    };
    main_cost_ = arena_.self_play(next_seed(), main_quota(seconds, most_games), settings_, take);
    take_main(census, settings_.limits.nodes.value_or(0));
    cells_.add_maps_to(found_.shape);
    found_.shape.decided = decided.estimate(0, 1);
    found_.shape.lead_changes = lead_changes.estimate(0);
    if (endless)
      found_.flaws.push_back(endless_games(found_.computer, found_.cut_off_plies, *endless));
    if (const auto unused = moves.unused(); !unused.empty())
      found_.flaws.push_back(unused_moves(stage_.game, unused));
  }

  void take_main(const Census& census, std::uint64_t nodes) {
    found_.computer = census.outcomes(nodes);
    found_.shape = census.shape();
    found_.distinct = census.distinct();
  }

  void play_main_at_random(double seconds) {
    Census census(stage_.game);
    main_cost_ = play_random_games(main_quota(seconds, 10 * most_games), census);
    take_main(census, 0);
    random_cells_.add_maps_to(found_.shape);
  }

  void play_at_random() {
    Census census(stage_.game);
    Quota for_random = quota(0.02, 0);
    for_random.lots =
        found_.computer.games == 0 ? 0 : std::max<std::size_t>(for_random.lots, 10'000);
    for_random.likely_cost = 0;
    play_random_games(for_random, census);
  }

  // The quick loop keeps no moves, so a few of its games are played again.
  double play_random_games(const Quota& quota, Census& census) {
    const std::uint64_t seed = next_seed();
    std::optional<std::uint64_t> endless;
    const double cost = arena_.random_games(seed, quota, usual_plies_, [&](const Lot& lot) {
      const auto& games = lot.batch.games;
      const auto cut =
          endless ? games.end() : std::ranges::find(games, false, &GameSummary::finished);
      if (cut != games.end())
        endless = lot.first_seed + static_cast<std::uint64_t>(cut - games.begin());
      census.add(lot.batch);
    });
    found_.random = census.outcomes();
    const int replays =
        stage_.game.hooks().grid ? std::max(census.games() / 500, 100) : int{sample_count};
    std::size_t steps = 0;
    for (int index = 0; index < std::min({replays, census.games(), 2000}) && steps < 200'000;
         ++index) {
      const SampleGame game =
          random_game(stage_.game, stage_.course, seed + static_cast<std::uint64_t>(index));
      random_cells_.add(stage_.course.start, game);
      steps += game.moves.size();
      if (found_.is_random && found_.samples.size() < sample_count) found_.samples.push_back(game);
    }
    if (endless && found_.computer.cut_off == 0) {
      found_.flaws.push_back(endless_games(found_.random, found_.cut_off_plies,
                                           random_game(stage_.game, stage_.course, *endless)));
    }
    return cost;
  }

  // A small game is always solved: that takes a few milliseconds.
  void prove() {
    if (stage_.stop.stop_requested()) return;
    const double cost = quota(found_.is_random ? 0.02 : 0.1, 0).cost / 2;
    Limits limits{.stop = stage_.stop};
    if (by_work_) {
      limits.nodes = static_cast<std::uint64_t>(std::max(cost, 20'000.0));
    } else {
      limits.time = Seconds(std::max(cost / options_.threads, 0.01));
    }
    QuickProof(stage_, limits).add_to(found_);
  }

  // The best rule is chosen by one trial and judged by another, or luck would flatter it.
  void try_simple_rules() {
    const double dearness = stage_.game.seats() == 1 ? 1 : 1 - 1.0 / stage_.game.seats();
    const Duel chance =
        arena_.duel(next_seed(), quota(0.06, dearness / 2), SimpleRule::random, settings_);
    found_.against_random = {chance.tally.losses, chance.tally.draws, chance.tally.wins};
    if (stage_.game.hooks().chance && chance.tally.games() > 0) {
      const Estimate score = estimate_of(chance.tally);
      found_.luck = {std::min(2 * score.value, 1.0), std::min(2 * score.low, 1.0),
                     std::min(2 * score.high, 1.0)};
    }
    const std::vector<SimpleRule> rules = simple_rules_for(stage_.game);
    double best = -1;
    for (const SimpleRule rule : rules) {
      const Quota share = quota(0.07 / static_cast<double>(rules.size()), dearness / 2);
      const Tally tally = arena_.duel(next_seed(), share, rule, settings_).tally;
      if (tally.score() > std::exchange(best, std::max(best, tally.score())))
        found_.best_rule = rule;
    }
    // One that is far behind leaves its time to the ladder.
    ladder_share_ += best < 0.25 ? 0.2 : 0;
    const Duel duel = arena_.duel(next_seed(), quota(best < 0.25 ? 0.05 : 0.25, dearness),
                                  found_.best_rule, settings_);
    found_.of_best_rule = duel.tally;
    if (is_as_good_as_search(duel.tally))
      found_.flaws.push_back(strong_rule(found_.best_rule, duel.tally, duel.best_game));
  }

  // A player that has nothing but its search.
  Settings searcher(std::uint64_t nodes) const {
    Settings settings = with_nodes(settings_, nodes);
    settings.level = max_level;
    settings.book = nullptr;
    settings.tablebase = nullptr;
    settings.options.tablebase = nullptr;
    if (settings.algorithm == Algorithm::static_value) settings.algorithm = Algorithm::automatic;
    // Where the game numbers its positions, the engine would give way to a table.
    if (searches_of(stage_.game).solve_whole != nullptr && settings.algorithm != Algorithm::mcts)
      settings.algorithm = stage_.game.hooks().evaluate ? Algorithm::minimax : Algorithm::mcts;
    return settings;
  }

  void climb_ladder() {
    const double used = nodes_used_.estimate(0).value_or(Estimate{}).value;
    auto nodes = static_cast<std::uint64_t>(std::max(used, 64.0));
    if (const auto limit = settings_.limits.nodes; limit && *limit / 4 < nodes) nodes = *limit;
    double dearness = 1;
    for (const double part : {0.55, 0.28, 0.17}) {
      if (nodes < 4) break;
      const double share = part * ladder_share_;
      const Tally tally = arena_
                              .duel(next_seed(), quota(0.7 * share, 0.6 * dearness),
                                    searcher(nodes), searcher(nodes / 4))
                              .tally;
      if (tally.games() > 0) found_.skill.insert(found_.skill.begin(), {nodes, tally});
      nodes /= 4;
      dearness /= 4;
      Census census(stage_.game);
      arena_.self_play(next_seed(), quota(0.3 * share, dearness), searcher(nodes),
                       [&](const Lot& lot) { census.add(lot.batch); });
      if (census.games() > 0) found_.weaker.insert(found_.weaker.begin(), census.outcomes(nodes));
    }
  }

  void find_unused_cells() {
    const std::vector<Cell> unused = cells_.unused(random_cells_, stage_.course.start);
    if (unused.empty() || found_.samples.empty()) return;
    found_.flaws.push_back(unused_cells(stage_.game, unused, cells_.games() + random_cells_.games(),
                                        found_.samples.front()));
  }

  const Stage& stage_;
  const BalanceOptions& options_;
  Arena arena_;
  Settings settings_;
  double usual_plies_;
  CellUse cells_;
  CellUse random_cells_;
  Balance found_;
  Ratio nodes_used_;
  bool by_work_ = false;
  double main_cost_ = 0;
  double ladder_share_ = 0.3;
  int trials_ = 0;
  double done_ = 0;
  double part_ = 0;
};

}  // namespace damier::detail::balancing
