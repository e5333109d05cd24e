# Joins the files of assets/report/ into one header, which is committed so that the headers need no
# build step. After changing them, run: cmake -P cmake/embed_report.cmake
cmake_minimum_required(VERSION 3.21)
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
if(NOT OUTPUT)
  set(OUTPUT ${root}/include/damier/report/page_template.hpp)
endif()

file(READ ${root}/assets/report/page.html page)
foreach(name style.css script.js)
  file(READ ${root}/assets/report/${name} text)
  string(REPLACE "{{${name}}}" "\n${text}" page "${page}")
endforeach()
string(REPLACE "\\" "\\\\" page "${page}")
string(REPLACE "\"" "\\\"" page "${page}")
string(REPLACE "?" "\\?" page "${page}")  # Two in a row could start a trigraph.
string(REPLACE "\n" "\\n" page "${page}")
file(WRITE ${OUTPUT} "// Made from assets/report/ by cmake/embed_report.cmake. Do not edit.
// clang-format off
#pragma once

#include <damier/core/detail/compiler.hpp>
#include <string_view>

namespace damier::detail::app {

inline constexpr std::string_view page_template = \"${page}\";

}  // namespace damier::detail::app
")
