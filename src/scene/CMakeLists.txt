oriel_layer(scene)
target_link_libraries(oriel_scene PUBLIC oriel_proxy)
# glm indexes vectors through a switch, which only goes away where its small loops are unrolled.
target_compile_options(oriel_scene PRIVATE $<$<CONFIG:Release>:-O3>)
