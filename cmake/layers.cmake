# oriel_layer(NAME): makes the sources under the current folder the library oriel_NAME.
#
# Its headers are included as "NAME/file.h" through a folder that holds only a link to this one, so a layer that
# includes one it does not link fails to compile.
function(oriel_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    set(headers ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
    add_library(oriel_${name} STATIC ${sources})
    oriel_unity(oriel_${name})
    target_include_directories(oriel_${name} PUBLIC $<BUILD_INTERFACE:${headers}>)
endfunction()
