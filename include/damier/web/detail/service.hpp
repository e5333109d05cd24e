// Answers the page's requests. examples/web/src/protocol.ts has the other end.
#pragma once

#include <cstdio>
#include <damier/console/detail/score_board.hpp>
#include <damier/search/depth_table.hpp>
#include <damier/web/detail/judge.hpp>
#include <damier/web/detail/opponent.hpp>
#include <damier/web/detail/records.hpp>
#include <damier/web/detail/scene.hpp>
#include <functional>

namespace damier::detail::web {

class Service {
 public:
  using Send = std::function<void(const std::string&)>;

  Service(app::AnyProgram program, PageHooks hooks, TableOpener open_table, Send send)
      : program_(std::move(program)),
        hooks_(hooks),
        open_table_(open_table),
        send_(std::move(send)) {}

  // Sends any number of `step`s, and then `done` or `error`.
  void answer(std::string_view bytes) {
    try {
      send_(Json::object({{"done", obey(Request(bytes))}}).text());
    } catch (const std::exception& error) {
      send_(Json::object({{"error", error.what()}}).text());
    }
  }

 private:
  // All that depends on the rules. Its parts are made when they are first needed.
  struct Sitting {
    app::Arguments arguments;
    app::Setup setup;
    std::optional<Scenes> scenes{};
    std::optional<Opponent> opponent{};
    std::optional<Judge> judge{};
  };

  Json obey(const Request& request) {
    const std::string command = request.text("command");
    if (command == "keep") {
      write_file(kept_file(request.text("name")), request.text("file"));
      return {};
    }
    choose_rules(request);
    if (command == "open") return open_file(program_, sitting_->arguments, request);
    PlayedGame<AnyGame> played{.start = damier::parse_position(game(), request.text("start")),
                               .start_text = request.text("start")};
    played.moves = damier::parse_moves(game(), played.start, request.text("moves"));
    if (command == "show") return show(request, played);
    if (command == "save") return save_file(sitting_->setup, played, request);
    if (command == "review") return go_over(played, request.number("from"));
    const AnyPosition position = apply_all(game(), played.start, played.moves);
    if (command == "why") {
      const Board& board = scenes().board();
      return refusal_at(board, position, request.number("cell", 0, board.size() - 1),
                        request.text("language") == "fr" ? Language::french : Language::english);
    }
    const EarlierPositions earlier = earlier_in(game(), played);
    if (earlier.outcome(game(), position)) throw InputError("the game is over");
    if (command == "depth") return measure(position);
    if (game().is_chance(position)) throw InputError("the dice are next");
    AnyComputer& player =
        opponent().at_level(command == "think" ? request.number("level", 1, max_level) : max_level);
    player.set_earlier(earlier);
    if (command == "analyse") return analyse(player, position, request.text("played"));
    if (command != "think") throw InputError(in_quotes(command) + " is no command");
    return game().format_move(player.think(position).line.front());
  }

  void step(const Json& progress) const { send_(Json::object({{"step", progress}}).text()); }

  void choose_rules(const Request& request) {
    const std::string rules = request.text("rules");
    if (sitting_ && rules == sitting_->setup.rules) return;
    app::Arguments arguments;
    arguments.own = app::read_rules(rules, program_.options);
    arguments.own.seed = static_cast<std::uint64_t>(request.number("seed"));
    sitting_ = std::make_unique<Sitting>(Sitting{arguments, app::set_up(program_, arguments)});
  }

  const AnyGame& game() const { return sitting_->setup.game; }
  const Scenes& scenes() {
    return sitting_->scenes ? *sitting_->scenes : sitting_->scenes.emplace(game(), hooks_);
  }

  Opponent& opponent() {
    std::optional<Opponent>& own = sitting_->opponent;
    return own ? *own : own.emplace(sitting_->setup, open_table_, sitting_->arguments.own.seed);
  }

  Judge& judge() {
    std::optional<Judge>& own = sitting_->judge;
    return own ? *own : own.emplace(opponent().at_level(max_level), program_.mistake);
  }

