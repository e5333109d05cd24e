cmake_minimum_required(VERSION 3.21)
project(damier VERSION 1.1.0 DESCRIPTION "Search and solving for board games" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(doctest QUIET)
endif()
set(tests_by_default OFF)
if(PROJECT_IS_TOP_LEVEL AND doctest_FOUND)
  set(tests_by_default ON)
endif()

option(DAMIER_PORTABLE "Keep all vector kernels out" OFF)
option(DAMIER_EXAMPLES "Build the programs" ${PROJECT_IS_TOP_LEVEL})
option(DAMIER_TESTS "Build the tests" ${tests_by_default})
option(DAMIER_BENCH "Build the benchmarks" OFF)
option(DAMIER_WEB "Build the web page, which needs Emscripten" OFF)
option(DAMIER_INSTALL "Install the headers and the package" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
find_package(Threads REQUIRED)

add_library(damier INTERFACE)
add_library(damier::damier ALIAS damier)
target_compile_features(damier INTERFACE cxx_std_20)
target_link_libraries(damier INTERFACE Threads::Threads)
target_include_directories(damier INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(DAMIER_PORTABLE)
  target_compile_definitions(damier INTERFACE DAMIER_PORTABLE)
endif()

include(cmake/cli.cmake)
damier_add_cli(${PROJECT_SOURCE_DIR}/src)

set_property(GLOBAL PROPERTY DAMIER_PAGE_SOURCES ${PROJECT_SOURCE_DIR}/examples/web)
include(cmake/web_page.cmake)

if(PROJECT_IS_TOP_LEVEL)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.hpp)
  add_custom_command(OUTPUT single/damier.hpp single/damier_search.hpp
    COMMAND ${CMAKE_COMMAND} -DINCLUDE=${PROJECT_SOURCE_DIR}/include -DOUTPUT=${PROJECT_BINARY_DIR}/single
      -P ${PROJECT_SOURCE_DIR}/cmake/single_header.cmake
    DEPENDS ${headers} cmake/single_header.cmake)
  add_custom_target(single_header ALL DEPENDS single/damier.hpp)
endif()

if(DAMIER_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/damier)
  file(WRITE ${PROJECT_BINARY_DIR}/damierConfig.cmake [[
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/damierTargets.cmake")
set_property(GLOBAL PROPERTY DAMIER_PAGE_SOURCES "${CMAKE_CURRENT_LIST_DIR}/page")
include("${CMAKE_CURRENT_LIST_DIR}/web_page.cmake")
if(NOT TARGET damier::cli)
  include("${CMAKE_CURRENT_LIST_DIR}/cli.cmake")
  damier_add_cli("${CMAKE_CURRENT_LIST_DIR}/src")
endif()
]])
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(WRITE ${PROJECT_BINARY_DIR}/damier.pc "Name: damier
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Cflags: -std=c++20 -pthread -I\${pcfiledir}/${to_headers}
Libs: -pthread
")
  install(FILES ${PROJECT_BINARY_DIR}/damier.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
  write_basic_package_version_file(damierConfigVersion.cmake
    COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
  install(TARGETS damier EXPORT damierTargets)
  install(EXPORT damierTargets NAMESPACE damier:: DESTINATION ${package_dir})
  install(FILES ${PROJECT_BINARY_DIR}/damierConfig.cmake
    ${PROJECT_BINARY_DIR}/damierConfigVersion.cmake cmake/cli.cmake cmake/web_page.cmake cmake/page_file.cmake
    DESTINATION ${package_dir})
  install(DIRECTORY src DESTINATION ${package_dir})
  install(FILES examples/web/index.html examples/web/style.css examples/web/board.css
    examples/web/icon.svg examples/web/tsconfig.json DESTINATION ${package_dir}/page)
  install(DIRECTORY examples/web/src DESTINATION ${package_dir}/page)
  install(DIRECTORY include/damier TYPE INCLUDE)
  install(FILES LICENSE TYPE DOC)
  if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME damier-${PROJECT_VERSION})
    include(CPack)
  endif()
endif()

if(DAMIER_EXAMPLES OR DAMIER_TESTS OR DAMIER_BENCH)
  include(examples/programs.cmake)
endif()
if(DAMIER_TESTS)  # Its units are the longest, so make should start them first.
  enable_testing()
  add_subdirectory(tests)
endif()
if(DAMIER_EXAMPLES)
  add_subdirectory(examples)
endif()
if(DAMIER_WEB)
  add_subdirectory(examples/web)
endif()
if(DAMIER_BENCH)
  add_subdirectory(bench)
endif()
