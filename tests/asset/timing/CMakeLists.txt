find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

# A measuring tool, not a test.
add_executable(time_clusters time_clusters.cpp)
target_link_libraries(time_clusters PRIVATE oriel_asset meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json TBB::tbb)
