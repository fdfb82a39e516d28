#include "asset/material_graph/material_graph.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "support/refusal.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;

MaterialGraphData parse(const std::string& json) {
    return parse_material_graph(json, "leaf.json");
}

TEST(MaterialGraph, EachMistakeNamesItsPlace) {
    const std::pair<const char*, const char*> mistakes[] = {
        {R"({"nodes": {"p": {"type": "sine", "value": "q"}, "q": {"type": "add", "a": 1, "b": "p.x"}}})",
         R"(leaf.json: node "p": depends on itself, in the cycle p -> q -> p)"},
        {R"({"nodes": {"sum": {"type": "add", "a": "uv", "b": "normal"}}})",
         R"(node "sum": b: takes 2 numbers, but is given 3; pick some with a suffix such as .xy)"},
        {R"({"outputs": {"base_color": "uv"}})", "outputs: base_color: takes 3 numbers, but is given 2"},
        {R"({"nodes": {"n": {"type": "multiplie"}}})",
         R"(node "n": type: there is no "multiplie"; did you mean "multiply"?)"},
        {R"({"nodes": {"n": {"type": "add", "a": 1}}})", R"(node "n": needs the input "b")"},
        {R"({"nodes": {"n": {"type": "sine", "value": "tme"}}})", R"(did you mean "time"?)"},
        {R"({"nodes": {"n": {"type": "sine", "value": "uv.z"}}})",
         R"(node "n": value: "uv.z" picks a part that is not among its 2 numbers)"},
        {R"({"nodes": {"n": {"type": "sine", "value": 1, "octaves": 2}}})", R"(node "n": unknown key "octaves")"},
        {R"({"nodes": {"n": {"type": "noise", "octaves": 99}}})",
         R"(node "n": octaves: must be a number from 1 to 12)"},
        {R"({"nodes": {"n": {"type": "color_ramp", "value": 0, "stops": []}}})",
         R"(node "n": stops: must be a list of 1 to 32 stops)"},
        {R"({"nodes": {"n": {"type": "color_ramp", "value": 0, "stops": [{"at": 0}]}}})",
         R"(node "n": stops[0]: needs "at" and "color")"},
        {R"({"nodes": {"n": {"type": "color_ramp", "value": 0, "stops": [{"at": 0, "color": [1, 1]}]}}})",
         R"(stops[0]: color: must be a grey, or 3 or 4 numbers)"},
        {R"({"max_offset": 1, "nodes": {"n": {"type": "fresnel"}}, "outputs": {"offset": "n"}})",
         R"(cannot depend on "to_camera")"},
        {R"({"nodes": {"n": {"type": "texture", "texture": "bark"}}})", R"(node "n": texture: there is no "bark")"},
        {R"({"nodes": {"time": {"type": "sine", "value": 1}}})",
         R"(node "time": a parameter or a built-in value has this name)"},
        {R"({"nodes": {"a.b": {}}})", "cannot be empty or hold a dot"},
        {R"({"nodes": {"n": {}, "n": {}}})", R"(the key "n" appears twice)"},
        {R"({"parameters": {"p": [1, 2, 3, 4, 5]}})", R"(parameter "p": must be a number, or a list of up to four)"},
        {R"({"parameters": {"p": 1e39}})", R"(parameter "p": must be a number from)"},
        {R"({"outputs": {"offset": 1}})", R"(offset: needs "max_offset")"},
        {R"({"max_offset": 1, "outputs": {"offset": "to_camera"}})", R"(cannot depend on "to_camera")"},
        {R"({"outputs": {"alpha": 0.5}})", "alpha: has no effect unless"},
        {R"({"outputs": {"colour": 1}})", R"(outputs: unknown key "colour")"},
        {R"({"format": 2, "future": 1})", "has format 2, but this version reads up to 1"},
        {"[]", "leaf.json: must be an object"},
        {"{", "leaf.json: not valid JSON"},
    };
    for (const auto& [json, message] : mistakes) EXPECT_THAT(refusal_of([&] { parse(json); }), HasSubstr(message));
}

TEST(MaterialGraph, NamesValuesAndSpellingDoNotMakeAnotherMaster) {
    const MaterialGraphData plain = parse(
        R"({"parameters": {"p": 1}, "nodes": {"n": {"type": "sine", "value": "p"}}, "outputs": {"roughness": "n.x"}})");
    const MaterialGraphData odd = parse(
        "\xEF\xBB\xBF{\r\n"
        R"("parameters": {"größe */ }\n#error": 2}, "nodes":
        {"{a} \"": {"type": "SINE", "value": "größe */ }\n#error"}}, "outputs": {"roughness": "{a} \".R"}})");
    EXPECT_EQ(odd.surface_code, plain.surface_code);
    EXPECT_EQ(odd.hash, plain.hash);
    EXPECT_NE(parse(R"({"outputs": {"roughness": 0.25}})").hash, parse(R"({"outputs": {"roughness": 0.26}})").hash);
}

TEST(MaterialGraph, OnlyAShapeThatReadsTheTimeMoves) {
    EXPECT_FALSE(parse(R"({"max_offset": 1, "outputs": {"offset": "normal", "emissive": "time"}})").shape_moves);
    EXPECT_TRUE(parse(R"({"max_offset": 1, "outputs": {"offset": "time"}})").shape_moves);
    EXPECT_TRUE(parse(R"({"alpha_cutoff": 0.5, "outputs": {"alpha": "time"}})").shape_moves);
}

TEST(MaterialGraph, ChainsAndLookupsPastTheirLimitsAreRefused) {
    const auto chain = [](uint length, const char* type, const char* input) {
        std::string nodes;
        for (uint i = 0; i < length; ++i)
            nodes += fmt::format(R"("n{}": {{"type": "{}", "{}": "n{}"}},)", i, type, input, i + 1);
        return refusal_of(
            [&] { parse(fmt::format(R"({{"nodes": {{{} "n{}": {{"type": "sine", "value": 0}}}}}})", nodes, length)); });
    };
    EXPECT_EQ(chain(200, "sine", "value"), "(accepted)");
    EXPECT_THAT(chain(1000, "sine", "value"), HasSubstr("more than 256 nodes deep"));
    EXPECT_THAT(chain(65, "noise", "position"), HasSubstr("up to 64 texture and noise nodes"));
}

TEST(MaterialGraph, ADamagedFileIsReadOrRefusedByName) {
    const std::string good = R"({"max_offset": 1, "parameters": {"p": [1, 2]}, "textures": {"t": {"srgb": false}},
        "nodes": {"a": {"type": "texture", "texture": "t", "uv": "p"}, "b": {"type": "noise", "position": "a.rgb"}},
        "outputs": {"offset": "b", "base_color": "a.xxy"}})";
    std::mt19937 dice(1);  // NOLINT(bugprone-random-generator-seed)
    for (int round = 0; round < 3000; ++round) {
        std::string json = good;
        json[dice() % json.size()] = good[dice() % good.size()];
        const std::string outcome = refusal_of([&] { parse(json); });
        ASSERT_TRUE(outcome == "(accepted)" || outcome.starts_with("leaf.json: ")) << outcome;
    }
}

}  // namespace
}  // namespace oriel::test
