// Turning a graph's plan into memory and commands.
#include "gpu/graph.h"
#include "gpu/heap.h"
#include "gpu/markers.h"

namespace oriel::gpu {
namespace {

constexpr uint poison = 0x7fc07e01;  // not a number as a float or as halves, and huge as a count

}  // namespace

GraphReport Graph::execute() {
    const Plan plan = make_plan(resource_needs_, pass_needs_, paranoid_);
    allocate(plan);
    VkQueryPool timestamps = pool_.timestamps(uint(plan.steps.size() + 1));
    const double wait_ms = device().run([&](VkCommandBuffer commands) {
        prepare_memory(commands, plan);
        record(commands, plan, timestamps);
    });
    for (const uint owner : plan.owner) {
        if (resources_[owner].image) resources_[owner].image->initialized = true;
    }
    return {.passes = read_timings(plan, timestamps), .dispatches = dispatches_, .wait_ms = wait_ms};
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
    for (const uint owner : plan.owner) {
        const Resource& resource = resources_[owner];
        if (resource.image && !resource.image->initialized) resource.image->initialize(commands);
        if (!paranoid_ || resource_needs_[owner].imported) continue;
        if (resource.image) {
            const VkClearColorValue color{.uint32 = {poison, poison, poison, poison}};
            const VkImageSubresourceRange whole = resource.image->whole();
            vkCmdClearColorImage(commands, resource.image->handle(), VK_IMAGE_LAYOUT_GENERAL, &color, 1, &whole);
        } else {
            vkCmdFillBuffer(commands, resource.buffer->handle(), 0, VK_WHOLE_SIZE, poison);
        }
    }
    if (paranoid_) memory_barrier(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
}

void Graph::record(VkCommandBuffer commands, const Plan& plan, VkQueryPool timestamps) const {
    VkDescriptorSet heap = device().heap().set();
    for (const VkPipelineBindPoint point : {VK_PIPELINE_BIND_POINT_COMPUTE, VK_PIPELINE_BIND_POINT_GRAPHICS}) {
        vkCmdBindDescriptorSets(commands, point, device().pipelines().layout(), 0, 1, &heap, 0, nullptr);
    }
    constexpr VkPipelineStageFlags2 everything = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    uint query = 0;
    vkCmdResetQueryPool(commands, timestamps, 0, uint(plan.steps.size() + 1));
    vkCmdWriteTimestamp2(commands, everything, timestamps, query++);
    for (const Plan::Step& step : plan.steps) {
        const MarkedScope scope(device().markers, commands, pass_needs_[step.pass].name.c_str());
        if (step.wait_for != 0) {
            memory_barrier(commands, paranoid_ ? everything : step.wait_for, paranoid_ ? everything : step.hold_back);
        }
        recordings_[step.pass].record(commands);
        vkCmdWriteTimestamp2(commands, everything, timestamps, query++);
    }
}

std::vector<GraphReport::Timing> Graph::read_timings(const Plan& plan, VkQueryPool timestamps) const {
    std::vector<std::uint64_t> ticks(plan.steps.size() + 1);
    check(vkGetQueryPoolResults(device().handle(), timestamps, 0, uint(ticks.size()), ticks.size() * sizeof(ticks[0]),
                                ticks.data(), sizeof(ticks[0]), VK_QUERY_RESULT_64_BIT),
          "read timestamps");
    const double ms_per_tick = double(device().adapter().properties.limits.timestampPeriod) * 1e-6;
    std::vector<GraphReport::Timing> timings;
    for (size_t step = 0; step < plan.steps.size(); ++step) {
        ticks[step + 1] = std::max(ticks[step + 1], ticks[step]);
        const uint pass = plan.steps[step].pass;
        timings.push_back(
            {pass_needs_[pass].name, recordings_[pass].stage, double(ticks[step + 1] - ticks[step]) * ms_per_tick});
    }
    return timings;
}

}  // namespace oriel::gpu
