find_package(glfw3 3.4 REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

add_subdirectory(first_picture)

add_executable(example_custom_pass custom_pass/main.cpp)
target_link_libraries(example_custom_pass PRIVATE oriel::oriel Vulkan::Vulkan)
oriel_pass_shader(example_custom_pass custom_pass/fog.comp)

add_executable(example_window window/main.cpp window/host.cpp)
target_link_libraries(example_window PRIVATE oriel::oriel Vulkan::Vulkan glfw)
target_compile_definitions(example_window PRIVATE GLFW_INCLUDE_NONE)
