// The memory allocator, configured alike wherever it is used.
#pragma once

#define VMA_VULKAN_VERSION 1003000
#include <vk_mem_alloc.h>
