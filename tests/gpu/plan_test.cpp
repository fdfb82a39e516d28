// The barrier and memory plan, on the CPU.
#include "gpu/plan.h"

#include <gmock/gmock.h>
#include <oriel/error.h>
#include <rapidcheck/gtest.h>

#include <random>

namespace oriel::gpu {
namespace {

using testing::ElementsAre;
using enum Access;

ResourceUse use(std::uint32_t resource, Access access, std::uint64_t begin = 0, std::uint64_t end = 16) {
    return {resource, begin, end, access};
}

PassNeeds pass(std::vector<ResourceUse> uses, bool has_effect = true) {
    return {"pass", 1, has_effect, std::move(uses)};
}

std::vector<bool> barriers(const std::vector<PassNeeds>& passes, Schedule schedule = Schedule::overlapped) {
    const std::vector<ResourceNeeds> resources(3, {.imported = true});
    std::vector<bool> result;
    for (const Plan::Step& step : make_plan(resources, passes, schedule).steps) result.push_back(step.wait_for != 0);
    return result;
}

std::vector<std::uint32_t> order_of(const Plan& plan) {
    std::vector<std::uint32_t> order(plan.steps.size());
    std::ranges::transform(plan.steps, order.begin(), &Plan::Step::pass);
    return order;
}

TEST(Plan, IndependentChainsRunSideBySideUnlessTimedOrPartedByAnEffect) {
    const std::vector<ResourceNeeds> resources(2, {.imported = true});
    std::vector passes{pass({use(0, modify)}, false), pass({use(0, modify)}, false), pass({use(1, modify)}, false),
                       pass({use(1, modify)}, false)};
    EXPECT_THAT(order_of(make_plan(resources, passes, Schedule::overlapped)), ElementsAre(0, 2, 1, 3));
    EXPECT_THAT(barriers(passes), ElementsAre(false, false, true, false));
    EXPECT_THAT(order_of(make_plan(resources, passes, Schedule::timed)), ElementsAre(0, 1, 2, 3));
    passes.insert(passes.begin() + 2, pass({}));
    EXPECT_THAT(order_of(make_plan(resources, passes, Schedule::overlapped)), ElementsAre(0, 1, 2, 3, 4));
}

TEST(Plan, OnlyUsesThatDoNotCommuteGetABarrier) {
    for (const Access first : {read, write, modify, accumulate}) {
        for (const Access second : {read, write, modify, accumulate}) {
            const bool commute = first == second && (first == read || first == accumulate);
            EXPECT_THAT(barriers({pass({use(0, first)}), pass({use(0, second)})}), ElementsAre(false, !commute));
        }
    }
}

TEST(Plan, IndependentPassesShareOneBarrierUnlessParanoid) {
    const std::vector passes{pass({use(0, write, 0, 8)}), pass({use(0, write, 8, 16)}), pass({use(1, write)}),
                             pass({use(0, read)}), pass({use(1, read)})};
    EXPECT_THAT(barriers(passes), ElementsAre(false, false, false, true, false));
    EXPECT_THAT(barriers(passes, Schedule::paranoid), ElementsAre(false, true, true, true, true));
}

TEST(Plan, PassesWhoseResultsNobodyReadsAreDropped) {
    const std::vector<ResourceNeeds> resources{{}, {}, {}, {.imported = true}, {.kept = true}};
    const std::vector passes{pass({use(0, write)}, false), pass({use(1, write)}, false),
                             pass({use(1, read), use(2, write)}, false), pass({use(0, read), use(3, write)}, false),
                             pass({use(4, write)}, false)};
    const Plan plan = make_plan(resources, passes, Schedule::overlapped);
    EXPECT_THAT(order_of(plan), testing::UnorderedElementsAre(0, 3, 4));
    EXPECT_EQ(plan.slot_of[1], Plan::unused);
}

TEST(Plan, AChainTakesTurnsInTwoSlotsUnlessParanoid) {
    const std::vector<ResourceNeeds> resources(6, {.size = 16});
    std::vector passes{pass({use(0, write)})};
    for (std::uint32_t i = 1; i < 6; ++i) passes.push_back(pass({use(i - 1, read), use(i, write)}));
    EXPECT_EQ(make_plan(resources, passes, Schedule::overlapped).owner.size(), 2);
    EXPECT_EQ(make_plan(resources, passes, Schedule::paranoid).owner.size(), 6);
}

TEST(Plan, ReadingWhatNothingWroteIsAnError) {
    const std::vector<ResourceNeeds> resources{{.name = "bloom"}};
    EXPECT_THAT([&] { make_plan(resources, std::vector{pass({use(0, read)})}, Schedule::overlapped); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("reads bloom")));
}

struct RandomGraph {
    explicit RandomGraph(unsigned seed) {
        std::mt19937 dice(seed);
        for (int i = 0; i < 12; ++i) {
            resources.push_back({.imported = dice() % 6 == 0, .shape = unsigned(dice() % 2), .size = 4 + dice() % 4});
        }
        std::vector<bool> written(resources.size());
        for (unsigned index = 0; index < 24; ++index) {
            PassNeeds& added = passes.emplace_back(PassNeeds{"pass", 1u << dice() % 4, dice() % 5 == 0});
            for (unsigned count = 1 + dice() % 3; count > 0; --count) {
                const auto resource = unsigned(index / 3 + dice() % 4);
                const unsigned begin = dice() % 4;
                const Access access = written[resource] ? Access(dice() % 4) : write;
                added.uses.push_back(use(resource, access, begin, begin + 1 + dice() % (4 - begin)));
                written[resource] = true;
            }
        }
    }

