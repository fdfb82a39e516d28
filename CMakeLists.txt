cmake_minimum_required(VERSION 3.29)
project(oriel VERSION 0.1.0 LANGUAGES CXX)

option(ORIEL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ORIEL_TRACY "Report every pass to the Tracy profiler" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

include(cmake/layers.cmake)
include(cmake/shaders.cmake)

add_subdirectory(src/base)
add_subdirectory(src/asset)
add_subdirectory(src/proxy)
add_subdirectory(src/gpu)
add_subdirectory(src/render)

add_subdirectory(src/scene)
add_subdirectory(src/engine)
add_subdirectory(bench)
add_subdirectory(apps/cli)

if(ORIEL_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