  Json show(const Request& request, const PlayedGame<AnyGame>& played) {
    const auto dice = static_cast<std::uint64_t>(request.number("dice"));
    return Json::object({{"rules", sitting_->setup.rules},
                         {"formats", app::written_formats(program_)},
                         {"layout", scenes().layout()},
                         {"line", scenes().line(played)},
                         {"scene", scenes().scene(played, dice, request.text("rolls"))}});
  }

  // Among very many moves, all get a glance, and then only the best are deepened.
  Json analyse(AnyComputer& analyst, const AnyPosition& position, const std::string& played) {
    const Judge* const marker = played.empty() ? nullptr : &judge();
    const auto report = [&](const std::vector<AnyResult>& lines) {
      std::vector<Json> scores;
      scores.reserve(lines.size());
      for (const AnyResult& line : lines) {
        scores.push_back(Json::object({{"name", game().format_move(line.line.front())},
                                       {"text", short_score(game(), line)},
                                       {"exact", line.exact},
                                       {"depth", line.depth},
                                       {"line", format_moves(game(), line.line)}}));
      }
      step(Json::object(
          {{"scores", scores},
           {"proved", marker == nullptr ? Json() : marker->proved_mark(lines, played)}}));
    };
    const bool wide = game().legal_moves(position).size() > 32;
    // MCTS tells of nothing until it ends, so it is run for ever longer. So is a search with dice
    // or seats, which first spends a share of its time on a try at a proof.
    const bool deepens = analyst.algorithm() != Algorithm::mcts && !game().hooks().payoffs();
    for (int round = wide || !deepens ? 0 : 6; round <= (deepens ? 6 : 5);
         round += deepens ? 6 : 1) {
      const int count = wide && deepens && round > 0 ? 12 : INT32_MAX;
      const auto lines = analyst.best_lines(position, count, {.time = Seconds(0.5 * (1 << round))},
                                            deepens ? AnyEngine::LinesReport(report) : nullptr);
      report(lines);
      if (std::ranges::all_of(lines, &AnyResult::exact)) break;
    }
    return {};
  }

  Json go_over(const PlayedGame<AnyGame>& played, int from) {
    PlayedGame<AnyGame> before{.start = played.start, .start_text = played.start_text};
    AnyPosition position = played.start;
    for (const AnyMove& move : played.moves) {
      if (std::ssize(before.moves) >= from) {
        const bool repeats = game().hooks().repetitions > 0;
        step(judge().verdict(
            {position, {move}, "", repeats ? sitting_->setup.text_of(before) : ""}));
      }
      before.moves.push_back(move);
      position = game().apply(position, move);
    }
    return {};
  }

  Json measure(const AnyPosition& position) {
    DepthOptions options{.limits = {.depth = 40, .time = Seconds(1)}};
    options.report = [&](const DepthRow& row) {
      const std::string score = game().hooks().payoffs()
                                    ? format_value(row.value, 3)
                                    : format_score(game(), row.score, row.exact);
      step(Json::object({{"algorithm", row.algorithm},
                         {"depth", row.depth},
                         {"score", score},
                         {"nodes", row.nodes},
                         {"seconds", row.time.count()}}));
    };
    depth_table(opponent().game(), position, options);
    return {};
  }

  app::AnyProgram program_;
  PageHooks hooks_;
  TableOpener open_table_;
  Send send_;
  std::unique_ptr<Sitting> sitting_;
};

#ifdef DAMIER_PAGE_SERVICE
// NOLINTNEXTLINE(misc-definitions-in-headers): one unit asks for it.
Server serve(app::AnyProgram program, PageHooks hooks, TableOpener open_table) {
  const auto print = [](const std::string& line) { std::puts(line.c_str()); };
  const auto service = std::make_shared<Service>(std::move(program), hooks, open_table, print);
  return [service](std::string_view request) { service->answer(request); };
}
#endif

}  // namespace damier::detail::web
