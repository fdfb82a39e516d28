#include "gpu/plan.h"

#include <algorithm>

#include "base/error.h"

namespace oriel::gpu {
namespace {

/// The steps that first and last use a resource.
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
    return steps;
}

std::vector<Lifetime> lifetimes(std::span<const ResourceNeeds> resources, std::span<const PassNeeds> passes,
                                std::span<const Plan::Step> steps) {
    std::vector<Lifetime> lives(resources.size());
    for (std::uint32_t step = 0; step < steps.size(); ++step) {
        const PassNeeds& pass = passes[steps[step].pass];
        for (const ResourceUse& use : pass.uses) {
            Lifetime& life = lives[use.resource];
            const ResourceNeeds& resource = resources[use.resource];
            if (life.first == Plan::unused && use.access == Access::read && !resource.imported) {
                fail("the pass {} reads {}, which nothing has written", pass.name, resource.name);
            }
            life = {std::min(life.first, step), step};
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

bool conflict(const Plan& plan, const ResourceUse& a, const ResourceUse& b) {
    if (plan.slot_of[a.resource] != plan.slot_of[b.resource] || a.end <= b.begin || b.end <= a.begin) return false;
    const bool commute = a.access == b.access && (a.access == Access::read || a.access == Access::accumulate);
    return !commute || a.resource != b.resource;
}

/// A barrier covers all memory, so it settles every earlier use for all the stages that are still to come.
void place_barriers(Plan& plan, std::span<const PassNeeds> passes, bool everywhere) {
    std::vector<ResourceUse> unsettled;
    std::uint64_t unsettled_stages = 0;
    for (Plan::Step& step : plan.steps) {
        const PassNeeds& pass = passes[step.pass];
        const auto must_wait = [&](const ResourceUse& use) {
            return std::ranges::any_of(unsettled, [&](const ResourceUse& other) { return conflict(plan, use, other); });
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

Plan make_plan(std::span<const ResourceNeeds> resources, std::span<const PassNeeds> passes, bool paranoid) {
    Plan plan{.steps = needed_steps(resources, passes)};
    share_memory(plan, resources, lifetimes(resources, passes, plan.steps), !paranoid);
    place_barriers(plan, passes, paranoid);
    return plan;
}

}  // namespace oriel::gpu
