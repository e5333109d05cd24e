// `table`, which solves a whole game and keeps it in a file.
#pragma once

#include <damier/cli/detail/linkage.hpp>
#include <damier/cli/detail/open_table.hpp>
#include <damier/report/text_table.hpp>
#include <damier/system/interruption.hpp>
#include <damier/tables/detail/table_maker.hpp>

namespace damier::detail::app {

// On standard error: a line that a terminal keeps up to date, or for a log one every ten seconds.
class TableStatus {
 public:
  explicit TableStatus(bool has_tiers) : has_tiers_(has_tiers) {}
  TableStatus(const TableStatus&) = delete;
  TableStatus& operator=(const TableStatus&) = delete;
  ~TableStatus() {
    if (is_live_ && shown_at_ > Seconds(0)) std::cerr << "\r\033[K";
  }

  void show(const TableProgress& progress) {
    const Seconds now = stopwatch_.elapsed();
    if (progress.fraction_solved && !first_) first_ = {now, *progress.fraction_solved};
    if (now < shown_at_ + Seconds(is_live_ ? 0.25 : 10)) return;
    shown_at_ = now;
    std::string line = has_tiers_ ? "tier " + std::to_string(progress.tier) + ": " : "";
    if (first_ && progress.fraction_solved) {
      line += "solved " + format_fixed(100 * *progress.fraction_solved, 0) + "% of " +
              std::to_string(progress.positions) + " positions" +
              time_left(now - first_->first, first_->second, *progress.fraction_solved);
    } else {
      line += "listed " + std::to_string(progress.positions) + " positions";
    }
    std::cerr << (is_live_ ? '\r' + line + "\033[K" : line + '\n');
  }

 private:
  // An earlier run may have done the first part.
  static std::string time_left(Seconds spent, double from, double now) {
    if (now <= from) return "";
    const double seconds = spent.count() * (1 - now) / (now - from);
    if (seconds < 100) return "; about " + format_fixed(std::ceil(seconds), 0) + " s left";
    return "; about " +
           (seconds < 6000 ? format_fixed(seconds / 60, 0) + " min"
                           : format_fixed(seconds / 3600, 1) + " h") +
           " left";
  }

  bool has_tiers_;
  bool is_live_ = is_terminal(2);
  Stopwatch stopwatch_;
  Seconds shown_at_{};
  std::optional<std::pair<Seconds, double>> first_;  // When solving began, and at what fraction.
};

// NOLINTNEXTLINE(misc-definitions-in-headers): one unit includes it, or else it is inline.
DAMIER_DETAIL_CLI_LINKAGE int run_table(const Setup& setup, const Arguments& arguments) {
  const AnyGame& game = setup.game;
  const AnyPosition root = setup.position(arguments);
  const std::string& path = arguments.files[0];
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // A file that is over its limit becomes an error with a message.
#endif
  return_freed_memory();
  const Interruption interruption;
  const Stopwatch stopwatch;
  if (arguments.engine.megabytes) require_memory(*arguments.engine.megabytes);
  {
    TableStatus status(game.hooks().tier);
    const TableOptions options{
        .top_tier = arguments.top_tier,
        .threads = arguments.engine.threads.value_or(core_count()),
        .megabytes = arguments.engine.megabytes.value_or(machine_megabytes() / 4 * 3),
        .overwrite = arguments.overwrite,
        .shard = static_cast<int>(arguments.shard.index),
        .shards = static_cast<int>(arguments.shard.count),
        .stop = interruption.token(),
        .report = [&](const TableProgress& progress) { status.show(progress); },
        .game_options = setup.options_to_store(),
        .prepare_memory = use_large_pages};
    if (!TableMaker(game, root, setup.program.code.make_positions, path, options).make())
      return interruption.status();
  }

  const auto table = open_table(setup, path);
  std::vector<AnyResult> lines = table->best_lines(game, root);
  if (const auto payoffs = final_values(game, root)) {
    lines = {payoff_result(game, root, *payoffs, true)};
    if (!game.hooks().payoffs())
      lines[0].score = final_score(game, game.outcome(root).value_or(draw));
  }
  TextTable({{"positions", 12}, score_column(game), {"seconds", 11}}, arguments.tsv)
      .add({std::to_string(table->size()), lines.empty() ? "-" : format_score(game, lines[0]),
            format_seconds(stopwatch.elapsed())});
  return 0;
}

}  // namespace damier::detail::app
