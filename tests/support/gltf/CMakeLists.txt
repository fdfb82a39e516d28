find_package(draco REQUIRED)
find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(WebP REQUIRED)
find_package(zstd REQUIRED)

# Tiny glTF files made in code, for the loader's tests and the renderer's.
add_library(test_gltf_files STATIC animated.cpp builder.cpp encoders.cpp ktx2_files.cpp twins.cpp)
target_include_directories(test_gltf_files PRIVATE ../..)
target_compile_options(test_gltf_files PRIVATE -O0)
target_link_libraries(test_gltf_files
    PUBLIC oriel_asset nlohmann_json::nlohmann_json PNG::PNG
    PRIVATE draco::draco JPEG::JPEG meshoptimizer::meshoptimizer WebP::webp zstd::libzstd_shared)
