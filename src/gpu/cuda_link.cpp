#include "gpu/cuda_link.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace oriel::gpu {
namespace {

cuda::Handle create_event() {
    constexpr unsigned without_timing = 2;
    cuda::Handle event = nullptr;
    cuda::driver()->check(cuda::driver()->create_event(&event, without_timing), "create an event");
    return event;
}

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

}  // namespace

CudaLink::CudaLink(std::shared_ptr<Device> device) : device_(std::move(device)), ordinal_(ordinal_of(*device_)) {
    const cuda::Driver& driver = *cuda::driver();
    int cuda_device = 0;
    driver.check(driver.get_device(&cuda_device, ordinal_), "find the device");
    driver.check(driver.retain_context(&context_, cuda_device), "open the device");
    try {
        constexpr unsigned not_blocking = 1;
        const cuda::CurrentContext current(context_);
        driver.check(driver.create_stream(&stream_, not_blocking), "create a stream");
        last_signal_ = create_event();
        share(started_);
        share(ended_);
    } catch (...) {
        destroy();
        throw;
    }
}

CudaLink::~CudaLink() {
    destroy();
}

void CudaLink::share(Semaphore& semaphore) const {
    constexpr auto handle_type = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;
    const VkExportSemaphoreCreateInfo exported{.sType = VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                               .handleTypes = handle_type};
    const VkSemaphoreTypeCreateInfo timeline{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                             .pNext = &exported,
                                             .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo create{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &timeline};
    check(vkCreateSemaphore(device_->handle(), &create, nullptr, &semaphore.vulkan), "create a shared semaphore");

    const VkSemaphoreGetFdInfoKHR wanted{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, .semaphore = semaphore.vulkan, .handleType = handle_type};
    const auto get_file =
        reinterpret_cast<PFN_vkGetSemaphoreFdKHR>(vkGetDeviceProcAddr(device_->handle(), "vkGetSemaphoreFdKHR"));
    cuda::SemaphoreImport import;
    check(get_file(device_->handle(), &wanted, &import.file.value), "export a semaphore");
    cuda::check_import(cuda::driver()->import_semaphore(&semaphore.cuda, &import), import.file.value,
                       "import a semaphore");
}

void CudaLink::destroy() {
    const cuda::Driver& driver = *cuda::driver();
    const cuda::CurrentContext current(context_);
    if (stream_ != nullptr) {
        driver.wait_for_stream(stream_);
        driver.destroy_stream(stream_);
    }
    if (last_signal_ != nullptr) driver.destroy_event(last_signal_);
    for (const cuda::Handle event : events_) driver.destroy_event(event);
    for (const Semaphore& semaphore : {started_, ended_}) {
        if (semaphore.cuda != nullptr) driver.destroy_semaphore(semaphore.cuda);
        vkDestroySemaphore(device_->handle(), semaphore.vulkan, nullptr);
    }
}

void CudaLink::refuse_capture(void* stream) const {
    const cuda::CurrentContext current(context_);
    int status = 0;
    cuda::driver()->check(cuda::driver()->capture_status(stream, &status), "use the stream");
    if (status != 0) fail("Oriel's work cannot be captured in a CUDA graph; call it between the graph's replays");
}

cuda::Handle CudaLink::event_for(std::optional<void*> stream) {
    const auto place = std::size_t(std::ranges::find(followed_, stream) - followed_.begin());
    if (place == events_.size()) events_.push_back(create_event());
    if (place == followed_.size()) followed_.push_back(stream);
    return events_[place];
}

void CudaLink::follow(void* stream) {
    const cuda::CurrentContext current(context_);
    cuda::driver()->check(cuda::driver()->record_event(event_for(stream), stream), "follow a stream");
}

void CudaLink::follow_all_streams() {
    const cuda::Driver& driver = *cuda::driver();
    const cuda::CurrentContext current(context_);
    if (driver.record_context == nullptr) return driver.check(driver.wait_for_context(), "finish its work");
    driver.check(driver.record_context(context_, event_for(std::nullopt)), "follow its streams");
}

CudaTurn CudaLink::next_turn(std::optional<void*> stream) {
    const CudaTurn turn{++turn_count_, !followed_.empty()};
    if (!turn.follows_cuda) return turn;
    const cuda::Driver& driver = *cuda::driver();
    const cuda::CurrentContext current(context_);
    void* signaller = stream.value_or(stream_);
    const auto wait = [&](cuda::Handle event) {
        driver.check(driver.wait_for_event(signaller, event, 0), "follow a stream");
    };
    for (std::size_t place = 0; place < followed_.size(); ++place) {
        if (followed_[place] != signaller) wait(events_[place]);
    }
    if (last_signaller_ && last_signaller_ != signaller) wait(last_signal_);
    const cuda::SemaphoreValue value{turn.number};
    driver.check(driver.signal_semaphores(&started_.cuda, &value, 1, signaller), "signal Vulkan");
    driver.check(driver.record_event(last_signal_, signaller), "signal Vulkan");
    last_signaller_ = signaller;
    followed_.clear();
    return turn;
}

void CudaLink::wait_for(std::uint64_t turn, void* stream) const {
    if (turn <= last_ended_) return;
    const cuda::CurrentContext current(context_);
    const cuda::SemaphoreValue value{turn};
    cuda::driver()->check(cuda::driver()->wait_for_semaphores(&ended_.cuda, &value, 1, stream), "wait for an array");
}

void CudaLink::copy(void* target, const void* source, std::size_t bytes, void* stream) const {
    const cuda::CurrentContext current(context_);
    cuda::driver()->check(cuda::driver()->copy(target, source, bytes, stream), "copy an array");
}

void CudaLink::wait_for_stream(void* stream) const {
    const cuda::CurrentContext current(context_);
    cuda::driver()->check(cuda::driver()->wait_for_stream(stream), "finish a stream's work");
}

Handshake CudaLink::start_of(const CudaTurn& turn) const {
    if (!turn.follows_cuda) return {};
    return {.waits = {{started_.vulkan, turn.number}}};
}

void CudaLink::await_start(const CudaTurn& turn) const {
    if (!turn.follows_cuda) return;
    constexpr std::uint64_t patience_ns = 500'000'000;
    const VkSemaphoreWaitInfo wait{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                   .semaphoreCount = 1,
                                   .pSemaphores = &started_.vulkan,
                                   .pValues = &turn.number};
    VkResult result = VK_TIMEOUT;
    while ((result = vkWaitSemaphores(device_->handle(), &wait, patience_ns)) == VK_TIMEOUT) {
        // After a fault in any kernel, CUDA signals nothing more, and the queue would wait for ever.
        constexpr cuda::Result not_ready = 600;
        const cuda::CurrentContext current(context_);
        const cuda::Result status = cuda::driver()->query_stream(stream_);
        if (status == 0 || status == not_ready) continue;
        signal(started_, turn.number);
        cuda::driver()->check(status, "finish the work that a frame follows");
    }
    check(result, "wait for CUDA");
}

void CudaLink::signal(const Semaphore& semaphore, std::uint64_t value) const {
    const VkSemaphoreSignalInfo info{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, .semaphore = semaphore.vulkan, .value = value};
    vkSignalSemaphore(device_->handle(), &info);
}

void CudaLink::end(const CudaTurn& turn) noexcept {
    if (turn.number <= last_ended_) return;
    signal(ended_, turn.number);
    last_ended_ = turn.number;
}

void transfer_ownership(const Device& device, VkCommandBuffer commands, std::span<const SharedBuffer> buffers,
                        bool to_cuda) {
    const std::uint32_t own = device.adapter().queue_family;
    std::vector<VkBufferMemoryBarrier2> barriers;
    for (const SharedBuffer& buffer : buffers) {
        barriers.push_back({.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER_2,
                            .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                            .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                            .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                            .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT,
                            .srcQueueFamilyIndex = to_cuda ? own : VK_QUEUE_FAMILY_EXTERNAL,
                            .dstQueueFamilyIndex = to_cuda ? VK_QUEUE_FAMILY_EXTERNAL : own,
                            .buffer = buffer->handle(),
                            .size = VK_WHOLE_SIZE});
    }
    const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                      .bufferMemoryBarrierCount = std::uint32_t(barriers.size()),
                                      .pBufferMemoryBarriers = barriers.data()};
    vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace oriel::gpu
