#include "scene/io/saved_files.h"

#include <algorithm>

#include "asset/cook/baked/baked.h"
#include "asset/image/codecs.h"
#include "asset/image/image_io.h"
#include "asset/paint/painted_texture.h"
#include "base/error.h"
#include "scene/assets/graph_asset.h"
#include "scene/assets/shape_model.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

bool shows_capture(const MaterialAsset& asset) {
    const auto& replacing = asset.instance().textures;
    return std::ranges::any_of(all_slots(*asset.current()),
                               [](const TextureSlot* slot) { return slot->texture && slot->texture->captured; }) ||
           std::ranges::any_of(replacing, [](const auto& entry) { return entry.second->data->captured; });
}

/// A model that is there only to carry it.
Bytes encode_material(MaterialData material) {
    for (TextureSlot* slot : all_slots(material)) {
        const std::shared_ptr<const TextureData> texture = slot->texture = flattened(slot->texture);
        // Baked textures have all their mips, whether or not their sampler reads them.
        if (!texture || texture->levels.size() > 1) continue;
        slot->texture = std::make_shared<const TextureData>(make_texture(*texture, texture->is_srgb()));
    }
    ModelData carrier = make_shape_model({.type = ShapeType::plane}, Detail::source_only)->flat->model;
    carrier.meshes.front().primitives.front().material = std::make_shared<const MaterialData>(std::move(material));
    return encode_baked(carrier);
}

}  // namespace

bool SavedFiles::can_refer_to(const fs::path& file) const {
    return !file.empty() && (!writes() || !belongs_to_saved_scene(file));
}

std::string SavedFiles::refer_to(const fs::path& file) const {
    if (!writes()) return file.string();
    // The file itself may be a link, whose name and folder decide how it is read.
    std::error_code error;
    const fs::path folder = fs::proximate(file.parent_path(), folder_, error);
    return (error ? file : (folder / file.filename()).lexically_normal()).generic_string();
}

std::string SavedFiles::add(const std::function<Bytes()>& encode, std::string_view extension) {
    if (!writes()) return fmt::format("{}/{}{}", in_memory_folder, made_up_count_++, extension);
    Bytes bytes = encode();
    const std::size_t hash = std::hash<std::string_view>{}(text_of(bytes));
    std::string name = fmt::format("{}/{:016x}{}", asset_folder_, hash, extension);
    added_[name] = std::move(bytes);
    return name;
}

void SavedFiles::keep_only(std::span<const std::string> texts) {
    std::erase_if(added_, [&](const auto& file) {
        const std::string name = fs::path(file.first).filename().string();
        return std::ranges::none_of(texts,
                                    [&](const std::string& text) { return text.find(name) != std::string::npos; });
    });
}

void SavedFiles::write() const {
    std::error_code ignored;  // writing reports it
    if (!added_.empty()) fs::create_directory(folder_ / asset_folder_, ignored);
    for (const auto& [name, bytes] : added_) write_file(folder_ / name, bytes);
}

std::string SavedFiles::environment(const ImageData& image) {
    return add([&] { return encode_exr(image.size, 3, false, image.bytes().data()); }, ".exr");
}

std::string SavedFiles::model(const std::shared_ptr<const ModelAsset>& asset) {
    std::string& name = models_[asset.get()];
    if (!name.empty()) return name;
    name = can_refer_to(asset->file) ? refer_to(asset->file)
                                     : add([&] { return encode_baked(asset->flat->model); }, baked_extension);
    if (loaded_) loaded_->model(name) = asset;
    return name;
}

std::string SavedFiles::image(const std::shared_ptr<const TextureAsset>& texture, bool srgb, AlphaUse alpha) {
    std::string& name = images_[texture.get()];
    if (name.empty()) {
        const auto encode = [&] {
            const std::shared_ptr<const TextureData> texels = uncompressed(flattened(texture->data));
            if (!texels->is_rgba8()) {
                fail("{}: a material graph has a texture of floats, which a scene file cannot hold; give it bytes",
                     scene_.string());
            }
            return encode_png(*texels);
        };
        name = can_refer_to(texture->file) ? refer_to(texture->file) : add(encode, ".png");
    }
    if (loaded_) loaded_->textures->remember(name, srgb, alpha, texture);
    return name;
}

