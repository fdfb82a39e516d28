# This folder is a whole project, which builds against an installed Oriel.
cmake_minimum_required(VERSION 3.29)
project(first_picture LANGUAGES CXX)

if(NOT TARGET oriel::oriel)
    find_package(oriel 0.1 REQUIRED)
endif()
add_executable(example_first_picture main.cpp)
target_link_libraries(example_first_picture PRIVATE oriel::oriel)
