oriel_layer(proxy)
target_link_libraries(oriel_proxy PUBLIC oriel_asset)
# glm indexes vectors through a switch, which only goes away where its small loops are unrolled.
target_compile_options(oriel_proxy PRIVATE $<$<CONFIG:Release>:-O3>)
