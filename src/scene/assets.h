// What the public asset handles name. An update swaps in new immutable data, which frames in flight never see change.
#pragma once

#include <any>
#include <filesystem>
#include <mutex>
#include <set>

#include "scene/components.h"
#include "scene/flat_model.h"

namespace oriel::scene {

/// Tells every reader that a ModelAsset or a MaterialAsset has been updated.
void announce_update(const void* asset);

/// Follows those announcements, so that a frame looks at the updated assets alone.
class UpdateReader {
public:
    /// The addresses announced since the last call, whose assets may be gone; nothing if there were too many to keep.
    std::optional<std::vector<const void*>> take();

private:
    std::uint64_t seen_ = 0;
};

class MaterialAsset;

struct TextureAsset {
    std::shared_ptr<const TextureData> data;
    bool mips = true;
    std::optional<float> alpha_cutoff;

    mutable std::mutex users_mutex;
    mutable std::set<const MaterialAsset*> users;

    /// Announces its users.
    void update(std::shared_ptr<const TextureData> replacement);
};

class MaterialAsset {
public:
    /// In the order of `texture_slots`; a null one leaves its slot as it is.
    using Textures = std::array<std::shared_ptr<const TextureAsset>, 5>;

    explicit MaterialAsset(const MaterialData& data, Textures textures = {}) { set(data, std::move(textures)); }
    ~MaterialAsset() { replace_textures({}); }
    MaterialAsset(const MaterialAsset&) = delete;
    MaterialAsset& operator=(const MaterialAsset&) = delete;

    void set(const MaterialData& data, Textures textures);

    /// With its textures as they are now. The same pointer, until it or one of them is updated.
    std::shared_ptr<const MaterialData> current() const;

    std::any description;  // what the public handle was given

private:
    void replace_textures(Textures textures);

    mutable std::mutex mutex_;
    mutable std::shared_ptr<const MaterialData> data_;
    Textures textures_;
};

/// A model, or a mesh as a model of one node.
struct ModelAsset {
    std::shared_ptr<const FlatModel> flat;
    // How a scene file names it, if it can.
    std::filesystem::path file;
    std::optional<ShapeComponent> shape;
};

}  // namespace oriel::scene
