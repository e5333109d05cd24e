cmake_minimum_required(VERSION 3.21)
project(dominoes LANGUAGES CXX)

find_package(damier 1.0 REQUIRED)
damier_add_page(dominoes HEADER dominoes.hpp GAME Dominoes TITLE "Dominoes \"4\"")
damier_add_page(summit HEADER summit.hpp GAME Summit ABOUT "Get both climbers to the top.")
damier_add_page(kalah HEADER small_kalah.hpp GAME "small_kalah()"
  BOOK losing.book TABLE ../../samples/kalah-1.table)
