option(DAMIER_FUZZ "Build the fuzzer (needs Clang)" OFF)
damier_require(doctest doctest/doctest v2.4.11)

add_library(test_flags INTERFACE)
target_link_libraries(test_flags INTERFACE damier_flags doctest::doctest)
target_include_directories(test_flags INTERFACE .)
target_compile_definitions(test_flags INTERFACE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  DAMIER_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

add_library(test_main OBJECT unit/main.cpp)
target_link_libraries(test_main PUBLIC test_flags)

# damier_test(NAME LEVEL FILE...). The files are compiled as one unit, so that each engine is
# instantiated once, in a target NAME_unit that does not wait for its libraries. Tests take longer
# to optimise than to run, so LEVEL replaces Release's.
function(damier_test name level)
  list(TRANSFORM ARGN REPLACE ".+" "unit/\\0.cpp")
  add_library(${name}_unit OBJECT ${ARGN})
  target_link_libraries(${name}_unit PUBLIC test_flags)
  if(NOT MSVC)
    target_compile_options(${name}_unit PRIVATE $<$<CONFIG:Release>:${level}>)
  endif()
  set_target_properties(${name}_unit PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 OPTIMIZE_DEPENDENCIES ON)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}_unit test_main)
endfunction()

damier_test(rule_tests -Og reversi_rules in_a_row_rules renju_rules pursuit_rules text)
damier_test(thread_tests -Og threads)
target_link_libraries(thread_tests_unit PUBLIC reversi_engine in_a_row_engine)
add_test(NAME rule_tests COMMAND rule_tests)
add_test(NAME thread_tests COMMAND thread_tests)
if(NOT DAMIER_EXAMPLES)
  return()
endif()

damier_test(library_tests -Og search solve mcts retrograde limits check_game classic console play
  protocols formats game_files book web)

# Of the common half, these tests and the fuzzer need only the parser. A build with the fuzzer makes
# no program, so there the parser is compiled alone.
if(DAMIER_FUZZ)
  add_library(test_parser STATIC ${PROJECT_SOURCE_DIR}/src/parser.cpp)
  target_link_libraries(test_parser PUBLIC damier_flags PRIVATE CLI11::CLI11)
  target_compile_options(test_parser PRIVATE -O0)
  target_compile_definitions(test_parser PUBLIC DAMIER_CLI_COMPILED)
else()
  add_library(test_parser INTERFACE)
  target_link_libraries(test_parser INTERFACE $<LINK_ONLY:damier::cli>)
  target_compile_definitions(test_parser INTERFACE DAMIER_CLI_COMPILED)
endif()
target_link_libraries(library_tests_unit PUBLIC test_parser reversi_engine in_a_row_engine)

damier_test(any_game_tests -Og selective repetition any_game balance)
add_test(NAME any_game_tests COMMAND any_game_tests)
damier_test(chance_tests -Og chance chance_play)
add_test(NAME chance_tests COMMAND chance_tests)
damier_test(table_tests -Og tables)
add_test(NAME table_tests COMMAND table_tests)
damier_test(learning_tests -O1 network training)
if(DAMIER_FUZZ)  # Training runs long enough to pay for that level, and under the sanitizers too.
  target_compile_options(learning_tests_unit PRIVATE -O1)
endif()
add_test(NAME learning_tests COMMAND learning_tests)
add_test(NAME solver_tests COMMAND library_tests --test-case=solve:*)
add_test(NAME library_tests COMMAND library_tests --test-case-exclude=solve:*)

add_executable(signature consumer/signature.cpp)
target_link_libraries(signature PRIVATE damier_flags reversi_engine in_a_row_engine)
target_compile_options(signature PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

if(DAMIER_FUZZ)
  add_executable(fuzz fuzz/fuzz.cpp)
  target_include_directories(fuzz PRIVATE .)
  target_link_libraries(fuzz PRIVATE test_parser reversi_engine in_a_row_engine -fsanitize=fuzzer)
endif()

if(UNIX)
  foreach(script package headers commands manual dice balance tables compile_errors tournament referee)
    add_test(NAME ${script} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/scripts/${script}.sh
      ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
  endforeach()
  # The longest come first, so that two cores end together.
  set_tests_properties(package headers manual commands PROPERTIES COST 100)
endif()
