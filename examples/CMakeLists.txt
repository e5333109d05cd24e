# damier_program(NAME SOURCE [LIBRARY...]). Its own unit is a target apart, which takes only the
# libraries' flags, so that make compiles it beside them.
function(damier_program name source)
  add_library(${name}_unit OBJECT ${source})
  target_link_libraries(${name}_unit PUBLIC damier_flags)
  foreach(library damier_cli ${ARGN})
    target_compile_definitions(${name}_unit PRIVATE $<TARGET_PROPERTY:${library},INTERFACE_COMPILE_DEFINITIONS>)
    target_compile_options(${name}_unit PRIVATE $<TARGET_PROPERTY:${library},INTERFACE_COMPILE_OPTIONS>)
  endforeach()
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}_unit ${ARGN} damier::cli)
  set_target_properties(${name} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endfunction()

damier_program(reversi reversi.cpp reversi_engine)
damier_program(in_a_row in_a_row.cpp in_a_row_engine)
damier_program(pursuit pursuit.cpp)
damier_program(train train.cpp reversi_engine in_a_row_engine)
foreach(name breakthrough draughts hex kalah pig party_pig ur backgammon 2048 peg_solitaire four_colours)
  damier_program(${name} library/${name}.cpp)
endforeach()
if(UNIX)
  damier_program(referee referee.cpp)
  target_compile_options(referee_unit PRIVATE -Og)  # It searches nothing.
endif()

# The same program under the name that Gomocup's managers need.
add_custom_command(TARGET in_a_row POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:in_a_row>
  $<TARGET_FILE_DIR:in_a_row>/pbrain-damier${CMAKE_EXECUTABLE_SUFFIX})
add_custom_target(pbrain-damier DEPENDS in_a_row)

foreach(name background classic_in_a_row classic_versions compare_evaluations nim)
  add_executable(${name} library/${name}.cpp)
  target_link_libraries(${name} PRIVATE damier_flags)
endforeach()
target_link_libraries(classic_in_a_row PRIVATE in_a_row_engine)
target_link_libraries(classic_versions PRIVATE in_a_row_engine)
