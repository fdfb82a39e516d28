# oriel_pass_shader(TARGET FILE): compiles the shader of a custom pass. For fog.comp, the sources of TARGET can then
# include "fog.inc", which is its SPIR-V as a list of numbers.
function(oriel_pass_shader target source)
    find_program(ORIEL_GLSLC glslc REQUIRED)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM name)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_passes)
    set(code ${folder}/${name}.inc)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(
        OUTPUT ${code}
        COMMAND ${ORIEL_GLSLC} --target-env=vulkan1.3 -O -mfmt=num
                "-I$<JOIN:$<TARGET_PROPERTY:oriel::oriel,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
                -MD -MF ${code}.d -o ${code} ${source}
        COMMAND_EXPAND_LISTS VERBATIM
        DEPENDS ${source}
        DEPFILE ${code}.d
        COMMENT "Compiling shader ${name}")
    target_sources(${target} PRIVATE ${code})
    target_include_directories(${target} PRIVATE ${folder})
endfunction()
