oriel_layer(scene)
target_link_libraries(oriel_scene PUBLIC oriel_proxy)
# glm indexes vectors through a switch, which only goes away where its small loops are unrolled.
target_compile_options(oriel_scene PRIVATE $<$<CONFIG:Release>:-O3>)
# Without this, a prefetch for writing only reads. Older x86-64 processors take the instruction as a no-op.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_options(oriel_scene PRIVATE -mprfchw)
endif()
