find_program(ORIEL_GLSLC glslc REQUIRED)

# oriel_shaders(TARGET [FOLDER]): compiles the shaders under a folder, by default the current one, and
# embeds them in TARGET.
# bloom_down.comp becomes oriel::shaders::bloom_down in "shaders/bloom_down.h"; a vertex or fragment shader's name
# ends in _vert or _frag. That header also names its specialization constants, as oriel::shaders::BloomDownConstants.
function(oriel_shaders target)
    set(folder ${CMAKE_CURRENT_SOURCE_DIR})
    if(ARGC GREATER 1)
        cmake_path(APPEND folder ${ARGV1})
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.comp ${folder}/*.vert ${folder}/*.frag)
    cmake_path(APPEND CMAKE_CURRENT_BINARY_DIR generated ${ARGV1} OUTPUT_VARIABLE generated)
    foreach(source IN LISTS sources)
        cmake_path(GET source FILENAME name)
        string(REGEX REPLACE "\\.comp$" "" name ${name})
        string(REPLACE "." "_" name ${name})
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/src OUTPUT_VARIABLE path)
        set(code ${generated}/shaders/${name}.inc)
        add_custom_command(
            OUTPUT ${code}
            COMMAND ${ORIEL_GLSLC} --target-env=vulkan1.3 -O -Werror -mfmt=num -I ${PROJECT_SOURCE_DIR}/src
                    -MD -MF ${code}.d -o ${code} ${source}
            DEPENDS ${source}
            DEPFILE ${code}.d
            COMMENT "Compiling shader ${name}")
        list(APPEND names ${name})
        list(APPEND headers ${generated}/shaders/${name}.h)
        string(CONFIGURE [[
#include "@name@.h"
static const std::uint32_t @name@_code[] = {
#include "@name@.inc"
};
const oriel::gpu::Shader oriel::shaders::@name@{"@name@", @name@_code, sizeof(@name@_code) / 4, "@path@"};
]] definition @ONLY)
        string(APPEND definitions "${definition}")
        target_sources(${target} PRIVATE ${code})
    endforeach()
    file(GLOB_RECURSE includes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.glsl)
    set(script ${PROJECT_SOURCE_DIR}/cmake/shader_headers.cmake)
    add_custom_command(
        OUTPUT ${headers}
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/src "-DSHADERS=${sources}" "-DNAMES=${names}"
                -DFOLDER=${generated}/shaders -P ${script}
        DEPENDS ${sources} ${includes} ${script}
        COMMENT "Writing the shaders' headers"
        VERBATIM)
    file(CONFIGURE OUTPUT ${generated}/shaders/code.cpp CONTENT "${definitions}")
    target_sources(${target} PRIVATE ${generated}/shaders/code.cpp ${headers})
    target_include_directories(${target} SYSTEM PRIVATE ${generated})
endfunction()

# oriel_shader_sources(TARGET): embeds the text of every shader under src, and of all that one may include, as
# oriel::shaders::sources in "shaders/sources.h".
function(oriel_shader_sources target)
    set(root ${PROJECT_SOURCE_DIR}/src)
    set(patterns *.comp *.vert *.frag *.glsl *_data.h *_format.h shared.h)
    list(TRANSFORM patterns PREPEND ${root}/)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated/shaders)
    set(script ${PROJECT_SOURCE_DIR}/cmake/embed_sources.cmake)
    add_custom_command(
        OUTPUT ${generated}/sources.cpp
        COMMAND ${CMAKE_COMMAND} -DROOT=${root} "-DFILES=${files}" -DOUTPUT=${generated}/sources.cpp -P ${script}
        DEPENDS ${files} ${script}
        COMMENT "Embedding the shaders' sources"
        VERBATIM)
    file(CONFIGURE OUTPUT ${generated}/sources.h CONTENT [[
#pragma once
#include "gpu/shader.h"
namespace oriel::shaders {
extern const gpu::ShaderSources sources;
}
]])
    target_sources(${target} PRIVATE ${generated}/sources.cpp)
endfunction()
