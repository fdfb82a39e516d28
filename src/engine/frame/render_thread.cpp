#include "engine/frame/render_thread.h"

#include <algorithm>

#include "base/error.h"
#include "gpu/pipelines.h"

namespace oriel::inline v1 {
namespace {

using namespace std::chrono_literals;

constexpr std::ptrdiff_t max_frames_in_flight = 2;
// An idle thread waits for the device, which wakes it as soon as a frame is done, and looks for commands this often.
// A command is thus only ever held up while the device has work anyway.
constexpr std::chrono::nanoseconds idle_patience = 200us;

FrameRequest request_of(const FrameOrder& order) {
    FrameRequest request;
    request.views = order.views;
    request.outputs = order.outputs;
    request.still = order.still;
    request.on_progress = order.on_progress;
    request.extras = order.extras;
    request.styles = order.styles;
    request.host = order.host ? &*order.host : nullptr;
    request.checked = order.checked;
    request.batch = order.batch;
    request.rays = order.rays;
    request.cuda = order.cuda ? &*order.cuda : nullptr;
    request.motion = &order.motion;
    request.may_defer = order.may_defer;
    request.upcoming = order.upcoming;
    return request;
}

}  // namespace

RenderThread::RenderThread(std::shared_ptr<gpu::Device> device, bool threaded, const RendererOptions& options)
    : device_(std::move(device)), options_(options) {
    worker_ = std::make_unique<gpu::Worker>("oriel render", threaded, [this] {
        finish_oldest(idle_patience);
        return !in_flight_.empty();
    });
    if (threaded) return;
    mailbox_->pump = [this](std::uint64_t sequence, bool wait) {
        while (!in_flight_.empty() && in_flight_.front().completion->sequence() <= sequence) {
            if (!(wait ? finish_oldest() : finish_oldest(0ns))) return;
        }
    };
}

RenderThread::~RenderThread() {
    const bool threaded = worker_->threaded();
    worker_.reset();
    warm_ups_.reset();
    finish_all();
    for (const auto& [uploaded, count] : preloads_) *uploaded = true;
    if (!threaded) mailbox_->pump = nullptr;
}

void RenderThread::throw_errors() {
    CommandScope::refuse(*mailbox_);
    mailbox_->throw_reported();
    device_->timeline().check_alive();
}

std::shared_ptr<Completion> RenderThread::next_completion() {
    CommandScope::refuse(*mailbox_);
    return make_shared_in_process<Completion>(mailbox_, ++sequence_);
}

void RenderThread::push(std::function<void()> task) {
    worker_->push([this, task = std::move(task)] {
        const CommandScope scope(*mailbox_);
        while (finish_oldest(0ns)) {
        }
        task();
    });
}

std::shared_ptr<Completion> RenderThread::draw(FrameOrder order) {
    std::shared_ptr<Completion> completion = next_completion();
    if (order.on_progress && worker_->threaded()) {
        order.on_progress = [completion](double fraction) { completion->relay_progress(fraction); };
    }
    if (order.batch) {
        order.on_progress = [completion](double) {
            if (completion->is_cancelled()) fail("the batch was cancelled");
        };
    }
    push([this, order = std::move(order), completion]() mutable {
        order.is_warm_up ? warm_up(order, completion) : serve(order, completion);
    });
    return completion;
}

void RenderThread::run(std::function<void()> command) {
    CommandScope::refuse(*mailbox_);
    push([this, command = std::move(command), sequence = ++sequence_] {
        try {
            command();
        } catch (...) {
            mailbox_->report(sequence, std::current_exception());
        }
    });
}

std::shared_ptr<Completion> RenderThread::fence() {
    std::shared_ptr<Completion> completion = next_completion();
    push([this, completion] { in_flight_.push_back({completion, device_->timeline().latest()}); });
    return completion;
}

void RenderThread::serve(FrameOrder& order, const std::shared_ptr<Completion>& completion) {
    if (order.host) watch_handshake(order.host->handshake, completion);
    const bool is_stale = order.generation != generation_;
    std::shared_ptr<StartedFrame> frame;
    try {
        if (is_stale) std::rethrow_exception(apply_error_);
        apply(order);
        // A still would keep the frames before it from their callers for long.
        if (order.still) finish_all();
        const auto is_frame = [](const InFlight& entry) { return entry.frame != nullptr; };
        while (std::ranges::count_if(in_flight_, is_frame) >= max_frames_in_flight) finish_oldest();
        if (order.step) {
            order.step->cuda = order.cuda ? &*order.cuda : nullptr;
            completion->frame = renderer_->step(*order.step);
        } else {
            frame = renderer_->start(request_of(order));
        }
    } catch (...) {
        completion->fail(std::current_exception(), !is_stale);
    }
    if (order.cuda) end_turn(*order.cuda);
    try {
        // The host counts on its semaphores and layouts, picture or none.
        if (!frame && order.host) deliver(*device_, *order.host, {});
    } catch (...) {
        completion->fail(std::current_exception());
    }
    note_preloads(order);
    in_flight_.push_back({completion, device_->timeline().latest(), std::move(frame)});
    completion->reach(Completion::Stage::recorded);
    // Its caller need not wait while the order is freed.
    if (order.batch || order.step) finish_oldest(0ns);
}

void RenderThread::warm_up(const FrameOrder& order, const std::shared_ptr<Completion>& completion) {
    const bool is_stale = order.generation != generation_;
    gpu::Preparation preparation;
    try {
        if (is_stale) std::rethrow_exception(apply_error_);
        apply(order);
        preparation = renderer_->warm_up(request_of(order));
    } catch (...) {
        completion->fail(std::current_exception(), !is_stale);
    }
    if (order.cuda) end_turn(*order.cuda);
    note_preloads(order);
    if (!warm_ups_) warm_ups_.emplace("oriel warm-up", device_->pipelines().is_threaded());
    warm_ups_->push([preparation = std::move(preparation), completion] {
        preparation.wait();
        completion->reach(Completion::Stage::done);
    });
}

void RenderThread::end_turn(const CudaWork& work) noexcept {
    try {
        work.await_start();
        device_->timeline().wait(device_->timeline().latest());
    } catch (...) {  // NOLINT(bugprone-empty-catch): the order has failed with the same error
    }
    work.end();
}

void RenderThread::apply(const FrameOrder& order) {
    try {
        if (!renderer_) renderer_ = std::make_unique<Renderer>(device_, options_);
        renderer_->apply(order.commands, order.may_defer);
    } catch (...) {
        finish_all();
        renderer_.reset();
        apply_error_ = std::current_exception();
        ++generation_;
        throw;
    }
}

void RenderThread::watch_handshake(gpu::Handshake& handshake, const std::shared_ptr<Completion>& completion) {
    handshake.on_submitted = [callback = std::move(handshake.on_submitted), completion,
                              mailbox = mailbox_](VkQueue queue) {
        try {
            const CommandScope scope(*mailbox);
            if (callback) callback(queue);
        } catch (...) {
            completion->fail(std::current_exception());
        }
        completion->reach(Completion::Stage::queued);
    };
}

void RenderThread::note_preloads(const FrameOrder& order) {
    if (preloads_.empty() && order.preloads.empty()) return;
    const Renderer::Uploads uploads = renderer_ ? renderer_->uploads() : Renderer::Uploads{};
    for (const auto& uploaded : order.preloads) preloads_.emplace_back(uploaded, uploads.asked);
    for (; !preloads_.empty() && (!renderer_ || preloads_.front().second <= uploads.done); preloads_.pop_front()) {
        *preloads_.front().first = true;
    }
}

bool RenderThread::finish_oldest(std::optional<std::chrono::nanoseconds> patience) {
    if (in_flight_.empty()) return false;
    const InFlight& oldest = in_flight_.front();
    try {
        gpu::Timeline& timeline = device_->timeline();
        if (patience && !timeline.is_done(oldest.ticket, *patience)) return false;
        timeline.wait(oldest.ticket);
        if (oldest.frame) oldest.completion->frame = renderer_->finish(*oldest.frame);
    } catch (...) {
        oldest.completion->fail(std::current_exception());
    }
    const std::shared_ptr<Completion> completion = oldest.completion;
    in_flight_.pop_front();
    completion->reach(Completion::Stage::done);
    return true;
}

void RenderThread::finish_all() {
    while (finish_oldest()) {
    }
}

}  // namespace oriel::inline v1
