find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(Vulkan REQUIRED)

# The build folder holds a package that can be imported as it is: links to the sources, beside the module and its stub.
set(package ${CMAKE_CURRENT_BINARY_DIR}/oriel)
file(GLOB sources CONFIGURE_DEPENDS oriel/*.py oriel/py.typed)
file(GLOB old_links ${package}/*.py)
file(MAKE_DIRECTORY ${package})
file(REMOVE ${old_links} ${package}/py.typed)
foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

# Its own domain keeps the module's exception translator from catching the exceptions of other extensions.
nanobind_add_module(_core NB_DOMAIN oriel NB_SUPPRESS_WARNINGS NOMINSIZE NOSTRIP binding/assets.cpp binding/calls.cpp binding/labels.cpp
    binding/module.cpp binding/painting.cpp binding/passes.cpp binding/rendering.cpp binding/results.cpp
    binding/scene.cpp binding/shared_engine.cpp binding/worlds.cpp)
oriel_unity(_core)
target_link_libraries(_core PRIVATE oriel::oriel fmt::fmt TBB::tbb Threads::Threads Vulkan::Headers)
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH_USE_LINK_PATH ON)
nanobind_add_stub(oriel_python MODULE _core OUTPUT ${package}/_core.pyi PYTHON_PATH ${package} DEPENDS _core)
install(TARGETS _core LIBRARY DESTINATION oriel COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${package}/_core.pyi DESTINATION oriel COMPONENT python EXCLUDE_FROM_ALL)

# The shaders of custom passes include it as oriel/pass.glsl, from the folder that holds the package.
configure_file(${PROJECT_SOURCE_DIR}/include/oriel/pass.glsl ${package}/pass.glsl COPYONLY)
install(FILES ${package}/pass.glsl DESTINATION oriel COMPONENT python EXCLUDE_FROM_ALL)
