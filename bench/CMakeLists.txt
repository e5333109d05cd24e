set(BENCHMARK_ENABLE_TESTING OFF)
damier_require(benchmark google/benchmark v1.8.5)

add_executable(bench games.cpp)
target_include_directories(bench PRIVATE ../tests)
target_link_libraries(bench PRIVATE damier_flags benchmark::benchmark)
