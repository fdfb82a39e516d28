#include "base/json_cursor.h"

#include <gmock/gmock.h>

#include "base/json.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

constexpr std::string_view sloppy_text = R"({"b": {"count": "3", "flag": 1, "name": null}, "a": []})";

TEST(JsonCursor, AForgivingOneReadsClearMistakesWithAWarning) {
    const nlohmann::json document = nlohmann::json::parse(sloppy_text);
    Diagnostics diagnostics;
    const JsonCursor root(document, diagnostics);
    EXPECT_EQ(root["b"]["count"].integer(), 3);
    EXPECT_TRUE(root["b"]["flag"].boolean(false));
    EXPECT_EQ(root["b"]["name"].text("none"), "none");
    EXPECT_FALSE(root["a"]["key"]);
    EXPECT_THAT(diagnostics.warnings(), testing::ElementsAre("/b/count is a number in quotes; it is read without them",
                                                             "/b/flag is 1; it is read as true"));
    EXPECT_EQ(refusal_of([&] { root["b"].number(0); }), "/b must be a number, not a JSON object");
    EXPECT_EQ(root.lenient()["b"].number(7), 7);
}

TEST(JsonCursor, AStrictOneRefusesTheSameMistakes) {
    const nlohmann::ordered_json document = parse_json(sloppy_text, "a.json");
    const OrderedJsonCursor root(document, "a.json");
    EXPECT_THAT(root.keys(), testing::ElementsAre("b", "a"));
    EXPECT_EQ(refusal_of([&] { root["b"]["count"].integer(); }),
              "a.json: b: count: must be a number, not a JSON string");
    EXPECT_EQ(refusal_of([&] { root["b"]["flag"].boolean(false); }), "a.json: b: flag: must be true or false, not 1");
    EXPECT_EQ(refusal_of([&] { root["b"]["name"].text(""); }), "a.json: b: name: must be a string, not a JSON null");
    EXPECT_EQ(refusal_of([&] { root["a"].keys(); }), "a.json: a: must be an object, not a JSON array");
    EXPECT_THAT(refusal_of([&] { root.allow_only({"a"}); }), testing::StartsWith("a.json: unknown key \"b\""));
}

}  // namespace
}  // namespace oriel::test
