#include "gpu/cuda_buffer.h"

#include <tuple>

namespace oriel::gpu {
namespace {

/// It keeps its device, since it may outlive both its CudaBuffer and the engine.
SharedBuffer exported_buffer(const std::shared_ptr<Device>& device, std::uint64_t size) {
    return {new BufferResource(*device, size, Memory::exported), [device](BufferResource* buffer) { delete buffer; }};
}

}  // namespace

CudaBuffer::CudaBuffer(std::shared_ptr<CudaLink> link, std::uint64_t size)
    : link_(std::move(link)), buffer_(exported_buffer(link_->device(), size)) {
    const cuda::Driver& driver = *cuda::driver();
    const cuda::CurrentContext current(link_->context());
    cuda::MemoryImport import;
    std::tie(import.file.value, import.size) = buffer_->export_file();
    cuda::check_import(driver.import_memory(&memory_, &import), import.file.value, "import an array");
    const cuda::MemoryRange whole{.size = size};
    const cuda::Result mapped = driver.map_memory(&address_, memory_, &whole);
    if (mapped != 0) driver.destroy_memory(memory_);
    driver.check(mapped, "map an array");
}

// Unmapping waits for the streams by itself. Synchronizing the context would also end a graph's capture.
CudaBuffer::~CudaBuffer() {
    const cuda::CurrentContext current(link_->context());
    cuda::driver()->unmap_memory(address_);
    cuda::driver()->destroy_memory(memory_);
}

}  // namespace oriel::gpu