    std::vector<ResourceNeeds> resources;
    std::vector<PassNeeds> passes;
};

/// Whether barriers make the later step wait for the earlier.
bool is_ordered(const Plan& plan, const RandomGraph& graph, size_t earlier, size_t later) {
    const std::uint64_t from = graph.passes[plan.steps[earlier].pass].stages;
    const std::uint64_t to = graph.passes[plan.steps[later].pass].stages;
    return std::any_of(plan.steps.begin() + long(earlier) + 1, plan.steps.begin() + long(later) + 1,
                       [&](const Plan::Step& step) { return (step.wait_for & from) && (step.hold_back & to); });
}

RC_GTEST_PROP(Plan, EveryHazardIsOrderedAndNoLiveResourceIsOverwritten, (unsigned seed, bool timed)) {
    const RandomGraph graph(seed);
    const Plan plan = make_plan(graph.resources, graph.passes, timed ? Schedule::timed : Schedule::overlapped);
    std::vector<std::pair<size_t, ResourceUse>> history;
    for (size_t step = 0; step < plan.steps.size(); ++step) {
        for (const ResourceUse& now : graph.passes[plan.steps[step].pass].uses) {
            const ResourceNeeds& needs = graph.resources[now.resource];
            const ResourceNeeds& owner = graph.resources[plan.owner[plan.slot_of[now.resource]]];
            RC_ASSERT(owner.size >= needs.size && owner.shape == needs.shape && owner.imported == needs.imported);
            bool in_use = false;
            for (const auto& [earlier, then] : history) {
                if (plan.slot_of[then.resource] != plan.slot_of[now.resource]) continue;
                const bool same = then.resource == now.resource;
                RC_ASSERT(same || (!in_use && !needs.imported && earlier < step));
                in_use = in_use || same;
                const bool commute =
                    same && then.access == now.access && (now.access == read || now.access == accumulate);
                if (earlier < step && !commute && then.begin < now.end && now.begin < then.end) {
                    RC_ASSERT(is_ordered(plan, graph, earlier, step));
                    RC_ASSERT(!same || plan.steps[earlier].pass < plan.steps[step].pass);
                }
            }
            history.emplace_back(step, now);
        }
    }
}

}  // namespace
}  // namespace oriel::gpu
