#include "gpu/timeline.h"

#include <algorithm>

#include "gpu/device.h"
#include "gpu/stopwatch.h"

namespace oriel::gpu {
namespace {

using Clock = std::chrono::steady_clock;

std::vector<VkSemaphoreSubmitInfo> describe(const std::vector<Handshake::Semaphore>& semaphores) {
    std::vector<VkSemaphoreSubmitInfo> infos;
    infos.reserve(semaphores.size());
    for (const auto& [handle, value] : semaphores) {
        infos.push_back({.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                         .semaphore = handle,
                         .value = value,
                         .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT});
    }
    return infos;
}

}  // namespace

Timeline::Timeline(VkDevice device, Options options)
    : device_(device),
      options_(std::move(options)),
      submitter_(std::make_unique<Worker>("oriel submit", options_.threaded)) {
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo create{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type};
    check(vkCreateSemaphore(device, &create, nullptr, &semaphore_), "create a semaphore");
}

void Timeline::close() {
    submitter_.reset();
    if (failure_ != VK_TIMEOUT) await(handed_, options_.timeout);
    done_ = latest_;
    release_deferred();
}

Timeline::~Timeline() {
    for (const Recorder& recorder : recorders_) vkDestroyCommandPool(device_, recorder.pool, nullptr);
    vkDestroySemaphore(device_, semaphore_, nullptr);
}

Timeline::Recorder& Timeline::free_recorder() {
    const auto oldest = std::ranges::min_element(recorders_, {}, &Recorder::busy_until);
    if (oldest != recorders_.end() && is_done(oldest->busy_until)) {
        check(vkResetCommandPool(device_, oldest->pool, 0), "reset a command pool");
        return *oldest;
    }
    Recorder recorder;
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                       .queueFamilyIndex = options_.family};
    check(vkCreateCommandPool(device_, &pool, nullptr, &recorder.pool), "create a command pool");
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = recorder.pool, .commandBufferCount = 1};
    const VkResult result = vkAllocateCommandBuffers(device_, &commands, &recorder.commands);
    if (result != VK_SUCCESS) vkDestroyCommandPool(device_, recorder.pool, nullptr);
    check(result, "create a command buffer");
    return recorders_.emplace_back(recorder);
}

Ticket Timeline::submit(const std::function<void(VkCommandBuffer)>& record, Handshake handshake) {
    check_alive();
    Recorder& recorder = free_recorder();
    VkCommandBuffer commands = recorder.commands;
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands, &begin), "record commands");
    record(commands);
    // Submissions never overlap, so device memory can pass from one to the next without a wait on the host.
    memory_barrier(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                   VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT);
    check(vkEndCommandBuffer(commands), "record commands");

    const Ticket ticket = latest_ + 1;
    handshake.signals.push_back({semaphore_, ticket});
    const Stopwatch stopwatch;
    submitter_->push(
        [this, commands, ticket, handshake = std::move(handshake)] { hand_over(commands, ticket, handshake); });
    if (!options_.threaded) waited_ms_ += stopwatch.ms();
    last_progress_ = Clock::now();
    return recorder.busy_until = latest_ = ticket;
}

void Timeline::hand_over(VkCommandBuffer commands, Ticket ticket, const Handshake& handshake) {
    if (failure_ != VK_SUCCESS) return;
    VkResult result = injected_;
    double spent_ms = 0;
    try {
        const std::vector<VkSemaphoreSubmitInfo> waits = describe(handshake.waits);
        const std::vector<VkSemaphoreSubmitInfo> signals = describe(handshake.signals);
        const VkCommandBufferSubmitInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                               .commandBuffer = commands};
        const VkSubmitInfo2 submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                                   .waitSemaphoreInfoCount = std::uint32_t(waits.size()),
                                   .pWaitSemaphoreInfos = waits.data(),
                                   .commandBufferInfoCount = 1,
                                   .pCommandBufferInfos = &buffer,
                                   .signalSemaphoreInfoCount = std::uint32_t(signals.size()),
                                   .pSignalSemaphoreInfos = signals.data()};
        const std::scoped_lock lock(*options_.queue_mutex);
        const Stopwatch stopwatch;
        if (result == VK_SUCCESS) result = vkQueueSubmit2(options_.queue, 1, &submit, VK_NULL_HANDLE);
        spent_ms = stopwatch.ms();
        if (result == VK_SUCCESS && handshake.on_submitted) handshake.on_submitted(options_.queue);
    } catch (const std::bad_alloc&) {
        result = VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    {
        const std::scoped_lock lock(mutex_);
        const std::size_t ring = total_submit_ms_.size();
        total_submit_ms_[ticket % ring] = total_submit_ms_[handed_ % ring] + spent_ms;
        // Later submissions build on this one, so whatever kept it out of the queue is final.
        if (result == VK_SUCCESS) {
            handed_ = ticket;
        } else {
            failure_ = result;
        }
    }
    handed_over_.notify_one();
}

VkResult Timeline::await(Ticket ticket, std::chrono::nanoseconds patience) {
    {
        // The semaphore would never be signalled for a submission that fails.
        std::unique_lock lock(mutex_);
        const auto is_settled = [&] { return handed_ >= ticket || failure_ != VK_SUCCESS; };
        if (patience.count() > 0) handed_over_.wait_for(lock, patience, is_settled);
        if (handed_ < ticket) return failure_ != VK_SUCCESS ? failure_.load() : VK_TIMEOUT;
    }
    const VkSemaphoreWaitInfo wait{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                   .semaphoreCount = 1,
                                   .pSemaphores = &semaphore_,
                                   .pValues = &ticket};
    return vkWaitSemaphores(device_, &wait, patience.count());
}

bool Timeline::is_done(Ticket ticket, std::chrono::nanoseconds patience) {
    if (ticket <= done_) return true;
    check_alive();
    const Stopwatch stopwatch;
    const VkResult result = await(ticket, patience);
    if (patience.count() > 0) waited_ms_ += stopwatch.ms();
    if (result == VK_TIMEOUT && Clock::now() - last_progress_ < options_.timeout) return false;
    if (result != VK_SUCCESS) failure_ = result;
    check(result, "finish drawing");
    done_ = ticket;
    last_progress_ = Clock::now();
    release_deferred();
    return true;
}

void Timeline::wait(Ticket ticket) {
    while (!is_done(ticket, options_.timeout)) {
    }
}

void Timeline::defer(std::function<void()> release) {
    if (done_ < latest_) {
        deferred_.emplace_back(latest_, std::move(release));
    } else {
        release();
    }
}

void Timeline::release_deferred() {
    // One may defer another.
    while (!deferred_.empty() && deferred_.front().first <= done_) {
        const std::function<void()> release = std::move(deferred_.front().second);
        deferred_.pop_front();
        release();
    }
}

void Timeline::check_alive() const {
    check(failure_, "draw");
}

double Timeline::submit_ms(Ticket ticket) {
    const std::scoped_lock lock(mutex_);
    return total_submit_ms_[ticket % total_submit_ms_.size()];
}

}  // namespace oriel::gpu
