#include "scene/assets.h"

#include <deque>
#include <utility>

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

}  // namespace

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

void TextureAsset::update(std::shared_ptr<const TextureData> replacement) {
    data = std::move(replacement);
    const std::scoped_lock lock(users_mutex);
    for (const MaterialAsset* user : users) announce_update(user);
}

void MaterialAsset::replace_textures(Textures textures) {
    for (const auto& texture : std::exchange(textures_, std::move(textures))) {
        if (!texture) continue;
        const std::scoped_lock lock(texture->users_mutex);
        texture->users.erase(this);
    }
    for (const auto& texture : textures_) {
        if (!texture) continue;
        const std::scoped_lock lock(texture->users_mutex);
        texture->users.insert(this);
    }
}

void MaterialAsset::set(const MaterialData& data, Textures textures) {
    const std::scoped_lock lock(mutex_);
    data_ = std::make_shared<const MaterialData>(data);
    replace_textures(std::move(textures));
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

}  // namespace oriel::scene
