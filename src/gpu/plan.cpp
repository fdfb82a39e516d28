#include "gpu/plan.h"

#include <algorithm>

#include "base/error.h"

namespace oriel::gpu {
namespace {

/// The waves that first and last use a resource.
struct Lifetime {
    std::uint32_t first = Plan::unused;
    std::uint32_t last = 0;
};

std::vector<Plan::Step> needed_steps(std::span<const ResourceNeeds> resources, std::span<const PassNeeds> passes) {
    std::vector<bool> wanted(resources.size());
    std::vector<Plan::Step> steps;
    for (auto index = std::uint32_t(passes.size()); index-- > 0;) {
        const PassNeeds& pass = passes[index];
        const auto matters = [&](const ResourceUse& use) {
            const ResourceNeeds& resource = resources[use.resource];
            return use.access != Access::read && (wanted[use.resource] || resource.imported || resource.kept);
        };
        if (!pass.has_effect && std::ranges::none_of(pass.uses, matters)) continue;
        steps.push_back({.pass = index});
        for (const ResourceUse& use : pass.uses) {
            if (use.access != Access::write) wanted[use.resource] = true;
        }
    }
    std::ranges::reverse(steps);
    for (std::uint32_t index = 0; index < steps.size(); ++index) steps[index].wave = index;
    return steps;
}

void check_reads(std::span<const ResourceNeeds> resources, std::span<const PassNeeds> passes,
                 std::span<const Plan::Step> steps) {
    std::vector<bool> used(resources.size());
    for (const Plan::Step& step : steps) {
        for (const ResourceUse& use : passes[step.pass].uses) {
            if (!used[use.resource] && use.access == Access::read && !resources[use.resource].imported) {
                fail("the pass {} reads {}, which nothing has written", passes[step.pass].name,
                     resources[use.resource].name);
            }
            used[use.resource] = true;
        }
    }
}

/// True if two uses of the same memory need a barrier between them.
bool conflict(const ResourceUse& a, const ResourceUse& b) {
    const bool commute = a.access == b.access && (a.access == Access::read || a.access == Access::accumulate);
    return a.begin < b.end && b.begin < a.end && (!commute || a.resource != b.resource);
}

/// Moves each step into the first wave after those that it conflicts with. A chain of small passes then runs beside
/// large ones, and all the passes of a wave share one barrier.
void form_waves(std::vector<Plan::Step>& steps, size_t resource_count, std::span<const PassNeeds> passes) {
    struct Latest {
        ResourceUse use;
        std::uint32_t wave;
    };
    std::vector<std::vector<Latest>> latest(resource_count);
    std::uint32_t fence = 0;
    std::uint32_t last = 0;
    for (Plan::Step& step : steps) {
        const PassNeeds& pass = passes[step.pass];
        step.wave = pass.has_effect ? last : fence;
        for (const ResourceUse& use : pass.uses) {
            for (const Latest& other : latest[use.resource]) {
                if (conflict(use, other.use)) step.wave = std::max(step.wave, other.wave + 1);
            }
        }
        for (const ResourceUse& use : pass.uses) {
            std::vector<Latest>& known = latest[use.resource];
            auto same = std::ranges::find(known, use, &Latest::use);
            if (same == known.end()) same = known.insert(same, {use, 0});
            same->wave = std::max(same->wave, step.wave);
        }
        last = std::max(last, step.wave);
        if (pass.has_effect) fence = step.wave;
    }
    std::ranges::stable_sort(steps, {}, &Plan::Step::wave);
}

std::vector<Lifetime> lifetimes(size_t resource_count, std::span<const PassNeeds> passes,
                                std::span<const Plan::Step> steps) {
    std::vector<Lifetime> lives(resource_count);
    for (const Plan::Step& step : steps) {
        for (const ResourceUse& use : passes[step.pass].uses) {
            lives[use.resource] = {std::min(lives[use.resource].first, step.wave), step.wave};
        }
    }
    return lives;
}

/// Largest first, each resource joins the first slot of its shape that is free for all of its life.
void share_memory(Plan& plan, std::span<const ResourceNeeds> resources, std::span<const Lifetime> lives, bool share) {
    std::vector<std::uint32_t> order;
    for (std::uint32_t index = 0; index < resources.size(); ++index) {
        if (lives[index].first != Plan::unused) order.push_back(index);
    }
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t index) { return resources[index].size; });

    plan.slot_of.assign(resources.size(), Plan::unused);
    std::vector<std::vector<Lifetime>> tenants;
    for (const std::uint32_t index : order) {
        const auto fits = [&](std::uint32_t slot) {
            const ResourceNeeds& owner = resources[plan.owner[slot]];
            const auto overlaps = [&](Lifetime other) {
                return other.first <= lives[index].last && lives[index].first <= other.last;
            };
            return share && !owner.imported && !resources[index].imported && owner.shape == resources[index].shape &&
                   std::ranges::none_of(tenants[slot], overlaps);
        };
        std::uint32_t slot = 0;
        while (slot < tenants.size() && !fits(slot)) ++slot;
        if (slot == tenants.size()) {
            tenants.emplace_back();
            plan.owner.push_back(index);
        }
        tenants[slot].push_back(lives[index]);
        plan.slot_of[index] = slot;
    }
}

/// A barrier covers all memory, so it settles every earlier use for all the stages that are still to come.
void place_barriers(Plan& plan, std::span<const PassNeeds> passes, bool everywhere) {
    std::vector<ResourceUse> unsettled;
    std::uint64_t unsettled_stages = 0;
    for (Plan::Step& step : plan.steps) {
        const PassNeeds& pass = passes[step.pass];
        const auto must_wait = [&](const ResourceUse& use) {
            return std::ranges::any_of(unsettled, [&](const ResourceUse& other) {
                return plan.slot_of[use.resource] == plan.slot_of[other.resource] && conflict(use, other);
            });
        };
        if (everywhere || std::ranges::any_of(pass.uses, must_wait)) {
            step.wait_for = unsettled_stages;
            unsettled.clear();
            unsettled_stages = 0;
        }
        unsettled.insert(unsettled.end(), pass.uses.begin(), pass.uses.end());
        unsettled_stages |= pass.stages;
    }
    std::uint64_t stages_to_come = 0;
    for (auto step = plan.steps.rbegin(); step != plan.steps.rend(); ++step) {
        stages_to_come |= passes[step->pass].stages;
        if (step->wait_for != 0) step->hold_back = stages_to_come;
    }
}

}  // namespace

Plan make_plan(std::span<const ResourceNeeds> resources, std::span<const PassNeeds> passes, Schedule schedule) {
    const bool paranoid = schedule == Schedule::paranoid;
    Plan plan{.steps = needed_steps(resources, passes)};
    check_reads(resources, passes, plan.steps);
    if (schedule == Schedule::overlapped) form_waves(plan.steps, resources.size(), passes);
    share_memory(plan, resources, lifetimes(resources.size(), passes, plan.steps), !paranoid);
    place_barriers(plan, passes, paranoid);
    return plan;
}

}  // namespace oriel::gpu
