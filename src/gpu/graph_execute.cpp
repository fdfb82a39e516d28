// Turning a graph's plan into memory and commands.
#include <algorithm>
#include <numeric>

#include "gpu/graph.h"
#include "gpu/heap.h"
#include "gpu/markers.h"
#include "gpu/pipelines.h"

namespace oriel::gpu {
namespace {

constexpr uint poison = 0x7fc07e01;  // not a number as a float or as halves, and huge as a count

}  // namespace

Replay::~Replay() {
    device_.timeline().defer([device = device_.handle(), pool = recorded_.pool, held = std::move(resources_)] {
        vkDestroyCommandPool(device, pool, nullptr);
    });
}

Flight Replay::submit() {
    Flight flight = flight_;
    flight.ticket = device_.timeline().submit(recorded_);
    return flight;
}

Flight Graph::submit(Handshake handshake) {
    Timeline& timeline = device().timeline();
    Flight flight = compile([&](const auto& record) { timeline.submit(record, std::move(handshake)); });
    flight.ticket = timeline.latest();
    timeline.defer([memory = std::move(host_memory_), timestamps = flight.timestamps] {});
    return flight;
}

std::unique_ptr<Replay> Graph::record() {
    auto replay = std::make_unique<Replay>(device());
    replay->flight_ =
        compile([&](const auto& record) { replay->recorded_ = device().timeline().record_lasting(record); });
    replay->heap_capacities_ = device().heap().capacities();
    replay->resources_.assign(host_memory_.begin(), host_memory_.end());
    for (std::size_t id = 0; id < resources_.size(); ++id) {
        if (resource_needs_[id].imported)
            replay->resources_.insert(replay->resources_.end(), {resources_[id].buffer, resources_[id].image});
    }
    return replay;
}

std::vector<Program> Graph::programs_of(const Plan& plan) const {
    std::vector<Program> programs;
    programs.reserve(plan.steps.size());
    for (const Plan::Step& step : plan.steps) {
        if (const std::optional<Program>& program = recordings_[step.pass].program) programs.push_back(*program);
    }
    return programs;
}

void Graph::prepare(Preparation& preparation) {
    Pipelines& pipelines = device().pipelines();
    pipelines.follow(device().heap(), device().parameters().layout());
    pipelines.prepare(programs_of(make_plan(resource_needs_, pass_needs_, schedule_)), preparation);
}

void Graph::require_pipelines(const Plan& plan) {
    Pipelines& pipelines = device().pipelines();
    pipelines.follow(device().heap(), device().parameters().layout());
    const std::vector<const Pipeline*> required = pipelines.require(programs_of(plan), stand_ins_);
    auto next = required.begin();
    for (const Plan::Step& step : plan.steps) {
        if (recordings_[step.pass].program) recordings_[step.pass].pipeline = *next++;
    }
}

Flight Graph::compile(const std::function<void(const std::function<void(VkCommandBuffer)>&)>& queue) {
    Plan plan = make_plan(resource_needs_, pass_needs_, schedule_);
    allocate(plan);
    require_pipelines(plan);
    Flight flight{.timestamps = pool_.timestamps(uint(plan.steps.size() + 2)),
                  .times_passes = schedule_ != Schedule::overlapped};
    flight.untimed.passes.reserve(plan.steps.size());
    queue([&](VkCommandBuffer commands) {
        prepare_memory(commands, plan);
        record(commands, plan, flight.timestamps->handle());
    });
    std::ranges::copy(parameter_writer_.take_memory(), std::back_inserter(host_memory_));
    for (const uint owner : plan.owner) {
        if (resources_[owner].image) resources_[owner].image->initialized = true;
    }
    std::ranges::sort(plan.steps, {}, &Plan::Step::pass);
    for (const Plan::Step& step : plan.steps) {
        flight.untimed.passes.push_back({std::move(pass_needs_[step.pass].name), recordings_[step.pass].stage});
    }
    flight.untimed.dispatches = dispatches_;
    return flight;
}

GraphReport Graph::execute() {
    Flight flight = submit();
    device().timeline().wait(flight.ticket);
    return flight.report();
}

GraphReport Flight::report() {
    const std::vector<double> intervals = timestamps->intervals_ms(times_passes ? uint(untimed.passes.size() + 1) : 2);
    untimed.gpu_ms = std::accumulate(intervals.begin(), intervals.end(), 0.0);
    if (times_passes) {
        for (size_t index = 0; index < intervals.size(); ++index) untimed.passes[index].gpu_ms = intervals[index];
    }
    timestamps.reset();
    return std::move(untimed);
}

void Graph::allocate(const Plan& plan) {
    for (const uint owner : plan.owner) {
        Resource& resource = resources_[owner];
        if (resource_needs_[owner].imported) continue;
        if (resource.description) {
            resource.image = pool_.image(*resource.description);
        } else {
            resource.buffer = pool_.buffer(resource_needs_[owner].size, Memory::device);
        }
    }
    for (uint id = 0; id < resources_.size(); ++id) {
        if (plan.slot_of[id] != Plan::unused) resources_[id] = resources_[plan.owner[plan.slot_of[id]]];
    }
}

void Graph::prepare_memory(VkCommandBuffer commands, const Plan& plan) const {
    const bool paranoid = schedule_ == Schedule::paranoid;
    for (const uint owner : plan.owner) {
        const Resource& resource = resources_[owner];
        if (resource.image && !resource.image->initialized) resource.image->initialize(commands);
        if (!paranoid || resource_needs_[owner].imported) continue;
        if (resource.image) {
            const VkClearColorValue color{.uint32 = {poison, poison, poison, poison}};
            const VkImageSubresourceRange whole = resource.image->whole();
            vkCmdClearColorImage(commands, resource.image->handle(), VK_IMAGE_LAYOUT_GENERAL, &color, 1, &whole);
        } else {
            vkCmdFillBuffer(commands, resource.buffer->handle(), 0, VK_WHOLE_SIZE, poison);
        }
    }
    if (paranoid) memory_barrier(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
}

void Graph::bind_heap(VkCommandBuffer commands) const {
    VkDescriptorSet heap = device().heap().set();
    for (const VkPipelineBindPoint point : {VK_PIPELINE_BIND_POINT_COMPUTE, VK_PIPELINE_BIND_POINT_GRAPHICS}) {
        vkCmdBindDescriptorSets(commands, point, device().pipelines().layout(), 0, 1, &heap, 0, nullptr);
    }
}

void Graph::record(VkCommandBuffer commands, const Plan& plan, VkQueryPool timestamps) {
    bind_heap(commands);
    constexpr VkPipelineStageFlags2 everything = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    const bool paranoid = schedule_ == Schedule::paranoid;
    const bool times_passes = schedule_ != Schedule::overlapped;
    uint query = 0;
    vkCmdResetQueryPool(commands, timestamps, 0, uint(plan.steps.size() + 2));
    vkCmdWriteTimestamp2(commands, everything, timestamps, query++);
    parameter_writer_.refill(commands);
    for (const Plan::Step& step : plan.steps) {
        const MarkedScope scope(device().markers, commands, pass_needs_[step.pass].name.c_str());
        if (step.wait_for != 0) {
            memory_barrier(commands, paranoid ? everything : step.wait_for, paranoid ? everything : step.hold_back);
        }
        recordings_[step.pass].record(commands);
        if (times_passes) vkCmdWriteTimestamp2(commands, everything, timestamps, query++);
    }
    if (!times_passes) vkCmdWriteTimestamp2(commands, everything, timestamps, query);
}

}  // namespace oriel::gpu
