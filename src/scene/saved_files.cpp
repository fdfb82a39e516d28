#include "scene/saved_files.h"

#include <algorithm>

#include "asset/baked.h"
#include "base/error.h"
#include "scene/graph_asset.h"
#include "scene/shape_model.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

bool can_refer_to(const fs::path& file) {
    return !file.empty() && !is_saved_asset(file);
}

bool shows_capture(const MaterialAsset& asset) {
    const auto& replacing = asset.instance().textures;
    return std::ranges::any_of(all_slots(*asset.current()),
                               [](const TextureSlot* slot) { return slot->texture && slot->texture->captured; }) ||
           std::ranges::any_of(replacing, [](const auto& entry) { return entry.second->data->captured; });
}

}  // namespace

std::string SavedFiles::refer_to(const fs::path& file) const {
    // The file itself may be a link, whose name and folder decide how it is read.
    std::error_code error;
    const fs::path folder = fs::proximate(file.parent_path(), folder_, error);
    return (error ? file : (folder / file.filename()).lexically_normal()).generic_string();
}

std::string SavedFiles::add(Bytes bytes, std::string_view extension) {
    const std::size_t hash = std::hash<std::string_view>{}(text_of(bytes));
    std::string name = fmt::format("{}/{:016x}{}", asset_folder_, hash, extension);
    added_[name] = std::move(bytes);
    return name;
}

void SavedFiles::write() const {
    std::error_code ignored;  // writing reports it
    if (!added_.empty()) fs::create_directory(folder_ / asset_folder_, ignored);
    for (const auto& [name, bytes] : added_) write_file(folder_ / name, bytes);
}

std::string SavedFiles::model(const ModelAsset& asset) {
    std::string& name = models_[&asset];
    if (name.empty())
        name = can_refer_to(asset.file) ? refer_to(asset.file) : add(encode_baked(asset.flat->model), baked_extension);
    return name;
}

MaterialComponent SavedFiles::material(const MaterialAsset& asset, const std::string& user, bool on_decal) {
    if (const auto known = materials_.find({&asset, on_decal}); known != materials_.end()) return known->second;
    if (shows_capture(asset)) fail("{}: {} shows a capture texture, which a file cannot hold", scene_.string(), user);
    MaterialComponent& entry = materials_[{&asset, on_decal}];
    if (asset.instance().graph) {
        if (on_decal) fail("{}: {} has a decal whose material is a graph", scene_.string(), user);
        return entry = as_graph(asset.instance());
    }
    const std::optional<MaterialComponent> keys = as_keys(asset, on_decal);
    return entry = keys ? *keys : as_model(*asset.current());
}

std::optional<MaterialComponent> SavedFiles::as_keys(const MaterialAsset& asset, bool on_decal) const {
    const std::shared_ptr<const MaterialData> material = asset.current();
    MaterialComponent entry = describe_factors(*material);
    const auto keys = texture_keys(entry, on_decal);
    const std::vector<const TextureSlot*> slots = all_slots(*material);
    std::optional<vec2> scale;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const auto& [data, sampler, uv_set, transform] = *slots[i];
        if (!data) continue;
        const std::shared_ptr<const TextureAsset> texture = asset.texture(i);
        if (!scale) scale = vec2(transform[0].x, transform[1].y);
        const bool loads_alike = i < keys.size() && texture && can_refer_to(texture->file) &&
                                 data->srgb == keys[i].srgb && texture->alpha == keys[i].alpha;
        if (!loads_alike || sampler != Sampler{} || uv_set != 0 ||
            transform != mat3x2(scale->x, 0, 0, scale->y, 0, 0)) {
            return std::nullopt;
        }
        *keys[i].file = refer_to(texture->file);
    }
    entry.uv_scale = scale.value_or(vec2(1));
    return entry;
}

MaterialComponent SavedFiles::as_graph(GraphInstance instance) {
    const GraphAsset& graph = *instance.graph;
    const std::shared_ptr<const GraphVersion> version = graph.version();
    version->remove_misfits(instance);
    MaterialComponent entry{.parameters = instance.parameters};
    const bool has_file = can_refer_to(graph.file());
    entry.graph = has_file ? refer_to(graph.file()) : add(Bytes(version->text.begin(), version->text.end()), ".json");
    const bool names_images =
        std::ranges::any_of(version->textures, [](const auto& texture) { return texture != nullptr; });
    if (has_file ? graph.folder() != graph.file().parent_path() : names_images) {
        entry.graph_folder = refer_to(graph.folder() / ".");
    }
    for (const auto& [name, texture] : instance.textures) {
        std::string& image = images_[texture.get()];
        if (image.empty()) {
            image = can_refer_to(texture->file)
                        ? refer_to(texture->file)
                        : add(encode_png({texture->data->size, texture->data->levels.front()}), ".png");
        }
        entry.textures[name] = image;
    }
    return entry;
}

MaterialComponent SavedFiles::as_model(MaterialData material) {
    for (TextureSlot* slot : all_slots(material)) {
        const std::shared_ptr<const TextureData> texture = slot->texture;
        // Baked textures have all their mips, whether or not their sampler reads them.
        if (!texture || texture->levels.size() > 1) continue;
        slot->texture =
            std::make_shared<const TextureData>(make_texture({texture->size, texture->levels.front()}, texture->srgb));
    }
    ModelData carrier = make_shape_model({.type = ShapeType::plane}, Detail::source_only)->flat->model;
    carrier.meshes.front().primitives.front().material = std::make_shared<const MaterialData>(std::move(material));
    return {.file = add(encode_baked(carrier), baked_extension)};
}

}  // namespace oriel::scene
