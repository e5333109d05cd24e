// Answers the page's requests. examples/web/src/protocol.ts has the other end.
#pragma once

#include <damier/app/game_files.hpp>
#include <damier/app/game_writers.hpp>
#include <damier/console/detail/score_board.hpp>
#include <damier/play/review.hpp>
#include <damier/search/depth_table.hpp>
#include <damier/web/detail/scene.hpp>
#include <functional>
#include <map>

namespace damier::detail::web {

// Names and values in turn, each ended by a zero byte. The last value runs to the end, so that it
// may be any file.
class Request {
 public:
  explicit Request(std::string_view bytes) {
    const auto take = [&](bool all) {
      const std::size_t end = all ? bytes.size() : std::min(bytes.find('\0'), bytes.size());
      return std::string(
          std::exchange(bytes, bytes.substr(std::min(end + 1, bytes.size()))).substr(0, end));
    };
    while (!bytes.empty()) {
      const std::string name = take(false);
      values_.given[name] = take(name == "file");
    }
  }

  std::string text(const std::string& name) const { return values_.text(name); }
  int number(const std::string& name, int least, int most) const {
    return values_.number(name, least, most).value_or(least);
  }

 private:
  OptionValues values_;
};

class Service {
 public:
  using Send = std::function<void(const std::string&)>;

  Service(app::AnyProgram program, Send send)
      : program_(std::move(program)), send_(std::move(send)) {}

  // Sends any number of `step`s, and then `done` or `error`.
  void answer(std::string_view bytes) {
    try {
      send_(Json::object({{"done", obey(Request(bytes))}}).text());
    } catch (const std::exception& error) {
      send_(Json::object({{"error", error.what()}}).text());
    }
  }

 private:
  static constexpr std::size_t table_megabytes = 32;
  static constexpr std::size_t most_games = 20'000;

  Json obey(const Request& request) {
    const std::string command = request.text("command");
    choose_rules(request);
    if (command == "keep") {
      write_file(path_of(request), request.text("file"));
      return {};
    }
    if (command == "open") return open(request);
    const AnyGame& game = setup_->game;
    PlayedGame<AnyGame> played{.start = damier::parse_position(game, request.text("start")),
                               .start_text = request.text("start")};
    played.moves = damier::parse_moves(game, played.start, request.text("moves"));
    if (command == "show") return show(request, played);
    if (command == "save") {
      const app::FiledGame filed{1, *setup_, {.played = played}};
      return app::writer_for(program_, request.text("format"))(filed) + '\n';
    }
    const AnyPosition position = apply_all(game, played.start, played.moves);
    if (command == "depth") return measure(position);
    if (command == "review") return go_over(played, request.number("from", 0, INT32_MAX));
    AnyComputer& player =
        computer(command == "think" ? request.number("level", 1, max_level) : max_level);
    const EarlierPositions earlier = earlier_in(game, played);
    player.set_earlier(earlier);
    if (earlier.outcome(game, position)) throw InputError("the game is over");
    if (command == "analyse") return analyse(player, position);
    if (command != "think") throw InputError(in_quotes(command) + " is no command");
    return game.format_move(player.think(position).line.front());
  }

  void step(const Json& progress) const { send_(Json::object({{"step", progress}}).text()); }

  void choose_rules(const Request& request) {
    const std::string rules = request.text("rules");
    if (setup_ && rules == setup_->rules) return;
    app::Arguments arguments;
    arguments.own = app::read_rules(rules, program_.options);
    arguments.own.seed = static_cast<std::uint64_t>(request.number("seed", 0, INT32_MAX));
    app::Setup setup = app::set_up(program_, arguments);
    computer_.reset();
    scenes_.reset();
    setup_.emplace(std::move(setup));
    arguments_ = arguments;
  }

  AnyComputer& computer(int level) {
    if (computer_ && computer_->settings().level == level) return *computer_;
    Settings settings{.level = level,
                      .options = {.table_megabytes = table_megabytes,
                                  .pruning = Pruning::selective,
                                  .seed = arguments_.own.seed}};
    if (const std::string book =
            level == max_level && program_.book ? program_.book(setup_->game) : "";
        !book.empty())
      settings.book = std::make_shared<const Book>(setup_->game, book);
    return computer_.emplace(computer_ ? computer_->with_settings(settings)
                                       : AnyComputer(setup_->game, settings));
  }

  Json show(const Request& request, PlayedGame<AnyGame> played) {
    const AnyGame& game = setup_->game;
    if (!scenes_) scenes_.emplace(game);
    std::vector<Json> line;
    AnyPosition position = played.start;
    for (const AnyMove& move : played.moves) {
      const AnyPosition child = game.apply(position, move);
      line.push_back(Json::object({{"name", game.format_move(move)},
                                   {"player", static_cast<int>(game.to_move(position))},
                                   {"passes", changed_cells(game, position, child).empty()}}));
      position = child;
    }
    played.moves.resize(std::min<std::size_t>(
        played.moves.size(), static_cast<std::size_t>(request.number("ply", 0, INT32_MAX))));
    const Language language =
        request.text("language") == "fr" ? Language::french : Language::english;
    return Json::object({{"rules", setup_->rules},
                         {"formats", app::written_formats(program_)},
                         {"board", scenes_->board()},
                         {"line", line},
                         {"scene", scenes_->scene(played, language)}});
  }

