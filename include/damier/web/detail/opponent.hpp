// The page's computer, with any weights, book and table that the page has sent.
#pragma once

#include <damier/play/any_computer.hpp>
#include <damier/web/detail/request.hpp>
#include <damier/web/detail/seam.hpp>

namespace damier::detail::web {

class Opponent {
 public:
  // The setup must outlive it.
  Opponent(const app::Setup& setup, TableOpener open_table, std::uint64_t seed)
      : setup_(setup),
        game_(from_file<AnyGame>("weights",
                                 [](const app::Setup& any, const fs::path& path) {
                                   return any.with_weights(path.string());
                                 })
                  .value_or(setup.game)),
        book_(from_file<BookPointer>("book", open_book).value_or(nullptr)),
        seed_(seed) {
    if (!book_ && setup.program.book) {
      if (const std::string own = setup.program.book(game_); !own.empty())
        book_ = std::make_shared<const Book>(game_, own);
    }
    if (open_table != nullptr)
      table_ = from_file<TablePointer>("table", open_table).value_or(nullptr);
  }

  const AnyGame& game() const { return game_; }

  // The book and the table are only for full strength.
  AnyComputer& at_level(int level) {
    if (computer_ && computer_->settings().level == level) return *computer_;
    const bool full = level == max_level;
    const Settings settings{
        .level = level,
        .options = {.table_megabytes = 32, .pruning = Pruning::selective, .seed = seed_},
        .book = full ? book_ : nullptr,
        .tablebase = full ? table_ : nullptr};
    computer_.emplace(computer_ ? computer_->with_settings(settings)
                                : AnyComputer(game_, settings));
    // Without an evaluation, a game of dice is played far better if it is small enough to solve.
    if (game_.hooks().chance && !game_.hooks().evaluate) computer_->prepare(Seconds(3));
    return *computer_;
  }

 private:
  using BookPointer = std::shared_ptr<const Book>;
  using TablePointer = std::shared_ptr<const Tablebase>;

  static BookPointer open_book(const app::Setup& setup, const fs::path& path) {
    return read_bytes_with(path, [&](const std::string& file) {
      Book book(setup.game, file);
      setup.require_options(tree_of(book).header.options);
      return std::make_shared<const Book>(std::move(book));
    });
  }

  // A file is made for the game's usual rules, and is left out under others that refuse it. Throws
  // `InputError` if the usual ones refuse it too.
  template <class Part>
  std::optional<Part> from_file(const std::string& kind,
                                Part (*open)(const app::Setup&, const fs::path&)) const {
    const fs::path path = kept_file("opponent." + kind);
    if (!fs::exists(path)) return std::nullopt;
    try {
      return open(setup_, path);
    } catch (const InputError&) {
      open(app::set_up(setup_.program, {}), path);
      return std::nullopt;
    }
  }

  const app::Setup& setup_;
  AnyGame game_;
  BookPointer book_;
  TablePointer table_;
  std::uint64_t seed_;
  std::optional<AnyComputer> computer_;
};

}  // namespace damier::detail::web
