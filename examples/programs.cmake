# What the project's own programs share. None of it reaches a project that only uses the library.
option(DAMIER_NATIVE "Build the programs for this machine's processor" ON)
option(DAMIER_WERROR "Treat warnings as errors" OFF)

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT multi_config AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(damier_flags INTERFACE)
target_link_libraries(damier_flags INTERFACE damier::damier)
target_include_directories(damier_flags INTERFACE ${PROJECT_SOURCE_DIR}/examples)
if(MSVC)
  target_compile_options(damier_flags INTERFACE /W4 /utf-8 /bigobj $<$<BOOL:${DAMIER_WERROR}>:/WX>)
else()
  target_compile_options(damier_flags INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    $<$<BOOL:${DAMIER_WERROR}>:-Werror> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-march=native DAMIER_HAS_NATIVE)
  if(DAMIER_NATIVE AND DAMIER_HAS_NATIVE AND NOT CMAKE_CROSSCOMPILING)
    target_compile_options(damier_flags INTERFACE -march=native)
  endif()
endif()

# Takes the system's package, or else fetches a pinned release.
macro(damier_require package repository tag)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    include(FetchContent)
    FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git
      GIT_TAG ${tag} GIT_SHALLOW ON)
    FetchContent_MakeAvailable(${package})
  endif()
endmacro()
target_link_libraries(damier_cli PRIVATE damier_flags)
