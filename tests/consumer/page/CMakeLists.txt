cmake_minimum_required(VERSION 3.21)
project(dominoes LANGUAGES CXX)

find_package(damier 1.0 REQUIRED)
damier_add_page(dominoes HEADER dominoes.hpp GAME Dominoes TITLE "Dominoes \"4\"")
