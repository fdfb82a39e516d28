find_package(Vulkan 1.3 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(shaderc REQUIRED IMPORTED_TARGET GLOBAL shaderc)
find_path(ORIEL_VMA_INCLUDE_DIR vk_mem_alloc.h PATH_SUFFIXES vma REQUIRED)

oriel_layer(gpu)
# It defines a macro that must come before any other source includes the allocator's header.
set_source_files_properties(vma.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(oriel_gpu SYSTEM PRIVATE ${ORIEL_VMA_INCLUDE_DIR})
target_link_libraries(oriel_gpu PUBLIC oriel_base Vulkan::Vulkan Threads::Threads PRIVATE PkgConfig::shaderc ${CMAKE_DL_LIBS})

# Off by default: the client listens on a port and keeps every event until a profiler connects.
if(ORIEL_TRACY)
    find_package(Tracy REQUIRED)
    target_link_libraries(oriel_gpu PRIVATE Tracy::TracyClient)
endif()
