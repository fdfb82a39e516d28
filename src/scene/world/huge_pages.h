#pragma once

#include <memory_resource>

namespace oriel::scene {

/// Memory for large tables that are read here and there. With pages of 4 KiB, finding each row's page would take as
/// long as reading the row. Small blocks are ordinary ones.
std::pmr::memory_resource* huge_page_memory();

}  // namespace oriel::scene
