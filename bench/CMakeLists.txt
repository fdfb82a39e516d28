find_package(fmt REQUIRED)

oriel_layer(bench)
target_link_libraries(oriel_bench PUBLIC oriel::oriel PRIVATE fmt::fmt)

foreach(name forest sea valley)
    set(example ${PROJECT_SOURCE_DIR}/examples/${name}.json)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example})
    file(READ ${example} json)
    file(CONFIGURE OUTPUT generated/${name}_scene.h @ONLY CONTENT [[
#pragma once
constexpr char @name@_scene[] = R"json(@json@)json";
]])
endforeach()
target_include_directories(oriel_bench SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
