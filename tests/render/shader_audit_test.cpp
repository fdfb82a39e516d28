// A driver may read an index that is not marked nonuniformEXT from one lane alone, and validation cannot see that.
#include <gmock/gmock.h>

#include <regex>

#include "shaders/sources.h"

namespace oriel {
namespace {

TEST(Shaders, MarkEveryIndexOfTheHeapThatMayDifferWithinAWorkgroup) {
    const std::regex use(R"(\b(textures|volumes|images|volume_images|samplers)\[([^\]]+)\])");
    // Push constants, what is copied from them, fixed samplers, and rows of the view that a workgroup belongs to.
    const std::regex uniform(
        R"(p(\.\w+)+|reads_sharp \? p\.source\.sharp : p\.source\.blurred|(gbuffer|dbuffer|pyramid)\.\w+|table|sums|)"
        R"(\w+_sampler|past\.picture|capture\.written\.\w+)");
    int marked = 0;
    for (const auto& [path, text] : shaders::sources) {
        for (std::cregex_iterator found(text.data(), text.data() + text.size(), use), end; found != end; ++found) {
            const std::string index = found->str(2);
            const bool is_marked = index.starts_with("nonuniformEXT(");
            marked += is_marked;
            EXPECT_TRUE(is_marked || std::regex_match(index, uniform)) << path << ": " << found->str();
        }
    }
    EXPECT_GT(marked, 20);
}

}  // namespace
}  // namespace oriel