  // The files that are opened together lie in one folder, of a file system in memory.
  static fs::path path_of(const Request& request) {
    return fs::temp_directory_path() / fs::path(request.text("name")).filename();
  }

  Json open(const Request& request) const {
    std::vector<Json> games;
    std::vector<std::string> faults;
    const auto add = [&](const app::FiledGame& filed) {
      const StoredGame<AnyGame>& stored = filed.stored;
      if (games.size() == most_games)
        throw InputError("it has more than the page's limit of 20,000 games");
      // Nothing is left of a text that goes wrong at once.
      if (!stored.refusal.empty() ||
          (!stored.played.damage.empty() && stored.played.moves.empty())) {
        faults.push_back(stored.refusal.empty() ? stored.played.damage : filed.why_skipped());
        return;
      }
      games.push_back(
          Json::object({{"number", filed.number},
                        {"title", stored.title},
                        {"warning", stored.played.damage + stored.warning},
                        {"rules", filed.setup.rules},
                        {"start", start_text_of(filed.setup.game, stored.played)},
                        {"moves", format_moves(filed.setup.game, stored.played.moves)}}));
    };
    app::for_chosen_games(program_, arguments_, {}, {request.text("file"), path_of(request)}, add);
    return Json::object({{"games", games}, {"faults", faults}});
  }

  Json rated(const AnyResult& result) const {
    return Json::object({{"name", setup_->game.format_move(result.line.front())},
                         {"text", short_score(setup_->game, result)},
                         {"exact", result.exact},
                         {"depth", result.depth},
                         {"line", format_moves(setup_->game, result.line)}});
  }

  // Among very many moves, all get a glance, and then only the best are deepened.
  Json analyse(AnyComputer& analyst, const AnyPosition& position) const {
    const auto report = [&](const std::vector<AnyResult>& lines) {
      std::vector<Json> scores;
      scores.reserve(lines.size());
      for (const AnyResult& line : lines) scores.push_back(rated(line));
      step(scores);
    };
    const bool wide = setup_->game.legal_moves(position).size() > 32;
    // MCTS tells of nothing until it ends, so it is run for ever longer.
    const bool deepens = analyst.algorithm() != Algorithm::mcts;
    for (int round = wide || !deepens ? 0 : 6; round <= 6; round += deepens ? 6 : 1) {
      const int count = wide && deepens && round > 0 ? 12 : INT32_MAX;
      const auto lines =
          analyst.best_lines(position, count, {.time = Seconds(0.5 * (1 << round))}, report);
      report(lines);
      if (std::ranges::all_of(lines, &AnyResult::exact)) break;
    }
    return {};
  }

  Json go_over(const PlayedGame<AnyGame>& played, int from) const {
    const AnyGame& game = setup_->game;
    const auto first =
        played.moves.begin() + std::min<std::ptrdiff_t>(from, std::ssize(played.moves));
    const PlayedGame<AnyGame> before{.start = played.start,
                                     .moves = {played.moves.begin(), first},
                                     .start_text = played.start_text};
    const PlayedGame<AnyGame> rest{
        .start = apply_all(game, before.start, before.moves),
        .moves = {first, played.moves.end()},
        .start_text = game.hooks().repetitions > 0 ? setup_->text_of(before) : ""};
    const Score mistake = program_.mistake > 0 ? program_.mistake : usual_mistake(game);
    const Settings settings{.limits = {.time = Seconds(0.1)}};
    review(game, rest, settings, [&](const ReviewedMove<AnyMove>& move) {
      step(Json::object({{"lead", move.player == Player::first ? move.score : -move.score},
                         {"decided", is_distance(game, move.score)},
                         {"mark", mark_of(game, move, mistake)},
                         {"best", setup_->move_of(move.best)}}));
    });
    return {};
  }

  Json measure(const AnyPosition& position) const {
    DepthOptions options{.limits = {.depth = 40, .time = Seconds(1)}};
    options.report = [&](const DepthRow& row) {
      step(Json::object({{"algorithm", row.algorithm},
                         {"depth", row.depth},
                         {"score", format_score(setup_->game, row.score, row.exact)},
                         {"nodes", row.nodes},
                         {"seconds", row.time.count()}}));
    };
    depth_table(setup_->game, position, options);
    return {};
  }

  app::AnyProgram program_;
  Send send_;
  app::Arguments arguments_;
  std::optional<app::Setup> setup_;
  std::optional<Scenes> scenes_;
  std::optional<AnyComputer> computer_;
};

}  // namespace damier::detail::web
