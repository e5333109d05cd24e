// Replays games into samples. Only the moves are kept, so memory does not depend on the game.
#pragma once

#include <damier/core/any_game.hpp>
#include <damier/core/detail/symmetry.hpp>
#include <damier/learn/detail/games.hpp>
#include <damier/learn/detail/window_parts.hpp>

namespace damier::detail::learn {

class Sampler {
 public:
  explicit Sampler(const Features<AnyGame>& features)
      : game_(features.game()), features_(features) {
    samples_.outputs = features.outputs();
    if (!features.windows()) return;  // A game's own features see to their own symmetry.
    samples_.pace = pace_for(features.outlook());
    board_ = spare_ = Board(features.windows()->start());
    images_.push_back(features.views());
    for (const Symmetry<AnyGame>& symmetry : Symmetry<AnyGame>::all_of(game_)) {
      ways_.push_back(static_cast<int>(symmetry.way()));
      std::vector<View>& views = images_.emplace_back();
      for (const View& view : features.views())
        views.push_back(view.of_image(ways_.back(), game_.rows(), game_.columns()));
    }
  }

  // The mirror images in which each game is learnt, beside itself.
  std::size_t mirrors() const { return ways_.size() - 1; }

  FeatureParts parts() const {
    if (features_.windows())
      return WindowParts(*features_.windows(), features_.outlook(), ways_).list();
    FeatureParts parts(features_.shape().inputs);
    for (std::uint32_t feature = 0; feature < parts.size(); ++feature)
      parts[feature] = features_.parts(feature);
    return parts;
  }

  void reseed(std::uint64_t seed) { random_ = Random(seed); }

  // About `count` positions of random games, shuffled; or fewer, where they are large.
  const Samples& draw(const std::vector<const Episode*>& games, std::size_t count) {
    samples_.all.clear();
    samples_.targets.clear();
    samples_.numbers.clear();
    for (std::size_t tries = 0;
         tries < count && samples_.all.size() < count && samples_.numbers.size() < (1 << 22);
         ++tries)
      replay(*games[random_.below(games.size())]);
    random_.shuffle(samples_.all);
    return samples_;
  }

 private:
  // A fair sample of the other moves teaches the same odds as all of them would.
  static constexpr std::size_t most_rivals = 16;

  // Most neighbourhoods are rare. But where many pieces are turned over at each move, a label says
  // little about any one pattern, and what patterns share must count for more.
  static Pace pace_for(const Outlook& outlook) {
    if (outlook.layout == Layout::squares) return {.own_rate = 0.25F};
    return outlook.reads_neighbourhoods ? Pace{.rarest = 0.005F} : Pace{};
  }

  void replay(const Episode& played) {
    if (played.outputs() != samples_.outputs && !played.steps.empty()) fail();
    // The positions of one game are much alike. Those of a grid are large, so each game gives only
    // half of them, and twice as many games fit in.
    const double share = images_.empty() ? 1 : 0.5;
    AnyPosition position = game_.start();
    const std::int16_t* labels = played.labels.data();
    for (const Step& step : played.steps) {
      if (game_.outcome(position)) fail();
      std::vector<AnyMove> moves = game_.legal_moves(position);
      const auto move_at = [&](std::int16_t place) {
        if (static_cast<std::size_t>(place) >= moves.size()) fail();
        return moves[static_cast<std::size_t>(place)];
      };
      AnyPosition child = game_.apply(position, move_at(step.played));
      if (step.labelled && random_.chance(share)) {
        const std::size_t image = images_.empty() ? 0 : random_.below(images_.size());
        const View* view = images_.empty() ? nullptr : &images_[image][features_.viewer(position)];
        add_value(position, view, labels);
        // Only a move's marks can be mirrored.
        if (step.best != Step::none && features_.shape().moves > 0 && moves.size() > 1 &&
            (features_.marks_moves() ? random_.chance(0.5) : image == 0)) {
          const AnyMove best = move_at(step.best);
          if (game_.hooks().plausible_moves) moves = game_.plausible_moves(position);
          add_order(position, view, best, moves);
        }
      }
      position = std::move(child);
      labels += samples_.outputs;
    }
  }

