find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# oriel_tests(NAME LIBRARY...): the sources in the folder NAME become the program test_NAME. One process runs all of
# its tests, so that they share a device and its compiled pipelines.
function(oriel_tests name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_executable(test_${name} ${sources})
    target_include_directories(test_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_options(test_${name} PRIVATE -O1)
    target_link_libraries(test_${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main rapidcheck)
    add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

oriel_tests(base oriel_base)
oriel_tests(scene oriel_scene)
add_subdirectory(support/gltf)
find_package(TBB REQUIRED)
oriel_tests(asset test_gltf_files TBB::tbb)
oriel_tests(engine oriel::oriel)
find_package(nlohmann_json REQUIRED)
oriel_tests(cli oriel_driver_check nlohmann_json::nlohmann_json)
add_dependencies(test_cli oriel)
