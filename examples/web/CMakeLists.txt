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
  draughts ../library/draughts.hpp "Draughts{}")
