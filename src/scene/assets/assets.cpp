#include "scene/assets/assets.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "asset/paint/painted_texture.h"
#include "scene/assets/graph_asset.h"

namespace oriel::scene {
namespace {

struct Announcements {
    static constexpr std::size_t most_kept = 1 << 14;

    std::mutex mutex;
    std::deque<const void*> latest;
    std::uint64_t count = 0;
};

Announcements& announcements() {
    static Announcements all;
    return all;
}

/// A texture as a slot needs it, whatever it was made for: data is never sRGB, and mips keep what an alpha test passes.
std::shared_ptr<const TextureData> suited(const TextureAsset& texture, const MaterialData& material,
                                          const TextureSlot& slot) {
    return texture.variant(texture.data->is_srgb() && holds_color(material, slot),
                           texture.alpha == AlphaUse{} ? alpha_use_of(material, slot) : texture.alpha);
}

}  // namespace

bool holds_color(const MaterialData& material, const TextureSlot& slot) {
    const MaterialLobes& lobes = material.lobes;
    const std::array colors{&material.base_color_texture, &material.emissive_texture, &lobes.specular_color_texture,
                            &lobes.sheen_color_texture, &lobes.diffuse_transmission_color_texture};
    return std::ranges::count(colors, &slot) > 0;
}

void announce_update(const void* asset) {
    Announcements& all = announcements();
    const std::scoped_lock lock(all.mutex);
    if (all.latest.size() == Announcements::most_kept) all.latest.pop_front();
    all.latest.push_back(asset);
    ++all.count;
}

std::optional<std::vector<const void*>> UpdateReader::take() {
    Announcements& all = announcements();
    const std::scoped_lock lock(all.mutex);
    const std::uint64_t unseen = all.count - std::exchange(seen_, all.count);
    if (unseen > all.latest.size()) return std::nullopt;
    return std::vector<const void*>(all.latest.end() - std::ptrdiff_t(unseen), all.latest.end());
}

void Users::add(const void* user) {
    const std::scoped_lock lock(mutex_);
    users_.insert(user);
}

void Users::remove(const void* user) {
    const std::scoped_lock lock(mutex_);
    users_.erase(user);
}

void Users::announce() const {
    const std::scoped_lock lock(mutex_);
    for (const void* user : users_) announce_update(user);
}

void TextureAsset::update(std::shared_ptr<const TextureData> replacement) {
    data = std::move(replacement);
    file.clear();
    variants.clear();
    users.announce();
}

std::shared_ptr<const TextureData> TextureAsset::variant(bool as_srgb, AlphaUse use) const {
    const bool keeps_mips = use == alpha || !mips;
    if ((data->is_srgb() == as_srgb && keeps_mips) || !(data->is_rgba8() || data->is_compressed())) return data;
    const std::scoped_lock lock(mutex);
    std::erase_if(variants, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<const TextureData>& known = variants[{as_srgb, use}];
    if (std::shared_ptr<const TextureData> texture = known.lock()) return texture;
    const std::shared_ptr<const TextureData> texels = flattened(data);
    // Compressed mips are only read in the other way, since compressing them again would lose more.
    const bool is_relabelled = data->is_compressed() ? keeps_mips : !mips;
    const PixelFormat format = data->is_compressed() ? bc7_format(as_srgb) : rgba8_format(as_srgb);
    const auto made = std::make_shared<const TextureData>(
        is_relabelled ? TextureData{{data->size, format, texels->levels}}
                      : make_texture(make_image(data->size, format, texels->bytes()), as_srgb, use));
    known = made;
    return made;
}

void MaterialAsset::tell_sources(void (Users::*tell)(const void*)) const {
    for (const auto& texture : textures_) {
        if (texture) (texture->users.*tell)(this);
    }
    for (const auto& [name, texture] : instance_.textures) (texture->users.*tell)(this);
    if (instance_.graph) (instance_.graph->users.*tell)(this);
}

void MaterialAsset::set(const MaterialData& data, Textures textures, GraphInstance instance) {
    const std::scoped_lock lock(mutex_);
    tell_sources(&Users::remove);
    const std::shared_ptr<const MaterialData> earlier =
        std::exchange(data_, std::make_shared<const MaterialData>(data));
    made_from_.clear();
    file.clear();
    textures_ = std::move(textures);
    while (!textures_.empty() && !textures_.back()) textures_.pop_back();
    instance_ = std::move(instance);
    tell_sources(&Users::add);
    if (!instance_.graph) renew_textures();  // while `earlier` holds those that it can use again
}

void MaterialAsset::renew_instance() const {
    const std::shared_ptr<const GraphVersion> version = instance_.graph->version();
    std::vector<std::shared_ptr<const void>> sources = {version};
    for (const auto& [name, texture] : instance_.textures) sources.push_back(texture->data);
    if (sources == made_from_) return;
    MaterialData material = version->material_for(instance_);
    material.name = data_->name;
    data_ = std::make_shared<const MaterialData>(std::move(material));
    made_from_ = std::move(sources);
}

std::shared_ptr<const MaterialData> MaterialAsset::current() const {
    const std::scoped_lock lock(mutex_);
    instance_.graph ? renew_instance() : renew_textures();
    return data_;
}

void MaterialAsset::renew_textures() const {
    if (textures_.empty()) return;
    std::shared_ptr<MaterialData> renewed;
    const std::vector<const TextureSlot*> slots = all_slots(*data_);
    for (std::size_t i = 0; i < textures_.size(); ++i) {
        if (!textures_[i]) continue;
        std::shared_ptr<const TextureData> texture = suited(*textures_[i], *data_, *slots[i]);
        if (texture == slots[i]->texture) continue;
        if (!renewed) renewed = std::make_shared<MaterialData>(*data_);
        all_slots(*renewed)[i]->texture = std::move(texture);
    }
    if (renewed) data_ = std::move(renewed);
}

}  // namespace oriel::scene
