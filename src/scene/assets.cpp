#include "scene/assets.h"

#include <atomic>

namespace oriel::scene {
namespace {

std::atomic<std::uint64_t> update_count = 0;

}  // namespace

std::uint64_t asset_updates() {
    return update_count;
}

void count_asset_update() {
    ++update_count;
}

void MaterialAsset::set(const MaterialData& data, Textures textures) {
    const std::scoped_lock lock(mutex_);
    data_ = std::make_shared<const MaterialData>(data);
    textures_ = std::move(textures);
}

std::shared_ptr<const MaterialData> MaterialAsset::current() const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<MaterialData> renewed;
    for (std::size_t i = 0; i < textures_.size(); ++i) {
        if (!textures_[i] || textures_[i]->data == texture_slots(*data_)[i]->texture) continue;
        if (!renewed) renewed = std::make_shared<MaterialData>(*data_);
        texture_slots(*renewed)[i]->texture = textures_[i]->data;
    }
    if (renewed) data_ = std::move(renewed);
    return data_;
}

uint kind_of(const MaterialData& material) {
    return uint(material.master) << 2 | uint(material.alpha_masked) << 1 | uint(material.double_sided);
}

}  // namespace oriel::scene
