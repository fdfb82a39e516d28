# oriel_embed_bytes(TARGET NAME FILE): the sources of TARGET can include "NAME.inc", the file as a list of numbers.
function(oriel_embed_bytes target name file)
    file(READ ${file} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," numbers "${digits}")
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc CONTENT "${numbers}")
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
