oriel_layer(engine)
target_link_libraries(oriel_engine PRIVATE oriel_scene oriel_render)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS ORIEL_VERSION="${PROJECT_VERSION}")

# What programs link. It shows them the public headers and no others.
add_library(oriel_api INTERFACE)
add_library(oriel::oriel ALIAS oriel_api)
target_include_directories(oriel_api INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(oriel_api INTERFACE cxx_std_20)
target_link_libraries(oriel_api INTERFACE $<LINK_ONLY:oriel_engine>)

# The setters of transforms are inlined here from the scene layer, and want its options.
set_source_files_properties(scene/entity.cpp PROPERTIES COMPILE_OPTIONS $<TARGET_PROPERTY:oriel_scene,COMPILE_OPTIONS>)
