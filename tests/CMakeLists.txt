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
add_subdirectory(support/gltf)
oriel_tests(scene oriel_scene test_gltf_files)
find_package(TBB REQUIRED)
oriel_tests(asset test_gltf_files TBB::tbb)
add_subdirectory(asset/timing)
oriel_tests(engine oriel::oriel test_gltf_files)
find_package(nlohmann_json REQUIRED)
target_link_libraries(test_engine PRIVATE oriel_asset nlohmann_json::nlohmann_json)
target_link_libraries(test_engine PRIVATE oriel_engine oriel_render)
oriel_pass_shader(test_engine engine/probe_pass.comp)
oriel_tests(post oriel::oriel oriel_asset)
oriel_pass_shader(test_post post/spoil_pixels.comp)
oriel_tests(cli oriel_driver_check nlohmann_json::nlohmann_json)
add_dependencies(test_cli oriel)
oriel_tests(live oriel::oriel oriel_engine oriel_render oriel_scene)
oriel_tests(render oriel_render oriel_scene test_gltf_files)
oriel_tests(effects oriel::oriel)
oriel_tests(overlay oriel::oriel)
find_file(ORIEL_KERNED_FONT Ubuntu-R.ttf PATH_SUFFIXES fonts REQUIRED)
configure_file(${ORIEL_KERNED_FONT} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kerned.ttf COPYONLY)
oriel_tests(gpu oriel_gpu)
oriel_shaders(test_gpu gpu)

# Tests labelled "local" need a compiler, the sources or an X server, and stay out of packages.
if(ORIEL_BUILD_EXAMPLES)
    oriel_tests(examples oriel::oriel oriel_asset)
    add_dependencies(test_examples example_first_picture example_custom_pass)

    find_package(X11 REQUIRED)
    oriel_tests(window oriel::oriel X11::Xtst)
    add_dependencies(test_window example_window example_game)
    find_path(ORIEL_DRIVER_FOLDER NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json PATH_SUFFIXES share/vulkan/icd.d)
    target_compile_definitions(test_window PRIVATE ORIEL_BUILT_IN_DRIVERS="${ORIEL_DRIVER_FOLDER}")
    set_tests_properties(window PROPERTIES LABELS local SKIP_REGULAR_EXPRESSION "the window test needs Xvfb")
endif()

add_custom_target(test_install DEPENDS oriel)
add_test(NAME install
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                 "-DPREFIXES=${CMAKE_PREFIX_PATH}" -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}"
                 "-DGENERATOR=${CMAKE_GENERATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/install/check.cmake)
set_tests_properties(install PROPERTIES LABELS local)
