oriel_layer(proxy)
target_link_libraries(oriel_proxy PUBLIC oriel_asset)