  [[noreturn]] static void fail() {
    throw InputError("the folder's games do not follow these rules");
  }

  std::uint32_t used() const { return static_cast<std::uint32_t>(samples_.numbers.size()); }

  void add_value(const AnyPosition& position, const View* view, const std::int16_t* labels) {
    const std::uint32_t first = used();
    if (view != nullptr) {
      features_.scan(position, board_, spare_);
      features_.windows()->list(board_, *view, samples_.numbers);
    } else {
      features_.list(position, samples_.numbers);
    }
    samples_.all.push_back({static_cast<std::uint32_t>(features_.phase(position)),
                            static_cast<std::uint32_t>(samples_.targets.size()), first,
                            used() - first, 0});
    const Score own = game_.hooks().seats ? 0 : own_share(game_, features_.outlook(), position);
    for (const std::int16_t label : std::span(labels, samples_.outputs)) {
      samples_.targets.push_back({static_cast<float>(label) / label_scale,
                                  static_cast<float>(own) / static_cast<float>(unit_of(game_))});
    }
  }

  void add_order(const AnyPosition& position, const View* view, const AnyMove& best,
                 std::vector<AnyMove>& moves) {
    // Moves without rows are cheap to fit.
    const bool has_own = !features_.shape().moves_read;
    const std::size_t most = has_own ? 2 * most_rivals : most_rivals;
    chosen_.assign(1, best);
    for (std::size_t left = moves.size(); left > 0 && chosen_.size() <= most; --left) {
      if (moves.size() > most + 1) std::swap(moves[left - 1], moves[random_.below(left)]);
      if (!(moves[left - 1] == best)) chosen_.push_back(moves[left - 1]);
    }
    const auto own =
        game_.rules()->all_move_features(position, has_own ? chosen_ : std::vector<AnyMove>());
    for (std::size_t index = 0; index < chosen_.size(); ++index) {
      const std::uint32_t count = used();
      samples_.numbers.push_back(0);
      if (has_own) {
        features_.add_own(own[index], samples_.numbers);
      } else if (features_.marks_moves()) {
        add_marks(position, *view, chosen_[index]);
      } else {
        features_.list(position, chosen_[index], samples_.numbers);
      }
      samples_.numbers[count] = used() - count - 1;
      ++samples_.all.back().moves;
    }
  }

  // The weights that `NetworkTracker::rank_all` adds up.
  void add_marks(const AnyPosition& position, const View& view, const AnyMove& move) {
    const auto add_pattern =
        [&, first = static_cast<std::uint32_t>(features_.shape().moves)](std::uint32_t pattern) {
          samples_.numbers.push_back(first + pattern);
        };
    const Marks marks = features_.marks()->find(game_, position, seat_to_move(game_, position),
                                                move, board_, spare_);
    const std::size_t kind = features_.first_kind(position);
    const auto pattern_of = [&](std::size_t window) {
      return samples_.numbers[samples_.all.back().first + window] -
             features_.windows()->firsts()[window];
    };
    add_pattern(weight_of_path(marks, view, kind, move));
    for (std::size_t role = 0; role < mark_roles; ++role) {
      if (marks[role] == no_mark) continue;
      const std::size_t place = view.places[marks[role]];
      samples_.numbers.push_back(static_cast<std::uint32_t>(features_.row_of(kind + role, place)));
      features_.surroundings()->visit_weights(place, kind + role, pattern_of, add_pattern);
    }
  }

  const AnyGame& game_;
  const Features<AnyGame>& features_;
  std::vector<int> ways_{0};               // The symmetries of the rules,
  std::vector<std::vector<View>> images_;  // and for each of those, each seat's view.
  Random random_;
  Board board_;
  Board spare_;
  Samples samples_;
  std::vector<AnyMove> chosen_;
};

}  // namespace damier::detail::learn
