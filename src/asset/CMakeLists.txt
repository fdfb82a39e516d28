find_package(draco REQUIRED)
find_package(JPEG REQUIRED)
find_package(meshoptimizer 1.0 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3.3 REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(WebP REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

oriel_layer(asset)
target_link_libraries(oriel_asset
    PUBLIC oriel_base
    PRIVATE draco::draco JPEG::JPEG meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json OpenEXR::OpenEXR
            PkgConfig::xxhash PNG::PNG TBB::tbb WebP::webp)
