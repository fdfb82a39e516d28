#include "scene/world/box_tree.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "scene/world/light_set.h"

namespace oriel::scene {
namespace {

TEST(BoxTree, FindsWhatAScanDoesWhileItemsComeGoAndMove) {
    std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): a test repeats.
    std::uniform_real_distribution<double> unit;
    const auto any_box = [&](double size) {
        const dvec3 corner(unit(random) * 100, unit(random) * 100, unit(random) * 10);
        return Box{corner, corner + size * unit(random)};
    };
    std::vector<Box> boxes;
    BoxTree tree;
    std::size_t hits = 0;
    for (int round = 0; round < 300; ++round) {
        for (uint changes = round % 50 == 0 ? 1500 : random() % 40; changes > 0; --changes) {
            const auto item = uint(random() % 3 == 0 || boxes.empty() ? boxes.size() : random() % boxes.size());
            if (item == boxes.size()) boxes.emplace_back();
            boxes[item] = random() % (round < 200 ? 5 : 2) == 0 ? Box{} : any_box(3);
            tree.touch(item);
        }
        tree.update(boxes);
        const Box region = any_box(30);
        std::vector<uint> found;
        tree.search(
            boxes, [&](const Box& box) { return overlap(box, region) ? 0 : INFINITY; },
            [&](uint item) { found.push_back(item); });
        std::ranges::sort(found);
        std::vector<uint> expected;
        for (uint item = 0; item < boxes.size(); ++item) {
            if (overlap(boxes[item], region)) expected.push_back(item);
        }
        ASSERT_EQ(found, expected) << round;
        hits += found.size();
    }
    EXPECT_GT(hits, 3000);
}

TEST(BoxTree, StaysSelectiveAfterInsertionAlongALineAndAfterAShuffle) {
    constexpr uint count = 20000;
    std::vector<Box> boxes;
    BoxTree tree;
    const auto boxes_tested = [&] {
        std::size_t tests = 0;
        const auto measure = [&](const Box& box) { return ++tests, distance_to(box, {5000, 0, 0}) < 1 ? 0 : INFINITY; };
        tree.search(boxes, measure, [](uint) {});
        return tests;
    };
    for (uint item = 0; item < count; ++item) {
        boxes.push_back({dvec3(item, 0, 0), dvec3(item + 0.5, 1, 1)});
        tree.touch(item);
        tree.update(boxes);
    }
    EXPECT_LT(boxes_tested(), 150);

    std::ranges::shuffle(boxes, std::mt19937(3));  // NOLINT(bugprone-random-generator-seed): a test repeats.
    for (uint item = 0; item < count; ++item) tree.touch(item);
    tree.update(boxes);
    EXPECT_LT(boxes_tested(), 150);
}

TEST(LightReach, NoLitPointIsMissedAndMostUnlitBoxesAre) {
    std::mt19937 random(4);  // NOLINT(bugprone-random-generator-seed): a test repeats.
    std::uniform_real_distribution<double> around(-6, 6);
    const PlacedLight spot{{.type = LightType::spot, .range = 5, .outer_cone_radians = 0.4f}};
    int reached = 0;
    for (int trial = 0; trial < 20000; ++trial) {
        const dvec3 point(around(random), around(random), around(random));
        const bool is_lit = glm::length(point) < 5 && -point.z / glm::length(point) > std::cos(0.4);
        const bool reaches = spot.reaches({point - 0.1, point + 0.3});
        ASSERT_TRUE(reaches || !is_lit);
        reached += reaches;
    }
    // The cone takes 1.2% of the cube.
    EXPECT_LT(reached, 20000 * 0.04);
}

}  // namespace
}  // namespace oriel::scene
