// `balance`: whether a game is any good, under each set of rules.
#pragma once

#include <damier/app/variants.hpp>
#include <damier/balance/any_balance.hpp>
#include <damier/cli/commands/book.hpp>
#include <damier/referee/pairing.hpp>
#include <damier/report/balance_page.hpp>

namespace damier::detail::app {

class BalanceCommand {
 public:
  BalanceCommand(const AnyProgram& program, const Arguments& arguments)
      : program_(program),
        arguments_(arguments),
        varied_(read_varied(program, arguments)),
        variants_(variants_of(program, arguments, varied_)) {
    for (const std::string& path : {arguments.match.html, arguments.balance.records}) {
      if (!path.empty()) require_writable(path, arguments.overwrite);
    }
    for (const Variant& variant : variants_) {
      balancing::course_from(variant.setup.game, variant.start);
      options_.push_back(options_for(variant));
    }
  }

  int run() {
    std::optional<TextTable> rows;
    if (arguments_.tsv)
      rows.emplace(std::vector<Column>{{"rules"}, {"measure"}, {"value"}, {"low"}, {"high"}}, true);
    const Stopwatch stopwatch;
    for (std::size_t index = 0; index < variants_.size() && interruption_.status() == 0; ++index) {
      // What a small variant does not need is left to the others.
      const Seconds all(arguments_.balance.seconds);
      options_[index].time =
          std::max((all - stopwatch.elapsed()) / static_cast<double>(variants_.size() - index),
                   all / static_cast<double>(2 * variants_.size()));
      study(index);
      rows ? add_rows(*rows, all_.back()) : print(all_.back());
    }
    if (!rows) conclude();
    write_files();
    return interruption_.status();
  }

 private:
  static constexpr std::size_t line_width = 100;
  static constexpr std::size_t most_printed_moves = 60;

  BalanceOptions options_for(const Variant& variant) const {
    EngineArguments engine = arguments_.engine;
    const int threads = std::exchange(engine.threads, 1).value_or(core_count());
    const bool has_limit =
        engine.milliseconds || engine.game_milliseconds || engine.depth || engine.nodes;
    if (!has_limit && !engine.megabytes)
      engine.megabytes = BalanceOptions().settings.options.table_megabytes;
    Settings settings = settings_for(Job::match, variant.setup, engine);
    if (!has_limit) settings.limits = {};
    settings.options.prepare_memory = nullptr;  // Short searches never touch most of a table.
    require_memory(settings.options.table_megabytes *
                   static_cast<std::size_t>(threads * variant.setup.game.seats()));
    return {.settings = settings,
            .games = arguments_.balance.games,
            .threads = threads,
            .seed = engine.seed.value_or(0),
            .cut_off = arguments_.balance.cut_off,
            .start = variant.start,
            .stop = interruption_.token()};
  }

  // A program may describe its rules without the option that varies.
  std::string title_of(const Variant& variant) const {
    std::string title = rules_cell(variant.setup);
    const bool is_shared =
        std::ranges::count(variants_, variant.setup.rules,
                           [](const Variant& any) { return any.setup.rules; }) > 1;
    for (const std::string_view word : split_words(variant.name)) {
      const bool is_flag = word.ends_with("=on") || word.ends_with("=off");
      if (title.find(word) == std::string::npos && (is_shared || !is_flag))
        title.append(" ").append(word);
    }
    return title;
  }

  void study(std::size_t index) {
    const Variant& variant = variants_[index];
    const AnyGame& game = variant.setup.game;
    Progress progress;
    options_[index].progress = [&](double done) {
      progress.show((static_cast<double>(index) + done) / static_cast<double>(variants_.size()));
    };
    const Record record{.game = program_.name,
                        .rules = variant.setup.rules,
                        .start = variant.start,
                        .repetitions = recorded_repetitions(game)};
    all_.push_back({variant.name, title_of(variant), game, record, balance(game, options_[index])});
  }

