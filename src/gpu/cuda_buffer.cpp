#include "gpu/cuda_buffer.h"

#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "gpu/cuda_driver.h"
#include "gpu/resources.h"

namespace oriel::gpu {
namespace {

class CurrentContext {
public:
    explicit CurrentContext(cuda::Handle context) : is_pushed_(cuda::driver()->push_context(context) == 0) {}
    ~CurrentContext() {
        cuda::Handle popped = nullptr;
        if (is_pushed_) cuda::driver()->pop_context(&popped);
    }
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;

private:
    bool is_pushed_;
};

int ordinal_of(const Device& device) {
    const DeviceInfo& info = device.adapter().info;
    const std::optional<std::vector<std::string>> uuids = cuda_uuids();
    if (!uuids) fail("arrays cannot go to CUDA, since this machine has no CUDA driver (libcuda.so.1)");
    const auto found = std::ranges::find(*uuids, info.uuid);
    if (found == uuids->end()) {
        fail(
            "arrays cannot go to CUDA, which does not see {}; choose a device such as cuda:0, and check "
            "CUDA_VISIBLE_DEVICES",
            info.name);
    }
    if (!device.exports()) fail("arrays cannot go to CUDA, since {} was not opened for sharing its memory", info.name);
    return int(found - uuids->begin());
}

/// CUDA owns the descriptor once it has taken it.
void check_import(cuda::Result result, int file, std::string_view action) {
    if (result != 0) close(file);
    cuda::driver()->check(result, action);
}

}  // namespace

struct CudaBuffer::Links {
    VkSemaphore semaphore = VK_NULL_HANDLE;
    cuda::Handle context = nullptr;  // stays retained, since making it anew takes long
    cuda::Handle memory = nullptr;
    cuda::Handle cuda_semaphore = nullptr;
    cuda::Handle stream = nullptr;
    cuda::Handle event = nullptr;
};

CudaBuffer::CudaBuffer(Device& device, std::uint64_t size)
    : device_(device), links_(std::make_unique<Links>()), ordinal_(ordinal_of(device)) {
    buffer_ = std::make_shared<BufferResource>(device, size, Memory::exported);
    try {
        share();
    } catch (...) {
        destroy();
        throw;
    }
}

CudaBuffer::~CudaBuffer() {
    destroy();
}

void CudaBuffer::share() {
    const cuda::Driver& driver = *cuda::driver();
    int cuda_device = 0;
    driver.check(driver.get_device(&cuda_device, ordinal_), "find the device");
    driver.check(driver.retain_context(&links_->context, cuda_device), "open the device");
    const CurrentContext current(links_->context);

    cuda::MemoryImport memory;
    std::tie(memory.file.value, memory.size) = buffer_->export_file();
    check_import(driver.import_memory(&links_->memory, &memory), memory.file.value, "import an array");
    const cuda::MemoryRange whole{.size = buffer_->size()};
    driver.check(driver.map_memory(&address_, links_->memory, &whole), "map an array");

    constexpr auto handle_type = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;
    const VkExportSemaphoreCreateInfo exported{.sType = VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                               .handleTypes = handle_type};
    const VkSemaphoreTypeCreateInfo timeline{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                             .pNext = &exported,
                                             .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo create{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &timeline};
    check(vkCreateSemaphore(device_.handle(), &create, nullptr, &links_->semaphore), "create a shared semaphore");
    const VkSemaphoreGetFdInfoKHR wanted{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR,
                                         .semaphore = links_->semaphore,
                                         .handleType = handle_type};
    const auto get_file =
        reinterpret_cast<PFN_vkGetSemaphoreFdKHR>(vkGetDeviceProcAddr(device_.handle(), "vkGetSemaphoreFdKHR"));
    cuda::SemaphoreImport semaphore;
    check(get_file(device_.handle(), &wanted, &semaphore.file.value), "export a semaphore");
    check_import(driver.import_semaphore(&links_->cuda_semaphore, &semaphore), semaphore.file.value,
                 "import a semaphore");
}

void CudaBuffer::destroy() {
    if (links_->context != nullptr) {
        const cuda::Driver& driver = *cuda::driver();
        const CurrentContext current(links_->context);
        driver.wait_for_context();
        if (links_->event != nullptr) driver.destroy_event(links_->event);
        if (links_->stream != nullptr) driver.destroy_stream(links_->stream);
        if (links_->cuda_semaphore != nullptr) driver.destroy_semaphore(links_->cuda_semaphore);
        if (address_ != nullptr) driver.unmap_memory(address_);
        if (links_->memory != nullptr) driver.destroy_memory(links_->memory);
    }
    device_.timeline().defer(
        [device = device_.handle(), semaphore = links_->semaphore] { vkDestroySemaphore(device, semaphore, nullptr); });
}

void CudaBuffer::take_back() {
    if (turn_ > 0) device_.timeline().submit([](VkCommandBuffer) {}, {.waits = {{links_->semaphore, turn_}}});
}

void CudaBuffer::hand_over() {
    const VkBufferMemoryBarrier2 release{.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER_2,
                                         .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                         .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                         .srcQueueFamilyIndex = device_.adapter().queue_family,
                                         .dstQueueFamilyIndex = VK_QUEUE_FAMILY_EXTERNAL,
                                         .buffer = buffer_->handle(),
                                         .size = VK_WHOLE_SIZE};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .bufferMemoryBarrierCount = 1, .pBufferMemoryBarriers = &release};
    device_.timeline().submit([&](VkCommandBuffer commands) { vkCmdPipelineBarrier2(commands, &dependency); },
                              {.signals = {{links_->semaphore, turn_ + 1}}});
    ++turn_;
    is_in_use_ = true;
}

void CudaBuffer::begin_use(void* stream) {
    const CurrentContext current(links_->context);
    const cuda::SemaphoreValue drawn{turn_};
    cuda::driver()->check(cuda::driver()->wait_for_semaphores(&links_->cuda_semaphore, &drawn, 1, stream),
                          "wait for an array");
}

// A tensor may have been used on streams that it was never handed to, so the whole context is waited for.
void CudaBuffer::end_use() noexcept {
    if (!is_in_use_) return;
    const cuda::Driver& driver = *cuda::driver();
    const CurrentContext current(links_->context);
    if (driver.record_context == nullptr) {
        is_in_use_ = driver.wait_for_context() != 0;
        return;
    }
    constexpr unsigned not_blocking = 1;
    constexpr unsigned without_timing = 2;
    const cuda::SemaphoreValue drawn{turn_};
    const cuda::SemaphoreValue used{turn_ + 1};
    is_in_use_ = (links_->stream == nullptr && driver.create_stream(&links_->stream, not_blocking) != 0) ||
                 (links_->event == nullptr && driver.create_event(&links_->event, without_timing) != 0) ||
                 driver.record_context(links_->context, links_->event) != 0 ||
                 driver.wait_for_event(links_->stream, links_->event, 0) != 0 ||
                 driver.wait_for_semaphores(&links_->cuda_semaphore, &drawn, 1, links_->stream) != 0 ||
                 driver.signal_semaphores(&links_->cuda_semaphore, &used, 1, links_->stream) != 0;
    if (!is_in_use_) ++turn_;
}

}  // namespace oriel::gpu
