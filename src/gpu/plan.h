// What the render graph decides before it touches Vulkan: which passes run and when, what shares memory, and where
// barriers go.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace oriel::gpu {

enum class Access : std::uint8_t {
    read,
    write,       // does not look at what was there
    modify,      // reads and writes
    accumulate,  // atomics whose order does not matter, so passes that accumulate may overlap
};

struct ResourceUse {
    std::uint32_t resource = 0;
    std::uint64_t begin = 0;  // bytes of a buffer, or levels of an image
    std::uint64_t end = 0;
    Access access = Access::read;

    bool operator==(const ResourceUse&) const = default;
};

struct ResourceNeeds {
    const char* name = "";
    bool imported = false;    // outlives the frame, so writing it is an effect and its memory is its own
    std::uint32_t shape = 0;  // resources of one shape can take turns in the same memory
    std::uint64_t size = 0;
    bool kept = false;  // its writers run even if nothing reads it
};

struct PassNeeds {
    std::string name;
    std::uint64_t stages = 0;  // VkPipelineStageFlags2
    bool has_effect = false;   // kept even if nothing reads what it writes, and no pass is moved across it
    std::vector<ResourceUse> uses;
};

enum class Schedule : std::uint8_t {
    overlapped,  // each pass runs as early as it may, beside others
    timed,       // passes run as they were declared, and each is timed
    paranoid,    // likewise, with a barrier before every pass, and memory of its own for every resource
};

struct Plan {
    static constexpr std::uint32_t unused = ~0u;

    /// A pass that runs, after a memory barrier between two sets of stages if they are not 0.
    struct Step {
        std::uint32_t pass = 0;
        std::uint64_t wait_for = 0;
        std::uint64_t hold_back = 0;
        std::uint32_t wave = 0;  // the steps of one wave do not conflict
    };

    std::vector<Step> steps;
    std::vector<std::uint32_t> slot_of;  // for each resource, its memory or `unused`
    std::vector<std::uint32_t> owner;    // for each slot, the largest resource in it
};

/// Throws if a pass reads a transient resource that nothing wrote.
Plan make_plan(std::span<const ResourceNeeds> resources, std::span<const PassNeeds> passes, Schedule schedule);

}  // namespace oriel::gpu