MaterialComponent SavedFiles::material(const std::shared_ptr<const MaterialAsset>& asset, const std::string& user,
                                       bool alpha_blended) {
    if (const auto known = materials_.find({asset.get(), alpha_blended}); known != materials_.end())
        return known->second;
    const bool is_graph = asset->instance().graph != nullptr;
    if (writes() && shows_capture(*asset)) {
        fail("{}: {} shows a capture texture, which a file cannot hold", scene_.string(), user);
    }
    std::optional<MaterialComponent> entry = can_refer_to(asset->file)
                                                 ? MaterialComponent{.file = refer_to(asset->file)}
                                             : is_graph ? as_graph(asset->instance())
                                                        : as_keys(*asset, alpha_blended);
    if (!entry) entry = {.file = add([&] { return encode_material(*asset->current()); }, baked_extension)};
    if (loaded_) loaded_->materials.push_back({*entry, alpha_blended, asset});
    return materials_[{asset.get(), alpha_blended}] = *entry;
}

std::optional<MaterialComponent> SavedFiles::as_keys(const MaterialAsset& asset, bool alpha_blended) {
    const std::shared_ptr<const MaterialData> material = asset.current();
    MaterialComponent entry = describe_factors(*material);
    const auto keys = texture_keys(entry, alpha_blended);
    const std::vector<const TextureSlot*> slots = all_slots(*material);
    std::optional<vec2> scale;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const auto& [data, sampler, uv_set, transform] = *slots[i];
        if (!data) continue;
        const std::shared_ptr<const TextureAsset> texture = asset.texture(i);
        if (!scale) scale = vec2(transform[0].x, transform[1].y);
        // A painted image stays an image through every save, so that its material's keys can still be edited.
        const bool is_image = texture && (can_refer_to(texture->file) || as_painted(data) ||
                                          (!texture->file.empty() && data->is_rgba8()));
        const bool loads_alike = i < keys.size() && texture && (!writes() || is_image) &&
                                 data->is_srgb() == keys[i].srgb && texture->alpha == keys[i].alpha;
        if (!loads_alike || sampler != Sampler{} || uv_set != 0 ||
            transform != mat3x2(scale->x, 0, 0, scale->y, 0, 0)) {
            return std::nullopt;
        }
        *keys[i].file = image(texture, keys[i].srgb, keys[i].alpha);
    }
    entry.uv_scale = scale.value_or(vec2(1));
    return entry;
}

MaterialComponent SavedFiles::as_graph(GraphInstance instance) {
    const GraphAsset& graph = *instance.graph;
    const std::shared_ptr<const GraphVersion> version = graph.version();
    version->remove_misfits(instance);
    MaterialComponent entry{.parameters = instance.parameters};
    const bool is_unread = version->text.empty() && !graph.file().empty();
    const bool has_file = (can_refer_to(graph.file()) || is_unread) && !(writes() && version->edited);
    const auto encode = [&] { return Bytes(version->text.begin(), version->text.end()); };
    entry.graph = has_file ? refer_to(graph.file()) : add(encode, ".json");
    const bool names_images =
        std::ranges::any_of(version->textures, [](const auto& texture) { return texture != nullptr; });
    if (has_file ? graph.folder() != graph.file().parent_path() : names_images) {
        entry.graph_folder = refer_to(graph.folder() / ".");
    }
    if (loaded_) {
        const fs::path file = entry.graph;
        loaded_->graph(file, entry.graph_folder.empty() ? file.parent_path() : graph.folder()) = instance.graph;
    }
    for (const auto& [name, texture] : instance.textures)
        entry.textures[name] = image(texture, version->reads_color(name));
    if (!has_file && version->edited) edited_graphs_[entry.graph] = graph.file();
    return entry;
}

std::string SavedFiles::edits_of(std::shared_ptr<const Landform> terrain) {
    return loaded_->edited_terrains.insert_or_assign(add({}, ".terrain"), std::move(terrain)).first->first;
}

void SavedFiles::undo_graph_edits(Entity& entry) const {
    if (edited_graphs_.empty()) return;
    change_files(table_of<Entity>(), &entry, [&](const std::string& path) {
        const auto found = edited_graphs_.find(path);
        return found == edited_graphs_.end() ? path : found->second.string();
    });
}

}  // namespace oriel::scene
