// `--vary`: the game under each value of some of its options.
#pragma once

#include <damier/app/game_files.hpp>
#include <set>

namespace damier::detail::app {

inline constexpr std::size_t most_variants = 100;

struct VariedOption {
  ProgramOption option;
  std::vector<std::string> values;  // A flag's are `on` and `off`.

  std::string word(const std::string& value) const { return option.name.substr(2) + "=" + value; }
};

struct Variant {
  std::string name;  // Such as `size=5 align=4`; empty where nothing varies.
  Setup setup;
  std::string start;  // For `parse_position`.
};

// `align=3,4`. A flag may stand alone.
inline VariedOption read_varied(const std::string& text,
                                const std::vector<ProgramOption>& options) {
  const std::size_t equals = text.find('=');
  std::string name(trim(text.substr(0, equals)));
  if (!name.starts_with("--")) name.insert(0, "--");
  const auto option = std::ranges::find(options, name, &ProgramOption::name);
  if (option == options.end()) {
    std::vector<std::string> names;
    for (const ProgramOption& own : options) {
      if (own.name.starts_with("--")) names.push_back(own.name.substr(2));
    }
    throw InputError(
        in_quotes(name.substr(2)) + " is not an option of this game" +
        (names.empty() ? ", which has none" : list_choices(", which has ", names, " and ")));
  }
  const bool is_flag = option->value.empty();
  if (is_flag && equals == std::string::npos) return {*option, {"off", "on"}};
  VariedOption varied{*option, {}};
  const std::string list = equals == std::string::npos ? "" : text.substr(equals + 1);
  for (std::size_t first = 0, last = 0; last != std::string::npos; first = last + 1) {
    last = list.find(',', first);
    const std::string value(trim(list.substr(first, last - first)));
    if (value.empty())
      throw InputError("a value is missing: give them with commas between, after " +
                       varied.word(""));
    if (is_flag && value != "on" && value != "off")
      throw InputError(name + " is a flag, so " + in_quotes(value) + " must be on or off");
    if (contains(varied.values, value)) throw InputError(in_quotes(value) + " is there twice");
    varied.values.push_back(value);
  }
  return varied;
}

inline std::vector<VariedOption> read_varied(const AnyProgram& program,
                                             const Arguments& arguments) {
  std::vector<VariedOption> all;
  std::set<std::string> names;
  std::size_t variants = 1;
  for (const std::string& text : arguments.balance.varied) {
    with_error_source("--vary " + in_quotes(text), [&] {
      all.push_back(read_varied(text, program.options));
      if (!names.insert(all.back().option.name).second) throw InputError("it is varied already");
      variants *= all.back().values.size();
      if (variants > most_variants) throw InputError("past the limit of 100 sets of rules");
    });
  }
  return all;
}

inline void require_compatible(const std::vector<ProgramOption>& options,
                               const OptionValues& values) {
  for (const ProgramOption& option : options) {
    for (const std::string_view other : split_words(option.excludes)) {
      if (values.has(option.name) && values.has(std::string(other)))
        throw InputError(option.name + " excludes " + std::string(other));
    }
  }
}

// The last option varies fastest. Every game is made here, so a bad value is named at once.
inline std::vector<Variant> variants_of(const AnyProgram& program, const Arguments& arguments,
                                        const std::vector<VariedOption>& varied) {
  std::size_t count = 1;
  for (const VariedOption& one : varied) count *= one.values.size();
  std::vector<Variant> variants;
  for (std::size_t index = 0; index < count; ++index) {
    Arguments own = arguments;
    std::string name;
    for (std::size_t stride = count; const VariedOption& one : varied) {
      stride /= one.values.size();
      const std::string& value = one.values[index / stride % one.values.size()];
      name.append(name.empty() ? "" : " ").append(one.word(value));
      const bool is_flag = one.option.value.empty();
      own.own.given[one.option.name] = is_flag ? "" : value;
      if (is_flag && value == "off") own.own.given.erase(one.option.name);
    }
    const auto add = [&] {
      require_compatible(program.options, own.own);
      const Setup setup = set_up_at_position(program, own);
      if (setup.given && !varied.empty())
        throw InputError("a saved game has rules of its own; give --position its moves");
      variants.push_back({name, setup, setup.position_text(own)});
    };
    varied.empty() ? add() : with_error_source("--vary " + printable(name), add);
  }
  return variants;
}

}  // namespace damier::detail::app
