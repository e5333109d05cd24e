# damier::cli: the half of a program that is the same for every game. It is compiled once, in the
# build that links it, from the files in `sources`. A Debug build is the quick build: there the
# searches are compiled once too, and a game's own unit holds only its rules.
option(DAMIER_QUICK "Make every build the quick build, and not only Debug" OFF)

function(damier_add_cli sources)
  set(quick "$<OR:$<CONFIG:Debug>,$<BOOL:${DAMIER_QUICK}>>")
  add_library(damier_cli STATIC EXCLUDE_FROM_ALL
    ${sources}/commands.cpp ${sources}/learning.cpp ${sources}/parser.cpp ${sources}/tables.cpp
    "$<${quick}:${sources}/quick.cpp>")
  add_library(damier::cli ALIAS damier_cli)
  set_target_properties(damier_cli PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_compile_definitions(damier_cli PUBLIC DAMIER_CLI_COMPILED "$<${quick}:DAMIER_QUICK>")
  target_link_libraries(damier_cli PUBLIC damier::damier)

  # Only those who link it need CLI11: the system's, or one that they have already added.
  if(NOT TARGET CLI11::CLI11)
    find_package(CLI11 QUIET)
  endif()
  target_link_libraries(damier_cli PUBLIC $<TARGET_NAME_IF_EXISTS:CLI11::CLI11>)

  # Reading the headers is most of the quick build's work, and they do not change from edit to edit.
  target_precompile_headers(damier_cli INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:<damier/cli/program.hpp$<ANGLE-R>>")

  # Every link would copy its debugging information, and nobody steps through it. Each unit is
  # optimised as much as it is hot.
  if(MSVC)
    target_compile_options(damier_cli PRIVATE /utf-8 /bigobj)
  else()
    target_compile_options(damier_cli PRIVATE -g0 -O1 $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
    set_source_files_properties(${sources}/parser.cpp PROPERTIES COMPILE_OPTIONS -O0)
    set_source_files_properties(${sources}/learning.cpp ${sources}/quick.cpp ${sources}/tables.cpp
      PROPERTIES COMPILE_OPTIONS -O2)
  endif()
endfunction()
