damier_require(CLI11 CLIUtils/CLI11 v2.4.2)

add_library(damier_arguments OBJECT common/arguments.cpp)
target_link_libraries(damier_arguments PRIVATE damier_flags CLI11::CLI11)

add_library(damier_common STATIC $<TARGET_OBJECTS:damier_arguments>
  common/files.cpp common/game_rows.cpp common/games.cpp common/plots.cpp common/position_lines.cpp
  common/settings.cpp common/standings.cpp common/svg.cpp common/system.cpp common/table.cpp)
target_link_libraries(damier_common PUBLIC damier_flags)
if(NOT MSVC)
  # None of this is hot, and the first run waits for it to compile.
  target_compile_options(damier_arguments PRIVATE -O0)
  target_compile_options(damier_common PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

function(damier_program name)
  add_executable(${name} ${name}.cpp ${ARGN})
  target_link_libraries(${name} PRIVATE damier_common)
endfunction()

damier_program(reversi)
damier_program(in_a_row)
damier_program(pursuit)
damier_program(train train/in_a_row.cpp train/reversi.cpp train/self_play.cpp)
if(UNIX)
  damier_program(referee referee/process.cpp)
endif()

# The same program under the name that Gomocup's managers need.
add_custom_command(TARGET in_a_row POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:in_a_row>
  $<TARGET_FILE_DIR:in_a_row>/pbrain-damier${CMAKE_EXECUTABLE_SUFFIX})
add_custom_target(pbrain-damier DEPENDS in_a_row)

foreach(name background classic_in_a_row compare_evaluations kalah nim)
  add_executable(${name} library/${name}.cpp)
  target_link_libraries(${name} PRIVATE damier_flags)
endforeach()