  static void add_rows(const TextTable& rows, const Balanced& one) {
    for (const auto& [name, estimate] : measures_of(one.found)) {
      rows.add({one.title, name, format_payoff(estimate.value), format_payoff(estimate.low),
                format_payoff(estimate.high)});
    }
    for (const Flaw& flaw : one.found.flaws) warn(one.title + ": " + flaw.text);
  }

  static void say(const std::string& text, const std::string& indent = "") {
    for (const std::string& line : wrapped({printable(text)}, line_width - indent.size()))
      std::cout << indent << trim(line) << '\n';
  }

  static void print(const Cells& cells) {
    std::vector<Column> columns;
    for (std::size_t column = 0; column < cells[0].size(); ++column) {
      std::size_t width = 0;
      for (const std::vector<std::string>& row : cells) width = std::max(width, row[column].size());
      columns.push_back({cells[0][column], static_cast<int>(width) * (column == 0 ? -1 : 1)});
    }
    std::cout << '\n';
    const TextTable table(columns, false);
    for (std::size_t row = 1; row < cells.size(); ++row) table.add(cells[row]);
  }

  void print(const Balanced& one) {
    std::cout << (all_.size() > 1 ? "\n" : "");
    say(one.title);
    for (const std::string& line : verdict_on(one.game, one.found)) say(line, "  ");
    for (const Flaw& flaw : one.found.flaws) {
      say("! " + flaw.text, "  ");
      std::vector<AnyMove> moves = flaw.game.moves;
      if (moves.size() > most_printed_moves) moves.resize(most_printed_moves);
      say("Game " + std::to_string(++flaws_) + ": " + format_moves(one.game, moves) +
              (moves.size() < flaw.game.moves.size() ? " ..." : ""),
          "    ");
    }
    if (variants_.size() == 1 && one.found.computer.games > 0) print(strength_table(one));
    flush_output();
  }

  // Empty unless two options vary.
  Cells grid() const {
    if (varied_.size() != 2) return {};
    std::array<std::vector<std::string>, 2> words;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const std::string& value : varied_[side].values)
        words[side].push_back(varied_[side].word(value));
    }
    return variant_grid(all_, words[0], words[1]);
  }

  void conclude() const {
    if (variants_.size() > 1) print(variant_table(all_));
    if (const Cells cells = grid(); !cells.empty()) print(cells);
    std::vector<std::string> lines{fairest_of(all_)};
    if (all_.size() < variants_.size())
      lines.push_back("It was stopped before " +
                      counted(variants_.size() - all_.size(), "more variant") + ".");
    if (flaws_ > 0 && arguments_.balance.records.empty())
      lines.emplace_back("With --records FILE, those games are saved for `review FILE --game N`.");
    std::erase(lines, "");
    std::cout << (lines.empty() ? "" : "\n");
    for (const std::string& line : lines) say(line);
    flush_output();
  }

  void write_files() const {
    if (!arguments_.match.html.empty()) {
      BalancePage(all_, grid())
          .write(arguments_.match.html, all_.size() == 1 ? all_[0].title : program_.name);
    }
    if (arguments_.balance.records.empty()) return;
    std::string text;
    const auto add = [&](const Balanced& one, const std::string& title, const SampleGame& game) {
      text += "# " + printable(title) + '\n' + format_record(record_of(one, game));
    };
    for (const Balanced& one : all_) {
      for (const Flaw& flaw : one.found.flaws) add(one, flaw.text, flaw.game);
    }
    for (const Balanced& one : all_) {
      for (const SampleGame& sample : one.found.samples)
        add(one, "A game of " + sample.players + ".", sample);
    }
    write_file(arguments_.balance.records, text);
  }

  const AnyProgram& program_;
  const Arguments& arguments_;
  std::vector<VariedOption> varied_;
  std::vector<Variant> variants_;
  Interruption interruption_;
  std::vector<BalanceOptions> options_;
  std::vector<Balanced> all_;
  int flaws_ = 0;
};

}  // namespace damier::detail::app
