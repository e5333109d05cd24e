# A maze goes into the menu as a record's rules have it.
foreach(maze cellar ledge serpent)
  file(STRINGS ../mazes/${maze}.txt rows)
  list(JOIN rows / ${maze})
endforeach()

if(DAMIER_WERROR)
  set(DAMIER_PAGE_FLAGS -Wall -Wextra -Wpedantic -Werror)
endif()
damier_add_page(page MENU games.json MODULES
  in_a_row ../in_a_row.hpp "in_a_row_program()"
  reversi ../reversi.hpp "reversi_program()"
  pursuit ../pursuit.hpp "pursuit_program<damier::Pursuit>()"
  hex ../library/hex.hpp "Hex{}"
  breakthrough ../library/breakthrough.hpp "Breakthrough{}"
  draughts ../library/draughts.hpp "Draughts{}"
  kalah ../library/kalah_program.hpp "kalah_program<CountedKalah>()"
  backgammon ../library/backgammon_board.hpp "BackgammonBoard{}"
  ur ../library/ur_program.hpp "ur_program<Ur>()"
  pig ../library/pig_program.hpp "pig_program<CountedPig>()"
  party_pig ../library/party_pig_program.hpp "party_pig_program<CountedPartyPig>()"
  four_colours ../library/four_colours_program.hpp "four_colours_program<FourColours>()"
  2048 ../library/2048_program.hpp "program_of_2048<Game2048>()"
  peg_solitaire ../library/peg_solitaire.hpp "PegSolitaire{}"
  WEIGHTS
  hex weights/hex.weights
  breakthrough weights/breakthrough.weights
  draughts weights/draughts.weights
  backgammon weights/backgammon.weights)
