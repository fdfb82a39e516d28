#include "scene/post/post_files.h"

#include "base/file.h"
#include "proxy/settings/settings.h"
#include "scene/components/camera.h"
#include "scene/components/post_volume.h"
#include "scene/io/load_materials.h"
#include "scene/world/world.h"

namespace oriel::scene {

namespace fs = std::filesystem;

namespace {

/// A file that so many frames have not named is let go.
constexpr uint patience_frames = 1024;

void check_materials(PostFiles& files, std::span<const PostMaterialEntry> materials, const std::string& place) {
    for (std::size_t index = 0; index < materials.size(); ++index) {
        referred_from(fmt::format("{}/{}", place, index), [&] { return files.material(materials[index]); });
    }
}

void check_table(World& world, PostFiles& files, const std::string& file, const std::string& place) {
    try {
        if (!file.empty()) referred_from(place, [&] { return files.table(file); });
    } catch (const Error& error) {
        if (!world.has_placeholders || !is_inside(file, world.confine_to)) throw;
        world.warn(fmt::format("{}; drawn without it", error.what()));
    }
}

}  // namespace

std::shared_ptr<const ColorTable> PostFiles::table(const std::string& file) {
    Held<const ColorTable>& held = tables_[{fs::absolute(file), FileStamp(file)}];
    held.idle_frames = 0;
    try {
        if (!held.asset)
            held.asset = std::make_shared<const ColorTable>(load_color_table(file, textures_->confine_to()));
    } catch (const Error&) {
        if (!skips_bad_tables_) throw;
    }
    return held.asset;
}

PostMaterial PostFiles::material(const PostMaterialEntry& entry) {
    if (entry.graph.empty()) fail("a post-process material needs a \"graph\"");
    const fs::path file = entry.graph;
    Held<GraphAsset>& held = graphs_[fs::absolute(file)];
    if (!held.asset) held.asset = GraphAsset::load(file, file.parent_path(), textures_, parse_post_graph);
    held.idle_frames = 0;
    held.asset->reload(false);
    const std::shared_ptr<const GraphVersion> version = held.asset->version();
    if (!version->graph) fail("{}", version->error);

    GraphInstance instance{held.asset, entry.parameters};
    for (const auto& [name, image] : entry.textures) {
        const std::shared_ptr<const TextureAsset> texture = textures_->load(image, version->reads_color(name));
        instance.textures[name] = texture;
        images_[texture.get()] = {texture};
    }
    const std::vector<std::string> faults = version->remove_misfits(instance);
    if (!faults.empty()) fail("{}: {}", entry.graph, faults.front());
    return {version->material_for(instance), entry.weight};
}

void PostFiles::end_frame() {
    const auto age = [](auto& entries) {
        for (auto& [key, held] : entries) ++held.idle_frames;
        std::erase_if(entries, [](const auto& entry) { return entry.second.idle_frames > patience_frames; });
    };
    age(tables_);
    age(graphs_);
    age(images_);
}

void check_exposure(const ExposureSettings& settings, std::string_view place) {
    if (settings.min_gain > settings.max_gain) {
        fail("{}min_gain is {}, but must not exceed max_gain, {}", place, settings.min_gain, settings.max_gain);
    }
    if (settings.low_percentile > settings.high_percentile) {
        fail("{}low_percentile is {}, but must not exceed high_percentile, {}", place, settings.low_percentile,
             settings.high_percentile);
    }
}

void check_post(World& world) {
    PostFiles files(world.confine_to);
    const std::string settings = world.source + ": /settings";
    check_exposure(world.settings->exposure, settings + "/exposure/");
    check_table(world, files, world.settings->grade.lut, settings + "/grade/lut");
    check_materials(files, world.settings->post.materials, settings + "/post/materials");
    for (const uint entity : world.holders<component::Camera>()) {
        check_materials(files, world[entity].get<component::Camera>()->post_materials,
                        fmt::format("{}: {}: camera/post_materials", world.source, world.label(entity)));
    }
    for (const uint entity : world.holders<component::PostVolume>()) {
        const PostVolume* volume = world[entity].get<component::PostVolume>();
        const std::string place = fmt::format("{}: {}: post_volume", world.source, world.label(entity));
        ExposureSettings exposure = world.settings->exposure;
        volume->exposure.apply(table_of<ExposureSettings>(), &exposure);
        check_exposure(exposure, place + "/exposure/");
        if (const auto lut = volume->grade.values.find("lut"); lut != volume->grade.values.end()) {
            check_table(world, files, std::get<std::string>(lut->second), place + "/grade/lut");
        }
        check_materials(files, volume->materials, place + "/materials");
    }
}

}  // namespace oriel::scene
