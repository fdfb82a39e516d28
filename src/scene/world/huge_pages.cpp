#include "scene/world/huge_pages.h"

#include <sys/mman.h>

namespace oriel::scene {
namespace {

class HugePageMemory : public std::pmr::memory_resource {
    static constexpr std::size_t page_bytes = std::size_t{2} << 20;

    static bool is_large(std::size_t bytes) { return bytes >= 2 * page_bytes; }

    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        void* block = std::pmr::new_delete_resource()->allocate(bytes, is_large(bytes) ? page_bytes : alignment);
        if (is_large(bytes)) madvise(block, bytes, MADV_HUGEPAGE);  // only advice, which a system may refuse
        return block;
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, bytes, is_large(bytes) ? page_bytes : alignment);
    }
    bool do_is_equal(const std::pmr::memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

std::pmr::memory_resource* huge_page_memory() {
    // It is never destroyed, since a static scene may outlive any other static object.
    static auto* const memory = new HugePageMemory;
    return memory;
}

}  // namespace oriel::scene
