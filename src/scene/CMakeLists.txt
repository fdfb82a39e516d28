oriel_layer(scene)
target_link_libraries(oriel_scene PUBLIC oriel_proxy)
