// Walks the field tables of a scene file. Each field in turn gets a value that is not its default.
#include <gmock/gmock.h>

#include <fmt/format.h>
#include <oriel/oriel.h>

#include <nlohmann/json.hpp>
#include <regex>
#include <set>

#include "editor/animated_model.h"
#include "editor/document.h"
#include "editor/keyframes.h"
#include "scene/io/scene_file.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using Json = nlohmann::json;
using Pointer = Json::json_pointer;

/// What an object must hold for a field of it to count, by the end of that field's path or of the object's. The longest
/// end that fits is used.
const Json surroundings = Json::parse(R"({
    "entities": {"model": "model.gltf"},
    "entities.shape": {}, "nature": {"type": "lily"},
    "entities.materials": {"name": "word"}, "clips": {"clip": "word"},
    "material.graph_folder": {"graph": "graph.json"}, "material.parameters": {"graph": "graph.json"},
    "material.textures": {"graph": "graph.json"}, "material.uv_scale": {"base_color_texture": "image.png"},
    "post.materials": {"graph": "post.json"}, "post_volume.materials": {"graph": "post.json"},
    "light": {"type": "spot"}, "camera.height": {"type": "orthographic"},
    "terrain": {"size": [8, 8], "layers": [{"name": "soil"}]},
    "terrain.raw": {}, "terrain.noise": {"resolution": 17}, "masks": {"name": "mask"},
    "scatter": {"genera": [{"name": "word", "shape": {}}]}, "genera": {"shape": {}}, "lods": {"shape": {}},
    "modifiers.only": {"offset": {}}, "modifiers.mask": {"image": "image.png"}, "mask.paint": {}, "exclude": {"radius": 1},
    "exclude.size": {}, "exclude.rotation": {"size": [1, 1]},
    "sample": {"meshes": "other"}, "root.value": {"type": "bar"}, "root.image": {"type": "image"}, "root.text": {"type": "text"},
    "entities.changes": {"entity": "word"}, "changes.entity": {"remove": true},
    "data.above_water": {"source": "height"}, "nodes": {"name": "word"}, "clips.mask": {"node": "word"},
    "tracks": {"keys": [{"value": [0, 0, 0]}]}, "tracks.property": {"keys": [{"value": [1, 1, 1]}]}, "keys": {"value": [0, 0, 0]},
    "camera.post_materials": {"graph": "post.json"}, "spline.paint": {"layer": "word"}, "entities.joints": {"name": "word", "position": 10}
})");

/// What a saved scene holds in other words, which the tests of saving cover, and what a decal refuses.
const std::regex left_out(
    R"(\$schema|format|entities\.look_at|.*\.edits|.*material\.file|.*decal\.material\.(graph.*|parameters|textures))");

bool is_close(const Json& one, const Json& other) {
    if (one.is_number() && other.is_number()) return std::abs(one.get<double>() - other.get<double>()) < 1e-5;
    if (!one.is_structured() || one.size() != other.size()) return one == other;
    return std::equal(one.begin(), one.end(), other.begin(), is_close);
}

class EveryField : public testing::Test {
protected:
    EveryField() {
        folder.write("model.gltf", animated_model);
        folder.write("graph.json", R"({"parameters": {"word": 1}, "textures": {"word": {}}})");
        folder.write(
            "post.json",
            R"({"stage": "ldr", "parameters": {"word": 1}, "textures": {"word": {}}, "outputs": {"color": "word"}})");
        Json rigid = Json::parse(animated_model);
        rigid["meshes"][0]["primitives"][0].erase("targets");
        folder.write("rigid.gltf", rigid.dump());
        folder.write("robot.urdf", R"(<robot name="r"><link name="a"/><link name="b"/>
            <joint name="word" type="continuous"><parent link="a"/><child link="b"/></joint></robot>)");
        folder.write("copies.csv", "1, 2, 3");
        folder.write("nested.json", R"({"entities": [{"name": "word"}]})");
        folder.write("heights.raw", std::string(2 * 4 * 4, '\0'));
        folder.write("look.cube", "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n");
        folder.write("images/empty");
        std::filesystem::copy(ORIEL_FONT, folder / "font.ttf");
        const Pictures pictures{
            .size = {4, 2}, .display = std::vector<std::uint8_t>(32, 200), .linear = std::vector(32, 1.f)};
        save(pictures, Output::display, folder / "image.png");
        save(pictures, Output::linear, folder / "sky.exr");
    }

    static Json values_to_try(const Field& field, const Json& schema) {
        if (field.kind == Field::Kind::flag) return {!schema.value("default", false)};
        if (field.kind == Field::Kind::choice) return schema["enum"];
        if (field.kind == Field::Kind::json) return Json::array({{{"class_id", 3}}});
        if (schema.contains("anyOf")) return Json::array({0.375, {0.375, 2, 4}});
        if (field.kind == Field::Kind::text) {
            if (!field.is_file) return {"word"};
            return {"model.gltf",  "sky.exr",    "image.png", "font.ttf", "look.cube",   "copies.csv",
                    "heights.raw", "graph.json", "post.json", "images/",  "nested.json", "rigid.gltf"};
        }
        if (field.name == "rotation" && field.length == 4) return Json::array({{0, 0.6, 0, 0.8}});
        Json values = Json::array();
        for (const double number :
             {0.375, 2.0, 4.0, 0.875, 0.0625, 16.0, 17.0, 60.0, 128.0, 4096.0, field.min, field.max}) {
            std::vector<double> rising(field.length, number);
            if (field.length == 2 && !field.whole) rising.back() *= 1.0625;
            values.push_back(field.length == 0 ? Json(number) : Json(rising));
        }
        return values;
    }

