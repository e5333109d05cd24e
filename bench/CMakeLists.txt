set(BENCHMARK_ENABLE_TESTING OFF)
damier_require(benchmark google/benchmark v1.8.5)

add_executable(bench games.cpp)
target_include_directories(bench PRIVATE ../tests)
target_link_libraries(bench PRIVATE damier_flags benchmark::benchmark)

add_executable(your_game your_game.cpp)
target_link_libraries(your_game PRIVATE damier_flags benchmark::benchmark)

add_executable(chance EXCLUDE_FROM_ALL chance.cpp)
target_link_libraries(chance PRIVATE damier_flags benchmark::benchmark)

add_executable(random_games EXCLUDE_FROM_ALL random_games.cpp)
target_link_libraries(random_games PRIVATE damier_flags benchmark::benchmark)

add_executable(endings EXCLUDE_FROM_ALL endings.cpp)
target_link_libraries(endings PRIVATE damier_flags)

add_executable(retrain EXCLUDE_FROM_ALL retrain.cpp)
target_link_libraries(retrain PRIVATE damier_flags)

if(DAMIER_EXAMPLES)
  foreach(name amazons ataxx bare_four flying_men gnubg)
    damier_program(${name} ${name}.cpp)
    set_target_properties(${name} ${name}_unit PROPERTIES EXCLUDE_FROM_ALL ON)
  endforeach()
  target_include_directories(bare_four_unit PRIVATE ../tests)
endif()
