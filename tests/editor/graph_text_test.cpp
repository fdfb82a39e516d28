#include "editor/graph_text.h"

#include <gmock/gmock.h>
#include <oriel/oriel.h>

#include "editor/presets.h"
#include "support/surroundings.h"

namespace oriel::editor::graph {
namespace {

std::string error_of(const Json& json) {
    return MaterialGraph::parse(to_text(json)).error().value_or("");
}

TEST(GraphText, EveryNodeIsSoundAsItIsAddedWiredRenamedAndRemoved) {
    for (const auto& [type, node] : vocabulary()["nodes"].items()) {
        SCOPED_TRACE(type);
        Json json = Json::parse(new_graph_json());
        const std::string name = add_node(json, type);
        place(json, name, 10, 20);
        const std::string sum = add_node(json, "add");
        set_input(json, sum, "a", name + ".x");
        set_input(json, outputs, "metallic", sum);
        EXPECT_EQ(error_of(json), "");

        rename(json, name, "my \"node\"");
        EXPECT_EQ(json["nodes"][sum]["a"], "my \"node\".x");
        EXPECT_EQ(json["layout"]["my \"node\""], Json({10, 20}));
        EXPECT_EQ(error_of(json), "");
        remove(json, "my \"node\"");
        EXPECT_EQ(json["nodes"].size(), 1u);
        EXPECT_EQ(error_of(json), "");
    }
}

TEST(GraphText, ANameThatIsTakenOrHoldsADotIsRefused) {
    Json json = Json::parse(new_graph_json());
    const std::string node = add_node(json, "sine");
    for (const char* name : {"color", "time", "a.b", ""}) EXPECT_THROW(rename(json, node, name), Error) << name;
}

TEST(GraphText, WiresRunFromLeftToRightAndTheTextKeepsItsMeaning) {
    const Json json = Json::parse(test::read_text("examples/graphs/marble.json"));
    EXPECT_EQ(Json::parse(to_text(json)), json);
    const std::vector<Box> boxes = boxes_of(json);
    int wire_count = 0;
    for (const Box& box : boxes) {
        for (const Input& input : box.inputs) {
            if (!input.given.is_string()) continue;
            const auto source = std::ranges::find(boxes, source_of(input.given), &Box::name);
            ASSERT_NE(source, boxes.end());
            EXPECT_LT(source->x + box_width, box.x);
            ++wire_count;
        }
    }
    EXPECT_GT(wire_count, 5);
}

TEST(GraphText, ACycleIsStillLaidOut) {
    EXPECT_EQ(boxes_of(Json::parse(
                           R"({"nodes": {"a": {"type": "sine", "value": "b"}, "b": {"type": "sine", "value": "a"}}})"))
                  .size(),
              3u);
}

}  // namespace
}  // namespace oriel::editor::graph
