find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# oriel_tests(NAME LIBRARY...): the sources in the folder NAME become the program test_NAME. One process runs all of
# its tests, so that they share a device and its compiled pipelines.
function(oriel_tests name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_executable(test_${name} ${sources})
    oriel_unity(test_${name} 5)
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
find_package(OpenEXR REQUIRED)
find_package(TIFF REQUIRED)
oriel_tests(asset test_gltf_files OpenEXR::OpenEXR TBB::tbb TIFF::TIFF)
add_subdirectory(asset/timing)
oriel_tests(fuzz oriel_scene test_gltf_files PkgConfig::xxhash)
add_subdirectory(fuzz/driver)
oriel_tests(engine oriel::oriel test_gltf_files)
find_package(nlohmann_json REQUIRED)
target_link_libraries(test_engine PRIVATE oriel_asset nlohmann_json::nlohmann_json)
target_link_libraries(test_engine PRIVATE oriel_engine oriel_render)
oriel_pass_shader(test_engine engine/probe_pass.comp)
oriel_tests(post oriel::oriel oriel_asset)
oriel_pass_shader(test_post post/spoil_pixels.comp)
oriel_tests(cli oriel_driver_check nlohmann_json::nlohmann_json)
add_dependencies(test_cli oriel)
oriel_tests(live oriel::oriel oriel_engine oriel_render oriel_scene test_gltf_files)
oriel_tests(render oriel_render oriel_scene test_gltf_files)
oriel_tests(levels oriel::oriel oriel_asset test_gltf_files)
add_dependencies(test_levels oriel)
target_include_directories(test_render SYSTEM PRIVATE $<TARGET_PROPERTY:oriel_render,BINARY_DIR>/generated)
oriel_shaders(test_render render)
set_tests_properties(render PROPERTIES COST 1000)  # It takes longest, so it starts first.
oriel_tests(rays oriel::oriel oriel_asset test_gltf_files)
find_package(embree 4 REQUIRED)
oriel_tests(embree oriel::oriel oriel_asset embree)
set_tests_properties(embree PROPERTIES LABELS local)  # Embree is too large for a package.
oriel_tests(paths oriel::oriel oriel_asset test_gltf_files)
set_tests_properties(paths PROPERTIES COST 900)
oriel_tests(cached oriel::oriel oriel_asset test_gltf_files)
set_tests_properties(cached PROPERTIES COST 900)
oriel_tests(effects oriel::oriel test_gltf_files)
oriel_pass_shader(test_effects effects/show_inputs.comp)
oriel_pass_shader(test_effects effects/first_interface.comp)
oriel_tests(overlay oriel::oriel)
find_file(ORIEL_KERNED_FONT Ubuntu-R.ttf PATH_SUFFIXES fonts REQUIRED)
configure_file(${ORIEL_KERNED_FONT} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kerned.ttf COPYONLY)
oriel_tests(gpu oriel_gpu)
oriel_shaders(test_gpu gpu)

# oriel_narrow_tests(NAME FILTER...): runs some tests of test_NAME again as narrow_NAME, with the subgroups of 4 that
# lavapipe has on a CPU without AVX. Mesa's shader cache does not tell vector widths apart, so these get their own.
function(oriel_narrow_tests name)
    list(JOIN ARGN : filter)
    add_test(NAME narrow_${name} COMMAND test_${name} --gtest_filter=${filter} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set(variables RC_PARAMS=seed=1 LP_NATIVE_VECTOR_WIDTH=128 MESA_SHADER_CACHE_DIR=${PROJECT_BINARY_DIR}/narrow-shaders)
    set_tests_properties(narrow_${name} PROPERTIES LABELS local ENVIRONMENT "${variables}")
    add_custom_target(test_narrow_${name} DEPENDS test_${name})
endfunction()

# Together they run every shader that depends on the size of a subgroup.
oriel_narrow_tests(gpu GraphTest.*)
oriel_narrow_tests(render Coverage.* Depth.* Culling.Never* Culling.Frustum* Culling.AFlattened* Occlusion.* Scattered.* Lit.* LightGrid.* Translucency.* Sky.SurfacesGet*)
oriel_narrow_tests(rays Rays.NoneEscapes*)
oriel_narrow_tests(paths Transport.AClosedRoom*)
oriel_narrow_tests(cached CachedLight.AnOpenFloor*)
oriel_narrow_tests(effects Particles.RatesAndBursts* Particles.NoneIsDropped* Collisions.NoneEscapes*)

if(ORIEL_BUILD_EDITOR)
    oriel_tests(editor oriel_editor_panels oriel_scene)
    target_compile_definitions(test_editor PRIVATE ORIEL_FONT="${ORIEL_KERNED_FONT}")
    set_tests_properties(editor PROPERTIES LABELS local)
    add_subdirectory(editor/timing)
endif()

# Tests labelled "local" need a compiler, the sources, lavapipe or an X server, and stay out of packages.
if(ORIEL_BUILD_EXAMPLES)
    oriel_tests(examples oriel::oriel oriel_asset)
    add_dependencies(test_examples example_first_picture example_custom_pass)
endif()
if(ORIEL_BUILD_EXAMPLES AND ORIEL_BUILD_EDITOR)
    find_package(X11 REQUIRED)
    oriel_tests(window oriel::oriel X11::Xtst)
    add_dependencies(test_window example_window example_game oriel oriel-editor)
    find_path(ORIEL_DRIVER_FOLDER NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json PATH_SUFFIXES share/vulkan/icd.d)
    target_compile_definitions(test_window PRIVATE ORIEL_BUILT_IN_DRIVERS="${ORIEL_DRIVER_FOLDER}")
    # It drives programs that run in real time, so it gets the cores to itself.
    set_tests_properties(window PROPERTIES RUN_SERIAL ON LABELS local SKIP_REGULAR_EXPRESSION "the window test needs Xvfb")
endif()

if(ORIEL_BUILD_PYTHON)
    find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
    add_test(NAME python COMMAND ${Python_EXECUTABLE} -B -m pytest -q -rs tests/python WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(python PROPERTIES LABELS local ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python
                                           ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    add_custom_target(test_python DEPENDS oriel_python oriel)
endif()

add_custom_target(test_install DEPENDS oriel $<TARGET_NAME_IF_EXISTS:oriel-editor>)
add_test(NAME install
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                 "-DPREFIXES=${CMAKE_PREFIX_PATH}" -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}"
                 "-DGENERATOR=${CMAKE_GENERATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/install/check.cmake)
set_tests_properties(install PROPERTIES LABELS local)

# These draw few pixels with many shaders. Without LLVM's optimizations, lavapipe compiles those about three times as
# fast, and runs them a third as fast.
get_property(all_tests DIRECTORY PROPERTY TESTS)
list(FILTER all_tests INCLUDE REGEX "^(cli|editor|effects|engine|levels|live|narrow_.*|overlay|post|render)$")
set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT GALLIVM_PERF=nopt)
