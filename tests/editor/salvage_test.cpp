#include "editor/salvage.h"

#include <gmock/gmock.h>

namespace oriel::editor {
namespace {

/// Refuses whatever holds "bad", and a "low" above a "high".
bool is_valid(const Json& json) {
    return json.dump().find("bad") == std::string::npos && json.value("low", 0) <= json.value("high", 0) &&
           json.contains("width") == json.contains("height");
}

void expect_salvage(const char* accepted, const char* refused, const char* expected,
                    const std::vector<std::string>& left_out) {
    Json applied = Json::parse(accepted);
    const Salvaged salvaged = salvage(applied, Json::parse(refused), [&](const Json& json) {
        if (is_valid(json)) applied = json;
        return is_valid(json);
    });
    // Without regard to the order of keys.
    EXPECT_EQ(nlohmann::json(applied), nlohmann::json::parse(expected)) << refused;
    EXPECT_EQ(salvaged.json, applied);
    EXPECT_EQ(salvaged.left_out, left_out);
}

TEST(Salvage, ChangesAdditionsAndResetsAreKeptAtAnyDepth) {
    expect_salvage(R"({"a": {"b": 1, "c": 2, "d": 3}})", R"({"a": {"b": "bad", "c": 5}, "e": {"f": "bad", "g": 7}})",
                   R"({"a": {"b": 1, "c": 5}, "e": {"g": 7}})", {"/a/b", "/e/f"});
}

TEST(Salvage, ChangesThatNeedEachOtherAreKept) {
    expect_salvage("{}", R"({"width": 2, "x": "bad", "height": 3})", R"({"width": 2, "height": 3})", {"/x"});
    expect_salvage("{}", R"({"low": 2, "x": "bad", "y": "bad", "high": 3})", R"({"low": 2, "high": 3})", {"/x", "/y"});
}

TEST(Salvage, WhatAnInvalidKeyWouldDisplaceStays) {
    expect_salvage(R"({"shape": {}})", R"({"model": "bad", "name": "a"})", R"({"shape": {}, "name": "a"})", {"/model"});
    expect_salvage(R"({"material": {"metallic": 1}})", R"({"material": {"graph": "bad"}})",
                   R"({"material": {"metallic": 1}})", {"/material/graph"});
    expect_salvage(R"({"list": [{"shape": {}}]})", R"({"list": [{"model": "bad"}]})", R"({"list": [{"shape": {}}]})",
                   {"/list/0/model"});
}

TEST(Salvage, AListIsEditedReorderedAndShortenedAroundItsInvalidEntries) {
    const char* list = R"({"list": [{"a": 1}, {"b": 2, "c": 3}, {"d": 4}]})";
    expect_salvage(list, R"({"list": [{"bad": 0}, {"d": 4}, {"b": 5, "c": "bad"}, {"e": 6}]})",
                   R"({"list": [{"d": 4}, {"b": 5, "c": 3}, {"e": 6}]})", {"/list/0", "/list/2/c"});
}

TEST(Salvage, AVectorIsTakenWholeOrNotAtAll) {
    expect_salvage(R"({"size": [1, 1]})", R"({"size": [2, "bad"]})", R"({"size": [1, 1]})", {"/size"});
}

}  // namespace
}  // namespace oriel::editor
