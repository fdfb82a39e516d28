#include "gpu/timeline.h"

#include <algorithm>
#include <utility>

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

void record_commands(VkCommandBuffer commands, VkCommandBufferUsageFlags usage,
                     const std::function<void(VkCommandBuffer)>& record) {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, .flags = usage};
    check(vkBeginCommandBuffer(commands, &begin), "record commands");
    record(commands);
    // Submissions never overlap, so device memory can pass from one to the next without a wait on the host.
    memory_barrier(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                   VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT);
    check(vkEndCommandBuffer(commands), "record commands");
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
    return recorders_.emplace_back(make_recorder(VK_COMMAND_POOL_CREATE_TRANSIENT_BIT));
}

Timeline::Recorder Timeline::make_recorder(VkCommandPoolCreateFlags flags) const {
    Recorder recorder;
    const VkCommandPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .flags = flags, .queueFamilyIndex = options_.family};
    check(vkCreateCommandPool(device_, &pool, nullptr, &recorder.pool), "create a command pool");
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = recorder.pool, .commandBufferCount = 1};
    const VkResult result = vkAllocateCommandBuffers(device_, &commands, &recorder.commands);
    if (result != VK_SUCCESS) vkDestroyCommandPool(device_, recorder.pool, nullptr);
    check(result, "create a command buffer");
    return recorder;
}

Timeline::Recorder Timeline::record_lasting(const std::function<void(VkCommandBuffer)>& record) {
    check_alive();
    const Recorder recorder = make_recorder(0);
    try {
        record_commands(recorder.commands, 0, record);
    } catch (...) {
        vkDestroyCommandPool(device_, recorder.pool, nullptr);
        throw;
    }
    return recorder;
}

Ticket Timeline::submit(const std::function<void(VkCommandBuffer)>& record, Handshake handshake) {
    check_alive();
    Recorder& recorder = free_recorder();
    record_commands(recorder.commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, record);
    return submit(recorder, std::move(handshake));
}

Ticket Timeline::submit(Recorder& recorded, Handshake handshake) {
    check_alive();
    held_.commands.push_back(
        {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = recorded.commands});
    held_.ticket = recorded.busy_until = ++latest_;
    handshake.waits.insert(handshake.waits.end(), held_.handshake.waits.begin(), held_.handshake.waits.end());
    held_.handshake = std::move(handshake);
    if (!is_holding_ || !held_.handshake.signals.empty() || held_.handshake.on_submitted) send_held(false);
    last_progress_ = Clock::now();
    return latest_;
}

void Timeline::end_burst() {
    is_holding_ = false;
    if (!held_.commands.empty()) send_held(true);
}

void Timeline::send_held(bool at_once) {
    Bundle bundle = std::exchange(held_, {});
    bundle.handshake.signals.push_back({semaphore_, bundle.ticket});
    if (at_once) {
        const std::scoped_lock lock(mutex_);
        at_once = handed_ + bundle.commands.size() == bundle.ticket;
    }
    const Stopwatch stopwatch;
    at_once ? hand_over(bundle) : submitter_->push([this, bundle = std::move(bundle)] { hand_over(bundle); });
    if (at_once || !options_.threaded) waited_ms_ += stopwatch.ms();
}

void Timeline::hand_over(const Bundle& bundle) {
    const auto& [commands, ticket, handshake] = bundle;
    if (failure_ != VK_SUCCESS) return;
    VkResult result = injected_;
    double spent_ms = 0;
    try {
        const std::vector<VkSemaphoreSubmitInfo> waits = describe(handshake.waits);
        const std::vector<VkSemaphoreSubmitInfo> signals = describe(handshake.signals);
        const VkSubmitInfo2 submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                                   .waitSemaphoreInfoCount = std::uint32_t(waits.size()),
                                   .pWaitSemaphoreInfos = waits.data(),
                                   .commandBufferInfoCount = std::uint32_t(commands.size()),
                                   .pCommandBufferInfos = commands.data(),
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
        const double total_ms = total_submit_ms_[handed_ % ring] + spent_ms;
        for (Ticket each = handed_ + 1; each <= ticket; ++each) total_submit_ms_[each % ring] = total_ms;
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
    if (patience.count() > 0) end_burst();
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

bool Timeline::poll(Ticket ticket) {
    constexpr double most_ms = 20;
    end_burst();
    const Stopwatch stopwatch;
    while (!is_done(ticket) && stopwatch.ms() < most_ms) std::this_thread::yield();
    waited_ms_ += stopwatch.ms();
    return ticket <= done_;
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
