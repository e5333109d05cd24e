// All that the console says, in English and in French.
#pragma once

#include <array>
#include <damier/console/language.hpp>
#include <damier/core/errors.hpp>

namespace damier::detail {

struct Message {
  std::string_view english;
  std::string_view french;

  std::string in(Language language) const {
    return std::string(language == Language::french ? french : english);
  }
};

namespace messages {

inline constexpr Message another_game{"Another game (y/n)? ", "Une autre partie (o/n) ? "};
inline constexpr Message sides_drawn{"The sides are drawn. ", "Les camps sont tirés au sort. "};
inline constexpr Message ask_players{"Enter the kind of game: ", "Entrez le type de partie: "};
inline constexpr Message players_help{
    "Two letters, for the first and second player: h (human) or o (computer), as in: h o",
    "Deux lettres, pour le premier et le second joueur: h (humain) ou o (ordinateur), comme: "
    "h o"};
inline constexpr Message seats_help{"A letter for each seat, h (human) or o (computer), as in: h",
                                    "Une lettre par place, h (humain) ou o (ordinateur), comme: h"};
inline constexpr Message rolled{"Roll for ", "Lancer pour "};
inline constexpr Message ask_roll{"Enter the roll for ", "Entrez le lancer pour "};
inline constexpr Message dice_help{
    "'dice' changes who rolls: the program, or you, with real dice.",
    "'dice' change qui lance: le programme, ou vous, avec de vrais dés."};
inline constexpr Message you_roll{"You roll the dice from now on.",
                                  "Vous lancez désormais les dés."};
inline constexpr Message program_rolls{"The program rolls the dice from now on.",
                                       "Le programme lance désormais les dés."};
inline constexpr Message dice_are_next{"The dice are next.", "C'est aux dés de jouer."};
inline constexpr Message final_score{"Score: ", "Score: "};
inline constexpr Message final_payoffs{"Payoffs: ", "Gains: "};
inline constexpr Message payoff_legend{"; each is the payoff to expect.",
                                       "; chacun est le gain espéré."};
inline constexpr Message opening{"Opening: ", "Ouverture: "};
inline constexpr Message game_stopped{"The game is stopped.", "La partie est arrêtée."};
inline constexpr Message plays_by_mcts{"This game has no evaluation: the computer plays by MCTS.",
                                       "Ce jeu n'a pas d'évaluation: l'ordinateur joue par MCTS."};
inline constexpr Message too_large_to_solve{
    "This game is too large to solve whole: the computer will search instead.",
    "Ce jeu est trop grand pour être résolu en entier: l'ordinateur fera une recherche."};
inline constexpr Message passes{" cannot move, and passes.",
                                " ne peut pas jouer et passe son tour."};
inline constexpr Message ask_move{"Enter the move for ", "Entrez le coup pour "};
inline constexpr Message needs_assist{" is only allowed with --assist.",
                                      " n'est permis qu'avec --assist."};
inline constexpr Message legal_moves{"Legal moves:", "Coups possibles:"};
inline constexpr Message escape_help{"Esc ends the game.", "Échap arrête la partie."};
inline constexpr Message assist_keys_help{
    "Tab suggests a move, and Backspace takes one back.\nCtrl-A shows each "
    "move's score, and Ctrl-B steps back to study the game.",
    "Tab conseille un coup, et Retour arrière en reprend un.\nCtrl-A donne le "
    "score de chaque coup, et Ctrl-B recule pour étudier la partie."};
inline constexpr Message commands_help{
    "'moves' lists the legal moves, and 00 ends the game, as 'quit' does.",
    "'moves' donne les coups possibles, et 00 arrête la partie, comme 'quit'."};
inline constexpr Message assist_help{"'hint' suggests a move, and 'undo' takes one back.\n",
                                     "'hint' conseille un coup, et 'undo' en reprend un.\n"};
inline constexpr Message nothing_to_undo{"There is no move to take back.",
                                         "Il n'y a aucun coup à reprendre."};
inline constexpr Message position_repeated{"The position is repeated.", "La position est répétée."};
inline constexpr Message game_drawn{"The game is drawn.", "Match nul."};
inline constexpr Message wins{" wins.", " gagne."};
inline constexpr Message you_play{"You play ", "Vous jouez "};
inline constexpr Message study_help{
    "'scores' shows each move's score. 'back [N]' and 'forward [N]' step through the game,\n"
    "and 'try MOVES' plays a line, without changing it. 'paste' takes a position or a game\n"
    "over several lines, and 'load TEXT' on one, or from a file. After these, 'return' goes\n"
    "back to the game, and 'play' starts another from the position shown.",
    "'scores' donne le score de chaque coup. 'back [N]' et 'forward [N]' parcourent la "
    "partie,\n"
    "et 'try COUPS' essaie une suite, sans la changer. 'paste' lit une position ou une partie\n"
    "sur plusieurs lignes, et 'load TEXTE' sur une, ou dans un fichier. Ensuite, 'return'\n"
    "revient à la partie, et 'play' en commence une autre depuis la position montrée."};
inline constexpr Message study_move{"Study, move ", "Étude, coup "};
inline constexpr Message tried_from{", tried from ", ", essai depuis "};
inline constexpr Message game_over{", game over", ", partie finie"};
inline constexpr Message to_play{" to play", " au trait"};
inline constexpr Message paste_help{"Paste it, then a line with only a full stop.",
                                    "Collez-la, puis une ligne avec un seul point."};
inline constexpr Message refused{"Refused: ", "Refusé: "};
inline constexpr Message last_move{"Last move: ", "Dernier coup: "};
inline constexpr Message no_number{" is no number", " n'est pas un nombre"};
inline constexpr Message no_later_move{"There is no later move.", "Il n'y a pas de coup suivant."};
inline constexpr Message no_earlier_move{"There is no earlier move.",
                                         "Il n'y a pas de coup précédent."};
inline constexpr Message game_is_over{"The game is over.", "La partie est finie."};
inline constexpr Message hint{"Hint: ", "Conseil: "};
inline constexpr Message for_side{"For ", "Pour "};
inline constexpr Message score_legend{". = is exact, the rest are estimates",
                                      ". = est exact, le reste est estimé"};
inline constexpr Message distance_legend{"; W5 wins in five plies, and L4 loses in four.",
                                         "; W5 gagne en cinq demi-coups, et L4 perd en quatre."};
inline constexpr Message column_help{"A move is a column's number.",
                                     "Un coup est le numéro d'une colonne."};
inline constexpr Message cell_help{"A move is a row and a column, as in: 2 3, or c2.",
                                   "Un coup est une ligne et une colonne, comme: 2 3, ou c2."};
inline constexpr Message move_refused{"Move refused: ", "Coup refusé: "};
inline constexpr Message moves_left{"Moves left: ", "Coups restants: "};
inline constexpr Message pursuit_help{
    "Step onto the other player to win. One key, or arrow, is one step:\n",
    "Marchez sur l'autre joueur pour gagner. Une touche, ou une flèche, est un pas:\n"};
inline constexpr Message reversi_help{
    "A move is a row and a column, as in: 3 4, or d3. Black is O, and white is X.",
    "Un coup est une ligne et une colonne, comme: 3 4, ou d3. Noir est O, et blanc est X."};
inline constexpr Message black{"BLACK (O)", "les NOIRS (O)"};
inline constexpr Message white{"WHITE (X)", "les BLANCS (X)"};

// For each `Refusal`. The English is in `IllegalMove`.
inline constexpr std::array french_refusals{"n'est pas un coup",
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
                                            "est interdit aux noirs: il fait deux trois ouverts",
                                            "n'est pas un lancer possible"};

}  // namespace messages

inline std::string explain_refusal(Language language, std::string_view typed,
                                   const InputError& error) {
  const auto* illegal = dynamic_cast<const IllegalMove*>(&error);
  const bool translated = illegal != nullptr && language == Language::french;
  return messages::move_refused.in(language) +
         (translated ? in_quotes(typed) + " " +
                           messages::french_refusals[static_cast<std::size_t>(illegal->reason())] +
                           list_choices(": choisissez ", illegal->offers(), " ou ")
                     : printable(error.what())) +
         ".";
}

}  // namespace damier::detail
