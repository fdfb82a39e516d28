#include <gmock/gmock.h>
#include <oriel/error.h>
#include <rapidcheck.h>

#include "base/field_io.h"

namespace oriel {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

enum class Fruit { apple, pear };

struct Leaf {
    float weight = 0.1f;

    static Fields fields() { return {field<&Leaf::weight>("weight", "How heavy").positive(10).in("grams")}; }
    bool operator==(const Leaf&) const = default;
};

struct Branch {
    std::string name;
    bool alive = true;
    uint age = 3;
    dvec3 position{0};
    Fruit fruit = Fruit::apple;
    std::optional<double> length;
    Leaf tip;
    std::optional<Leaf> bud;
    std::vector<Branch> twigs;

    static Fields fields() {
        return {field<&Branch::name>("name", "Its name"),
                field<&Branch::alive>("alive", "Whether it grows"),
                field<&Branch::age>("age", "How old").range(1, 100),
                field<&Branch::position>("position", "Where"),
                field<&Branch::fruit>("fruit", "What it bears").one_of({"apple", "pear"}),
                field<&Branch::length>("length", "How long"),
                field<&Branch::tip>("tip", "The last leaf"),
                field<&Branch::bud>("bud", "The next leaf"),
                field<&Branch::twigs>("twigs", "What grows from it")};
    }
    bool operator==(const Branch&) const = default;
};

const FieldTable& table = table_of<Branch>();

Branch read(std::string_view json) {
    Branch branch;
    read_fields(table, &branch, json, "tree.json");
    return branch;
}

std::string refusal(std::string_view json) {
    try {
        read(json);
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

Branch random_branch(int depth) {
    const auto number = [] { return *rc::gen::inRange(1, 1'000'000) / 7.0e5; };
    const auto coin = [] { return *rc::gen::arbitrary<bool>(); };
    Branch branch{.name = *rc::gen::container<std::string>(rc::gen::inRange<char>(1, 127)),
                  .alive = coin(),
                  .age = *rc::gen::inRange(1u, 101u),
                  .position = {number(), -number(), 6378137 + number()},
                  .fruit = coin() ? Fruit::pear : Fruit::apple,
                  .tip = {float(number())}};
    if (coin()) branch.length = number();
    if (coin()) branch.bud = coin() ? Leaf{} : Leaf{float(number())};
    for (int i = *rc::gen::inRange(0, depth + 1); i > 0; --i) branch.twigs.push_back(random_branch(depth - 1));
    return branch;
}

TEST(Fields, EveryValueSurvivesWritingAndReading) {
    EXPECT_TRUE(rc::check([] {
        const Branch branch = random_branch(2);
        RC_ASSERT(read(write_fields(table, &branch)) == branch);
    }));
}

TEST(Fields, MissingKeysKeepTheirDefaultsAndDefaultsAreNotWritten) {
    const Branch branch = read(R"({"bud": {}, "twigs": [{"age": 7.0}]})");
    EXPECT_EQ(branch, (Branch{.bud = Leaf{}, .twigs = {Branch{.age = 7}}}));
    EXPECT_EQ(write_fields(table, table.defaults), "{}\n");
}

TEST(Fields, ByteOrderMarkAndWindowsLineEndsAreRead) {
    EXPECT_EQ(read("\xEF\xBB\xBF{\r\n\"name\": \"chêne\",\r\n\"fruit\": \"Pear\"\r\n}\r\n"),
              (Branch{.name = "chêne", .fruit = Fruit::pear}));
}

TEST(Fields, RefusalsNameTheFileThePlaceAndTheCure) {
    EXPECT_EQ(refusal(R"({"twigs": [{}, {"tip": {"wieght": 1}}]})"),
              R"(tree.json: /twigs/1/tip/wieght is an unknown key; did you mean "weight"?)");
    EXPECT_EQ(refusal(R"({"tip": {"colour": 1}})"), "tree.json: /tip/colour is an unknown key; choose from weight");
    EXPECT_EQ(refusal(R"({"age": 2.5})"), "tree.json: /age is 2.5, but must be a whole number from 1 to 100");
    EXPECT_EQ(refusal(R"({"tip": {"weight": 0}})"),
              "tree.json: /tip/weight is 0, but must be a number above 0, up to 10");
    EXPECT_EQ(refusal(R"({"fruit": "fig"})"), R"(tree.json: /fruit is "fig", but must be one of apple, pear)");
    EXPECT_THAT(refusal(R"({"position": [1, 2]})"), HasSubstr("/position is [1,2], but must be 3 numbers"));
    EXPECT_THAT(refusal(R"({"alive": "yes"})"), HasSubstr("must be true or false"));
    EXPECT_THAT(refusal(R"({"twigs": {}})"), HasSubstr("must be a list"));
    EXPECT_THAT(refusal("[]"), HasSubstr("the document is [], but must be an object"));
    EXPECT_THAT(refusal(R"({"age": 1, "age": 2})"), HasSubstr("\"age\" appears twice"));
    EXPECT_THAT(refusal("{\n\"age\": 1,\n}"), HasSubstr("tree.json: not valid JSON: parse error at line 3"));
    EXPECT_THAT(refusal(R"({"length": 1e999})"), HasSubstr("not valid JSON"));
    EXPECT_THAT(refusal(""), HasSubstr("not valid JSON"));
    EXPECT_THAT(refusal("\xFF\xFE{"), HasSubstr("UTF-16"));
    EXPECT_THAT(refusal(std::string(1'000'000, '[')), HasSubstr("nested more than 256"));
}

TEST(Fields, PathsAreSetFromTypedText) {
    Branch branch;
    for (const auto& [path, text] : {std::pair{"alive", "False"},
                                     {"position", "1, -2.5,3e2"},
                                     {"fruit", "pear"},
                                     {"bud.weight", "0.3"},
                                     {"name", "1"}}) {
        set_field(table, &branch, path, text);
    }
    EXPECT_EQ(branch,
              (Branch{.name = "1", .alive = false, .position = {1, -2.5, 300}, .fruit = Fruit::pear, .bud = {{0.3f}}}));
    EXPECT_EQ(get_field(table, &branch, "bud.weight"), "0.3");

    Branch copy;
    for (const std::string& path : field_paths(table)) {
        const std::string text = get_field(table, &branch, path);
        if (!text.empty()) set_field(table, &copy, path, text);
    }
    EXPECT_EQ(copy, branch);
}

TEST(Fields, ARefusedValueChangesNothing) {
    Branch branch;
    for (const char* text : {"nan", "11", "", "1x", "0,5"}) {
        EXPECT_THROW(set_field(table, &branch, "bud.weight", text), Error) << text;
    }
    EXPECT_THAT([&] { set_field(table, &branch, "tip.wieght", "1"); },
                ThrowsMessage<Error>(HasSubstr("did you mean \"tip.weight\"?")));
    EXPECT_EQ(branch, Branch{});
}

TEST(Fields, SchemaAndReferenceStateTheDeclaration) {
    std::string schema = field_schema(table, "Tree");
    std::erase_if(schema, [](char letter) { return letter == ' ' || letter == '\n'; });
    EXPECT_THAT(schema, HasSubstr(R"j("weight":{"description":"Howheavy(grams)","x-unit":"grams","type":"number",)j"
                                  R"("exclusiveMinimum":0.0,"maximum":10.0,"default":0.1})"));
    EXPECT_THAT(schema, HasSubstr(R"("type":"array","items":{"$ref":"#"})"));
    EXPECT_THAT(field_reference(table),
                HasSubstr("| `weight` | a number above 0, up to 10 | `0.1` | How heavy (grams) |"));
}

}  // namespace
}  // namespace oriel
