#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/model_listing.h"
#include "cli/report.h"

namespace oriel::cli {
namespace {

std::array<double, 3> parts(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

std::string printable_list(const std::vector<std::string>& names) {
    return printable(fmt::format("{}", fmt::join(names, ", ")));
}

struct Landforms {
    std::vector<std::array<std::uint32_t, 2>> terrains;  // their samples each way
    std::size_t scatters = 0;
};

Landforms landforms_of(const Scene& scene) {
    Landforms found;
    for (const Entity& entity : entities_of(scene)) {
        found.scatters += Scatter::of(entity).has_value();
        if (const std::optional<Terrain> terrain = Terrain::of(entity)) {
            found.terrains.push_back({terrain->resolution().width, terrain->resolution().height});
        }
    }
    return found;
}

void print_text(const Scene& scene, const std::vector<Clip>& clips) {
    const SceneSummary summary = scene.summary();
    fmt::print("objects    {}, as {} instances\n", grouped(summary.objects), grouped(summary.instances));
    fmt::print("triangles  {}\n", grouped(summary.triangles));
    fmt::print("meshes     {}, of {} triangles, in {:.1f} MiB\n", grouped(summary.meshes),
               grouped(summary.unique_triangles), mebibytes(summary.geometry_bytes));
    fmt::print("materials  {}\n", grouped(summary.materials));
    fmt::print("textures   {}, in {:.1f} MiB\n", grouped(summary.textures), mebibytes(summary.texture_bytes));
    fmt::print("lights     {}\n", grouped(summary.lights));
    const auto [terrains, scatters] = landforms_of(scene);
    for (const auto& [width, height] : terrains) fmt::print("terrain    {}x{} samples\n", width, height);
    if (scatters > 0) fmt::print("scatters   {}\n", grouped(scatters));
    const std::vector<std::string> cameras = scene.camera_names();
    fmt::print("cameras    {}\n", cameras.empty() ? "none" : printable_list(cameras));
    for (const Clip& clip : clips) {
        fmt::print("{}{} ({:.4g} s){}", &clip == &clips.front() ? "clips      " : "", printable(clip.name),
                   clip.duration, &clip == &clips.back() ? "\n" : ", ");
    }
    if (const std::vector<std::string> variants = variants_of(scene); !variants.empty()) {
        fmt::print("variants   {}\n", printable_list(variants));
    }
    if (const std::optional<Bounds> bounds = scene.bounds()) {
        fmt::print("bounds     {:.7g} to {:.7g}\n", fmt::join(parts(bounds->min), ","),
                   fmt::join(parts(bounds->max), ","));
    }
}

void print_json(const Scene& scene, const std::vector<Clip>& clips) {
    Json listed = Json::array();
    for (const Clip& clip : clips) listed.push_back({{"name", clip.name}, {"duration", clip.duration}});
    const SceneSummary summary = scene.summary();
    const std::optional<Bounds> bounds = scene.bounds();
    const auto [terrains, scatters] = landforms_of(scene);
    write_json("-", {{"format", report_format},
                     {"objects", summary.objects},
                     {"instances", summary.instances},
                     {"triangles", summary.triangles},
                     {"meshes", summary.meshes},
                     {"unique_triangles", summary.unique_triangles},
                     {"materials", summary.materials},
                     {"textures", summary.textures},
                     {"lights", summary.lights},
                     {"geometry_bytes", summary.geometry_bytes},
                     {"texture_bytes", summary.texture_bytes},
                     {"terrains", terrains},
                     {"scatters", scatters},
                     {"cameras", scene.camera_names()},
                     {"clips", listed},
                     {"variants", variants_of(scene)},
                     {"models", models_to_json(scene)},
                     {"bounds", bounds ? Json{{"min", parts(bounds->min)}, {"max", parts(bounds->max)}} : Json()},
                     {"warnings", scene.warnings()}});
}

std::string csv_quoted(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : printable(text)) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

void print_ids(const Scene& scene) {
    fmt::print("id,entity,node,copy,node_copy\n");
    const std::uint64_t last = scene.summary().objects;
    for (std::uint32_t id = 1; id <= last; ++id) {
        const std::optional<SceneObject> object = scene.object(id);
        if (!object) continue;  // a scatter has removed its candidate
        fmt::print("{},{},{},{},{}\n", id, csv_quoted(object->entity), csv_quoted(object->node), object->copy,
                   object->node_copy);
    }
}

}  // namespace

void info(const InfoArguments& arguments) {
    const Scene scene = load_scene(arguments.scene);
    if (arguments.ids) return print_ids(scene);
    if (arguments.nodes) return print_nodes(scene);
    if (arguments.materials) return print_materials(scene);
    if (arguments.vertices) return print_vertices(scene, *arguments.vertices);
    (arguments.json ? print_json : print_text)(scene, clips_of(scene));
}

}  // namespace oriel::cli
