find_package(meshoptimizer 1.0 REQUIRED)
find_package(TBB REQUIRED)

oriel_layer(asset)
target_link_libraries(oriel_asset PUBLIC oriel_base PRIVATE meshoptimizer::meshoptimizer TBB::tbb)
