oriel_layer(scene)
target_link_libraries(oriel_scene PUBLIC oriel_proxy)
# glm indexes vectors through a switch, which only goes away where its small loops are unrolled.
target_compile_options(oriel_scene PRIVATE $<$<CONFIG:Release>:-O3>)
# In position-independent code, the compiler would otherwise inline no function that is not declared inline.
target_compile_options(oriel_scene PRIVATE -fno-semantic-interposition)
# Without this, a prefetch for writing only reads. Older x86-64 processors take the instruction as a no-op.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_options(oriel_scene PRIVATE -mprfchw)
endif()
