find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

oriel_layer(base)
target_include_directories(oriel_base PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(oriel_base PUBLIC glm::glm-header-only fmt::fmt PRIVATE nlohmann_json::nlohmann_json TBB::tbb)
