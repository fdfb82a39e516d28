find_package(glfw3 3.4 REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

add_subdirectory(first_picture)

add_executable(example_custom_pass custom_pass/main.cpp)
target_link_libraries(example_custom_pass PRIVATE oriel::oriel Vulkan::Vulkan)
oriel_pass_shader(example_custom_pass custom_pass/fog.comp)

add_library(example_host OBJECT window/host.cpp window/loop.cpp)
target_include_directories(example_host PUBLIC window)
target_link_libraries(example_host PUBLIC oriel::oriel Vulkan::Vulkan glfw)
target_compile_definitions(example_host PUBLIC GLFW_INCLUDE_NONE)

add_executable(example_window window/main.cpp)
target_link_libraries(example_window PRIVATE example_host)

add_executable(example_game game/main.cpp game/game.cpp)
target_link_libraries(example_game PRIVATE example_host)
