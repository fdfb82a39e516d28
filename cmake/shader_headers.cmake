# cmake -DROOT=FOLDER -DSHADERS=LIST -DNAMES=LIST -DFOLDER=FOLDER -P shader_headers.cmake: writes the header of each
# shader. It declares the shader and, if that has specialization constants, a struct that names them. A header that
# would not change is left alone, so that an edit to a shader recompiles no C++.
cmake_minimum_required(VERSION 3.29)

# Sets `constants` to an "ID TYPE NAME" for each constant that a file declares, itself or through what it includes.
function(find_constants file)
    get_property(known GLOBAL PROPERTY "constants ${file}" SET)
    if(NOT known)
        set(found)
        file(READ ${file} text)
        string(REGEX MATCHALL "layout\\(constant_id = [2-7]\\) const (bool|u?int) [a-z0-9_]+" declared "${text}")
        string(REGEX MATCHALL "constant_id *= *([2-9]|1[0-9])" mentioned "${text}")
        list(LENGTH declared declared_count)
        list(LENGTH mentioned mentioned_count)
        if(NOT declared_count EQUAL mentioned_count)
            message(FATAL_ERROR "${file}: a specialization constant must be a bool, int or uint with an id from 2 to 7")
        endif()
        list(TRANSFORM declared REPLACE "layout\\(constant_id = (.)\\) const" "\\1")
        list(APPEND found ${declared})
        string(REGEX MATCHALL "#include \"[^\"]+\\.glsl" includes "${text}")
        list(TRANSFORM includes REPLACE "#include \"" "${ROOT}/")
        foreach(include IN LISTS includes)
            find_constants(${include})
            list(APPEND found ${constants})
        endforeach()
        list(REMOVE_DUPLICATES found)
        list(SORT found)
        set_property(GLOBAL PROPERTY "constants ${file}" "${found}")
    endif()
    get_property(found GLOBAL PROPERTY "constants ${file}")
    set(constants ${found} PARENT_SCOPE)
endfunction()

foreach(shader name IN ZIP_LISTS SHADERS NAMES)
    find_constants(${shader})
    set(declaration "")
    if(constants)
        string(REPLACE "_" ";" words ${name})
        set(type "")
        foreach(word IN LISTS words)
            string(SUBSTRING ${word} 0 1 initial)
            string(SUBSTRING ${word} 1 -1 rest)
            string(TOUPPER ${initial} initial)
            string(APPEND type ${initial}${rest})
        endforeach()
        set(members "")
        set(assignments "")
        foreach(constant IN LISTS constants)
            string(REGEX REPLACE "^. (.+)$" "    \\1{};\n" member "${constant}")
            string(REGEX REPLACE "^(.) .+ (.+)$" "        values[\\1 - 2] = uint(\\2);\n" assignment "${constant}")
            string(APPEND members "${member}")
            string(APPEND assignments "${assignment}")
        endforeach()
        set(declaration "struct ${type}Constants {
${members}
    operator gpu::Constants() const {
        gpu::Constants values{};
${assignments}        return values;
    }
};
")
    endif()
    file(CONFIGURE OUTPUT ${FOLDER}/${name}.h @ONLY CONTENT [[
#pragma once
#include "gpu/shader.h"
namespace oriel::shaders {
extern const gpu::Shader @name@;
@declaration@}
]])
endforeach()
