# What `cmake --install` puts in place: the program, the public headers, the libraries and a package for find_package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/oriel)

set_target_properties(oriel PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS oriel)

set_target_properties(oriel_api PROPERTIES EXPORT_NAME oriel)
install(TARGETS oriel_api EXPORT oriel-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS oriel_base oriel_asset oriel_proxy oriel_gpu oriel_render oriel_scene oriel_engine EXPORT oriel-targets)
install(DIRECTORY include/oriel TYPE INCLUDE)
install(EXPORT oriel-targets NAMESPACE oriel:: DESTINATION ${package_folder})

configure_file(cmake/oriel-config.cmake.in oriel-config.cmake @ONLY)
write_basic_package_version_file(oriel-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/oriel-config.cmake ${PROJECT_BINARY_DIR}/oriel-config-version.cmake
              cmake/pass_shader.cmake DESTINATION ${package_folder})
