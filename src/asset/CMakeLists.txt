oriel_layer(asset)
target_link_libraries(oriel_asset PUBLIC oriel_base)
