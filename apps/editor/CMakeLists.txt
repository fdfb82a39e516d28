find_package(fmt REQUIRED)
find_package(glfw3 3.4 REQUIRED)
find_package(glm REQUIRED)
find_package(imgui REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
find_file(ORIEL_EDITOR_FONT Ubuntu-R.ttf PATH_SUFFIXES fonts REQUIRED)

# All but the window, so that tests can run it without one.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|window)\\.cpp$")
add_library(oriel_editor_panels STATIC ${sources})
target_include_directories(oriel_editor_panels PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(oriel_editor_panels PUBLIC IMGUI_DEFINE_MATH_OPERATORS)
target_compile_options(oriel_editor_panels PRIVATE -O1)
target_link_libraries(oriel_editor_panels PUBLIC oriel::oriel fmt::fmt glm::glm-header-only imgui::imgui
                                                 nlohmann_json::nlohmann_json)
oriel_embed_bytes(oriel_editor_panels editor_font ${ORIEL_EDITOR_FONT})

add_executable(oriel-editor main.cpp window.cpp)
target_compile_definitions(oriel-editor PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(oriel-editor PRIVATE oriel_editor_panels Vulkan::Vulkan glfw)
set_target_properties(oriel-editor PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS oriel-editor)