    static Json surroundings_of(const std::string& object_path, std::string_view key) {
        for (const std::string& path : {object_path + "." + std::string(key), object_path}) {
            if (path != object_path && surroundings.contains(key)) continue;
            for (std::string end = path;; end.erase(0, end.find('.') + 1)) {
                const bool names_field = path == object_path || end.find('.') != std::string::npos;
                if (names_field && surroundings.contains(end)) return surroundings[end];
                if (end.find('.') == std::string::npos) break;
            }
        }
        return Json::object();
    }

    std::string saved(const Scene& scene) const {
        scene.save(folder / "saved.json");
        return read_text(folder / "saved.json");
    }

    /// Returns why not.
    std::string survives(const Json& file, const Pointer& pointer) {
        try {
            const Scene scene = Scene::parse(file.dump(), folder.path());
            if (!scene.warnings().empty() && pointer.back().find("graph") != std::string::npos)
                return scene.warnings().front();
            const std::string text = saved(scene);
            if (!is_close(Json::parse(text).value(pointer, Json()), file[pointer]))
                return "saved as " + Json::parse(text).dump();
            EXPECT_EQ(saved(Scene::load(folder / "saved.json")), text) << pointer << " after loading";
            EXPECT_EQ(saved(scene.copy()), text) << pointer << " in a copy";

            // A copy is also what play mode runs.
            editor::Document document(scene.copy());
            document.change_surroundings(document.scene().to_json());
            for (const editor::Row& row : std::vector(document.rows())) {
                const editor::Json keys = editor::live_json(row.entity);
                document.change(row.entity, "Change",
                                [&](Entity& entity) { document.update_keys(entity, keys, keys); });
            }
            EXPECT_TRUE(is_close(Json::parse(saved(document.scene())), Json::parse(text)))
                << pointer << " through the inspector";
            document.change_surroundings("{}");
            for (const Entity& root : document.scene().roots()) {
                document.change(root, "Clear", [&](Entity& entity) { document.update(entity, "{}"); });
                document.remove(root);
            }
            document.undo();
            EXPECT_TRUE(is_close(Json::parse(saved(document.scene())), Json::parse(text)))
                << pointer << " after undoing";
            return {};
        } catch (const Error& error) {
            return error.what();
        }
    }

    void walk(const FieldTable& table, const Json& table_schema, const Json& file, const Pointer& pointer,
              const std::string& path) {
        const Json& properties =
            (table_schema.contains("$ref") ? schema.at(Pointer(table_schema["$ref"].get<std::string>().substr(1)))
                                           : table_schema)
                .at("properties");
        EXPECT_EQ(properties.size(), table.fields.size()) << path;
        for (const Field& field : table.fields) {
            const std::string key(field.name);
            const std::string inner = path.empty() ? key : fmt::format("{}.{}", path, key);
            ASSERT_TRUE(properties.contains(key)) << inner;
            EXPECT_THAT(properties[key].value("description", ""), testing::StartsWith(std::string(field.help)));
            EXPECT_EQ(properties[key].value("x-unit", ""), field.unit);
            if (std::regex_match(inner, left_out)) continue;

            Json next = file;
            next[pointer].update(field.has_table() ? surroundings_of(path, "") : surroundings_of(path, key));
            for (const char* rival : {"model", "shape"}) {
                if (std::set<std::string>{"model", "shape", "nature", "terrain", "scatter", "capture", "lods"}.contains(
                        key))
                    next[pointer].erase(rival);
            }
            if (inner.ends_with("lods.distance")) next[pointer.parent_pointer()].push_back(surroundings["lods"]);
            if (key == "changes" || key == "stream") next[pointer]["scene"] = "nested.json";
            if (key == "joints") next[pointer]["model"] = "robot.urdf";
            if (key == "raw") next[pointer]["heightmap"] = "heights.raw";
            if (field.kind == Field::Kind::object) {
                next[pointer / key] = Json::object();
                walk(field.table(), properties[key], next, pointer / key, inner);
            } else if (field.kind == Field::Kind::list) {
                next[pointer / key] = Json::array({Json::object()});
                if (key != "children") walk(field.table(), properties[key]["items"], next, pointer / key / 0, inner);
            } else if (key == "attach_to") {
                next[pointer]["children"] = Json::array({Json::object()});
                check(field, properties[key], next, pointer / "children" / 0 / key);
            } else {
                check(field, properties[key], next, pointer / key);
            }
        }
    }

    void check(const Field& field, const Json& field_schema, Json file, const Pointer& pointer) {
        std::string first_fault;
        for (const Json& value :
             field.is_dictionary() ? Json{0.375, "image.png"} : values_to_try(field, field_schema)) {
            if (value == field_schema.value("default", Json())) continue;
            file[pointer] = field.is_dictionary() ? Json{{"word", value}} : value;
            const std::string fault = survives(file, pointer);
            if (fault.empty()) {
                ++survivor_count;
                return;
            }
            if (first_fault.empty() || (fault.starts_with("saved") && !first_fault.starts_with("saved")))
                first_fault = fault;
        }
        ADD_FAILURE() << pointer << ": " << first_fault;
    }

    const ScratchFolder folder;
    const Json schema = Json::parse(Scene::schema());
    int survivor_count = 0;
};

TEST_F(EveryField, IsInTheSchemaAndSurvivesSavingLoadingPlayingEditingAndUndoing) {
    walk(table_of<scene::SceneFile>(), schema, Json::object(), Pointer(), "");
    EXPECT_GT(survivor_count, 500);
}

}  // namespace
}  // namespace oriel::test
