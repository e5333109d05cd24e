// The languages that the console speaks.
#pragma once

#include <array>
#include <cstdint>
#include <damier/core/errors.hpp>
#include <string>
#include <string_view>

namespace damier {

/// The language of the prompts.
enum class Language : std::uint8_t { english, french };

namespace detail {

inline std::string choose_words(Language language, std::string_view english,
                                std::string_view french) {
  return std::string(language == Language::french ? french : english);
}

inline std::string explain_refusal(Language language, std::string_view typed,
                                   const InputError& error) {
  constexpr std::array french{"n'est pas un coup",
                              "n'est pas un coup permis",
                              "vient après la fin de la partie",
                              "est hors du plateau",
                              "est une case déjà occupée",
                              "ne retourne aucun pion",
                              "est refusé: un coup est possible",
                              "est une colonne pleine",
                              "est un mur",
                              "n'est pas une case voisine",
                              "est interdit aux noirs: il aligne six pierres ou plus",
                              "est interdit aux noirs: il fait deux quatre",
                              "est interdit aux noirs: il fait deux trois ouverts"};
  const auto* illegal = dynamic_cast<const IllegalMove*>(&error);
  const bool translated = illegal != nullptr && language == Language::french;
  return choose_words(language, "Move refused: ", "Coup refusé: ") +
         (translated
              ? in_quotes(typed) + " " + french[static_cast<std::size_t>(illegal->reason())] +
                    list_choices(": choisissez ", illegal->offers(), " ou ")
              : printable(error.what())) +
         ".";
}

}  // namespace detail
}  // namespace damier
