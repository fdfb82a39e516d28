# Only Clang can link it; see scripts/fuzz.sh.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp ../json_mutation.cpp ../model_seeds.cpp ../parsers.cpp)
target_include_directories(fuzzer PRIVATE ../..)
target_link_libraries(fuzzer PRIVATE oriel_scene test_gltf_files PkgConfig::xxhash GTest::gtest)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
