find_package(fmt REQUIRED)

oriel_layer(bench)
target_link_libraries(oriel_bench PUBLIC oriel::oriel PRIVATE fmt::fmt)

set(forest_file ${PROJECT_SOURCE_DIR}/examples/forest.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${forest_file})
file(READ ${forest_file} forest)
file(CONFIGURE OUTPUT generated/forest_scene.h @ONLY CONTENT [[
#pragma once
constexpr char forest_scene[] = R"json(@forest@)json";
]])
target_include_directories(oriel_bench SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
