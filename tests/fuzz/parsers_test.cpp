// A short, seeded run of what `./dev fuzz` does at length.
#include "fuzz/parsers.h"

#include <gmock/gmock.h>

#include "fuzz/json_mutation.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

TEST(Parsers, ReadTheirSeeds) {
    for (const Parser& parser : all_parsers()) {
        const std::vector<std::string> seeds = parser.seeds();
        EXPECT_GE(seeds.size(), 2u) << parser.name;
        for (const std::string& seed : seeds)
            EXPECT_EQ(refusal_of([&] { parser.read(seed); }), "(accepted)") << parser.name;
    }
}

TEST(Parsers, ReadOrRefuseTheirSeedsOnceDamaged) {
    std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): the same damage in every run
    for (const Parser& parser : all_parsers()) {
        const std::vector<std::string> seeds = parser.seeds();
        int refused = 0;
        for (int round = 0; round < 200; ++round) {
            std::string input = seeds[random() % seeds.size()];
            if (const std::optional<std::string> changed = mutate_json(input, random)) {
                input = *changed;
            } else {
                input[random() % input.size()] = char(random());
            }
            refused += refusal_of([&] { parser.read(input); }) != "(accepted)";
        }
        EXPECT_THAT(refused, testing::AllOf(testing::Gt(0), testing::Lt(200))) << parser.name;
    }
}

}  // namespace
}  // namespace oriel::test
