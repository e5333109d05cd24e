# A project of someone else's.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(DAMIER_URL)
  include(FetchContent)
  FetchContent_Declare(damier GIT_REPOSITORY ${DAMIER_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(damier)
else()
  find_package(damier 1.0 REQUIRED)
endif()

# Its two units are built for different processors, and pass a position between them.
add_executable(play_a_move play_a_move.cpp native_unit.cpp)
target_link_libraries(play_a_move PRIVATE damier::damier)
if(CMAKE_SYSTEM_PROCESSOR MATCHES x86_64)
  set_source_files_properties(native_unit.cpp PROPERTIES COMPILE_OPTIONS -march=native)
endif()

add_executable(public_api public_api.cpp)
target_link_libraries(public_api PRIVATE damier::damier)

if(TARGET damier::cli)
  add_executable(one_line one_line.cpp)
  target_link_libraries(one_line PRIVATE damier::cli)
  add_executable(one_draughts ../../examples/library/draughts.cpp)
  target_link_libraries(one_draughts PRIVATE damier::cli)
  add_executable(one_ur ../../examples/library/ur.cpp)
  target_link_libraries(one_ur PRIVATE damier::cli)
  set_target_properties(one_draughts one_ur PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
