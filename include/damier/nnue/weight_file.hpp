// A network as a file: a sealed line, a line each for the game, its features, the layers and the
// options, then numbers.
#pragma once

#include <damier/core/detail/packing.hpp>
#include <damier/nnue/network.hpp>
#include <string>
#include <string_view>
#include <unordered_map>

namespace damier::detail::learn {

inline constexpr std::string_view weights_kind = "damier-weights";
inline constexpr int weights_version = 3;
inline constexpr std::string_view no_network = "no network";
inline constexpr int largest_number = (1 << 20) - 1;

template <class Number>
void read_within(NumberReader& reader, Number& number, int most) {
  const int value = reader.read();
  if (value < -most || value > most)
    throw InputError("a weight of " + std::to_string(value) + " is out of range");
  number = static_cast<Number>(value);
}

// Each row starts with 0 if it is all zeros, 1 if its numbers follow, or 1 + n if it repeats the
// one n rows back. Most features are never met, and many are mirror images.
template <std::size_t Width, class Number>
void write_rows(NumberWriter& writer, const std::vector<Row<Width, Number>>& rows) {
  std::unordered_map<std::string_view, std::size_t> last_seen;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (rows[index].of == std::array<Number, Width>{}) {
      writer.write(0);
      continue;
    }
    const auto [seen, fresh] = last_seen.try_emplace(
        {reinterpret_cast<const char*>(&rows[index]), sizeof(rows[index])}, index);
    writer.write(static_cast<int>(1 + index - std::exchange(seen->second, index)));
    if (!fresh) continue;
    for (const Number number : rows[index].of) writer.write(number);
  }
}

template <std::size_t Width, class Number>
void read_rows(NumberReader& reader, std::vector<Row<Width, Number>>& rows, int most) {
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto code = static_cast<std::size_t>(reader.read());
    if (code > index + 1) throw InputError("the weights are damaged");
    if (code > 1) rows[index] = rows[index + 1 - code];
    if (code != 1) continue;
    for (Number& number : rows[index].of) read_within(reader, number, most);
  }
}

// Calls `visit(number, most)` in the order of the file.
template <class AnyHead, class Visitor>
void visit_head(AnyHead& head, Visitor visit) {
  for (auto& number : head.to_hidden) visit(number, largest_head_weight);
  for (auto& number : head.hidden_bias) visit(number, largest_bias);
  for (auto& number : head.from_hidden) visit(number, largest_head_weight);
  for (auto& number : head.from_sums) visit(number, largest_head_weight);
  visit(head.bias, largest_bias);
}

template <class AnyNetwork, class Visitor>
void visit_all_but_rows(AnyNetwork& network, Visitor visit) {
  for (auto& head : network.heads) visit_head(head, visit);
  for (auto& weight : network.move_weights) visit(weight, largest_number);
  for (auto& error : network.forecasts.errors) visit(error, largest_number);
  for (auto& weight : network.move_patterns) visit(weight, INT16_MAX);
}

DAMIER_DETAIL_COLD inline std::string describe_layers(const Shape& shape, std::size_t width,
                                                      bool byte_rows) {
  return std::to_string(shape.inputs) + " features of " + std::to_string(width) +
         (byte_rows ? " bytes, " : " words, ") + std::to_string(shape.phases) + " phases, " +
         std::to_string(shape.moves) + (shape.moves_read ? " move rows" : " move weights") +
         (shape.move_patterns > 0 ? ", " + std::to_string(shape.move_patterns) + " move patterns"
                                  : "");
}

template <class Net>
std::string describe_layers(const Shape& shape) {
  return describe_layers(shape, Net::width, Net::byte_rows);
}

DAMIER_DETAIL_COLD inline std::string seal_weights(const Shape& shape, std::string_view layers,
                                                   std::string_view numbers) {
  std::string text = shape.game + '\n' + shape.features + '\n';
  text.append(layers).append("\n").append(format_options(shape.options)).append("\n");
  return seal(weights_kind, weights_version, text.append(numbers));
}

template <class Net>
std::string write_weights(const Net& network) {
  NumberWriter writer;
  write_rows(writer, network.rows);
  write_rows(writer, network.move_rows);
  visit_all_but_rows(network, [&](int number, int /*most*/) { writer.write(number); });
  return seal_weights(network.shape, describe_layers<Net>(network.shape), writer.bytes());
}

// Weights with which a game plays by its own evaluation, or as it does without one.
inline std::string write_no_network(const Shape& shape) {
  return seal_weights(shape, no_network, "");
}

// A file whose seal has been checked.
class WeightFile {
 public:
  explicit WeightFile(std::string_view file)
      : WeightFile(unseal(weights_kind, 2, weights_version, file)) {}

  int version() const { return version_; }
  std::string_view features() const { return features_; }
  std::string_view layers() const { return layers_; }
  const std::optional<std::string>& options() const { return options_; }
  bool has_network() const { return layers_ != no_network; }

  // The same network in the current format, under this name and these options.
  std::string resealed(const std::string& game, const std::optional<std::string>& options) const {
    return seal_weights({.game = game, .features = std::string(features_), .options = options},
                        layers_, numbers_);
  }

  // Throws `InputError` if it was trained for something else.
  DAMIER_DETAIL_COLD void require_game(const Shape& shape) const {
    require_same("are for ", features_, shape.features);
    if (game_ == shape.game) return;
    throw InputError("the weights are for another game, or other rules: " + in_quotes(game_) +
                     ", not " + in_quotes(shape.game));
  }

  // So does this.
  template <class Net>
  Net read(const Shape& shape) const {
    require_game(shape);
    require_same("have ", layers_, describe_layers<Net>(shape));
    Net network(shape);
    NumberReader reader(numbers_);
    read_rows(reader, network.rows, Net::largest_weight);
    read_rows(reader, network.move_rows, largest_head_weight);
    visit_all_but_rows(network, [&](auto& number, int most) { read_within(reader, number, most); });
    return network;
  }

 private:
  explicit WeightFile(const Unsealed& file)
      : version_(file.version),
        numbers_(file.payload),
        game_(take_line()),
        features_(take_line()),
        layers_(take_line()),
        options_(version_ > 2 ? read_options(take_line()) : std::nullopt) {}

  static void require_same(const char* verb, std::string_view found, const std::string& wanted) {
    if (found == wanted) return;
    throw InputError(std::string("the weights ") + verb + printable(found.substr(0, 200)) +
                     ", but this game has " + wanted);
  }

  std::string_view take_line() {
    const std::size_t end = numbers_.find('\n');
    if (end == std::string_view::npos) throw InputError("the weights are cut short");
    return std::exchange(numbers_, numbers_.substr(end + 1)).substr(0, end);
  }

  int version_;
  std::string_view numbers_;
  std::string_view game_;
  std::string_view features_;
  std::string_view layers_;
  std::optional<std::string> options_;
};

// A game's own older formats have neither of these lines.
inline std::optional<std::string> options_in(std::string_view file) {
  return file.starts_with(weights_kind) ? WeightFile(file).options() : std::nullopt;
}

inline bool has_network(std::string_view file) {
  return !file.starts_with(weights_kind) || WeightFile(file).has_network();
}

}  // namespace damier::detail::learn
