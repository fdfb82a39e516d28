find_package(assimp 6.0 REQUIRED)
find_package(console_bridge REQUIRED)
find_package(draco REQUIRED)
find_package(harfbuzz CONFIG REQUIRED)
find_package(JPEG REQUIRED)
find_package(meshoptimizer 1.0 REQUIRED)
find_package(msdfgen 1.13 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3.3 REQUIRED)
find_package(PNG REQUIRED)
find_package(libdeflate REQUIRED)
find_package(TBB REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(tinyxml2 REQUIRED)
find_package(urdfdom 5.1 REQUIRED)
find_package(WebP REQUIRED)
find_package(zstd REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

oriel_layer(asset)
target_link_libraries(oriel_asset
    PUBLIC oriel_base
    PRIVATE draco::draco JPEG::JPEG meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json OpenEXR::OpenEXR
            harfbuzz::harfbuzz libdeflate::libdeflate_shared msdfgen::msdfgen-core PkgConfig::xxhash PNG::PNG TBB::tbb TIFF::TIFF WebP::webp
            zstd::libzstd_shared)
target_link_libraries(oriel_asset PRIVATE assimp::assimp console_bridge::console_bridge tinyxml2::tinyxml2 urdfdom::urdfdom_model)

find_file(ORIEL_FONT SourceCodePro-Medium.ttf PATH_SUFFIXES fonts REQUIRED DOC "The TrueType font that is built in")
oriel_embed_bytes(oriel_asset built_in_font ${ORIEL_FONT})
