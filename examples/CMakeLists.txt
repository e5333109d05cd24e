# The program's own units are a target apart, so that make compiles them beside the common half.
function(damier_program name)
  add_library(${name}_units OBJECT ${ARGN})
  target_link_libraries(${name}_units PUBLIC damier_flags)
  target_compile_definitions(${name}_units PRIVATE
    $<TARGET_PROPERTY:damier_cli,INTERFACE_COMPILE_DEFINITIONS>)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}_units damier::cli)
endfunction()

foreach(name reversi in_a_row pursuit train)
  damier_program(${name} ${name}.cpp)
endforeach()
foreach(name breakthrough draughts hex kalah)
  damier_program(${name} library/${name}.cpp)
endforeach()
if(UNIX)
  damier_program(referee referee.cpp)
endif()

# The same program under the name that Gomocup's managers need.
add_custom_command(TARGET in_a_row POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:in_a_row>
  $<TARGET_FILE_DIR:in_a_row>/pbrain-damier${CMAKE_EXECUTABLE_SUFFIX})
add_custom_target(pbrain-damier DEPENDS in_a_row)

foreach(name background classic_in_a_row classic_versions compare_evaluations nim)
  add_executable(${name} library/${name}.cpp)
  target_link_libraries(${name} PRIVATE damier_flags)
endforeach()
