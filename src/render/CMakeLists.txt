find_package(meshoptimizer REQUIRED)

oriel_layer(render)
oriel_shaders(oriel_render)
oriel_shader_sources(oriel_render)
target_link_libraries(oriel_render PUBLIC oriel_proxy oriel_gpu PRIVATE meshoptimizer::meshoptimizer)
