#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <memory>
#include <vector>

#include "gpu/check.h"
#include "gpu/worker.h"

namespace oriel::gpu {

/// Names a submission. They count from 1, and finish in order.
using Ticket = std::uint64_t;

/// How a submission meets work that is not Oriel's.
struct Handshake {
    struct Semaphore {
        VkSemaphore handle = VK_NULL_HANDLE;
        std::uint64_t value = 0;  // ignored for a binary one
    };

    std::vector<Semaphore> waits;
    std::vector<Semaphore> signals;
    /// Called by the thread that submitted it, with the queue still locked. It must not throw.
    std::function<void(VkQueue)> on_submitted;
};

/// The device's one queue, and what must wait for it. One thread at a time records and waits; the submit thread alone
/// talks to the queue. Once the device is lost or a wait times out, every submission and wait throws.
class Timeline {
public:
    struct Options {
        VkQueue queue = VK_NULL_HANDLE;
        std::uint32_t family = 0;
        std::shared_ptr<std::mutex> queue_mutex;
        bool threaded = false;
        std::chrono::nanoseconds timeout{};
    };

    Timeline(VkDevice device, Options options);
    ~Timeline();
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;

    /// Queues the commands that `record` writes. They see all that earlier ones wrote, and the host sees what they
    /// wrote once they are done. If `record` throws, nothing runs.
    Ticket submit(const std::function<void(VkCommandBuffer)>& record, Handshake handshake = {});
    /// A command buffer, with the pool that it comes from.
    struct Recorder {
        VkCommandPool pool = VK_NULL_HANDLE;
        VkCommandBuffer commands = VK_NULL_HANDLE;
        Ticket busy_until = 0;
    };
    /// Records commands that can be submitted any number of times. The caller destroys their pool.
    Recorder record_lasting(const std::function<void(VkCommandBuffer)>& record);
    /// Queues such commands, whose last submission must be done.
    Ticket submit(Recorder& recorded, Handshake handshake = {});

    /// While it lives, submissions are held back, and then go to the driver in one call, which spares the device the
    /// gaps between them. Waiting for one ends that early. What any of them waits for, all of them do.
    class Burst {
    public:
        explicit Burst(Timeline& timeline) : timeline_(timeline) { timeline.is_holding_ = true; }
        ~Burst() { timeline_.end_burst(); }  // NOLINT(bugprone-exception-escape): only if the host has no memory left
        Burst(const Burst&) = delete;
        Burst& operator=(const Burst&) = delete;

    private:
        Timeline& timeline_;
    };

    Ticket latest() const { return latest_; }

    /// Whether a submission is done, or gets done within `patience`.
    bool is_done(Ticket ticket, std::chrono::nanoseconds patience = {});
    void wait(Ticket ticket);
    /// Keeps a core busy for up to some milliseconds, and returns whether a submission is then done. A thread that
    /// sleeps learns of that a tenth of a millisecond later.
    bool poll(Ticket ticket);

    /// Runs `release`, or just drops it with what it holds, once all that has been submitted is done.
    void defer(std::function<void()> release);

    /// Ends the submit thread, waits for the device and runs all that was deferred. Call it before the destructor.
    void close();

    /// Throws if the device is lost. Any thread may call it.
    void check_alive() const;
    /// Has the next submission fail as if the driver had returned this. For tests; any thread may call it.
    void inject_failure(VkResult result) { injected_ = result; }

    /// The total time that the recording thread has spent waiting, or submitting for lack of a submit thread.
    double waited_ms() const { return waited_ms_; }
    /// The total time spent in submitting, up to a recent submission that is done.
    double submit_ms(Ticket ticket);

    VkQueue queue() const { return options_.queue; }
    const std::shared_ptr<std::mutex>& queue_mutex() const { return options_.queue_mutex; }

private:
    Recorder make_recorder(VkCommandPoolCreateFlags flags) const;
    Recorder& free_recorder();
    /// Command buffers that go to the queue together.
    struct Bundle {
        std::vector<VkCommandBufferSubmitInfo> commands;
        Ticket ticket = 0;  // of the last
        Handshake handshake;
    };
    void end_burst();
    /// With `at_once`, it does not wake the submit thread if that has nothing to do.
    void send_held(bool at_once);
    void hand_over(const Bundle& bundle);
    VkResult await(Ticket ticket, std::chrono::nanoseconds patience);
    void release_deferred();

    VkDevice device_;
    Options options_;
    VkSemaphore semaphore_ = VK_NULL_HANDLE;
    std::atomic<VkResult> failure_ = VK_SUCCESS;
    std::atomic<VkResult> injected_ = VK_SUCCESS;

    // Of the recording thread.
    Ticket latest_ = 0;
    Ticket done_ = 0;
    std::chrono::steady_clock::time_point last_progress_;
    std::vector<Recorder> recorders_;
    std::deque<std::pair<Ticket, std::function<void()>>> deferred_;
    double waited_ms_ = 0;
    bool is_holding_ = false;
    Bundle held_;

    // Written by the submit thread, under the mutex.
    std::mutex mutex_;
    std::condition_variable handed_over_;
    Ticket handed_ = 0;                         // the latest that the queue has taken
    std::array<double, 64> total_submit_ms_{};  // by ticket, as a ring

    std::unique_ptr<Worker> submitter_;
};

}  // namespace oriel::gpu
