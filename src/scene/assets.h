// What the public asset handles name. An update swaps in new immutable data, which frames in flight never see change.
#pragma once

#include <any>
#include <filesystem>
#include <mutex>

#include "scene/components.h"
#include "scene/flat_model.h"

namespace oriel::scene {

/// Counts the updates of all assets, so that finding none changed takes one comparison.
std::uint64_t asset_updates();
void count_asset_update();

struct TextureAsset {
    std::shared_ptr<const TextureData> data;
    bool mips = true;
    std::optional<float> alpha_cutoff;
};

class MaterialAsset {
public:
    /// In the order of `texture_slots`; a null one leaves its slot as it is.
    using Textures = std::array<std::shared_ptr<const TextureAsset>, 5>;

    explicit MaterialAsset(const MaterialData& data, Textures textures = {}) { set(data, std::move(textures)); }

    void set(const MaterialData& data, Textures textures);

    /// With its textures as they are now. The same pointer, until it or one of them is updated.
    std::shared_ptr<const MaterialData> current() const;

    std::any description;  // what the public handle was given

private:
    mutable std::mutex mutex_;
    mutable std::shared_ptr<const MaterialData> data_;
    Textures textures_;
};

/// What instances copy from their material. If it changes, they must be made again.
uint kind_of(const MaterialData& material);

/// A model, or a mesh as a model of one node.
struct ModelAsset {
    std::shared_ptr<const FlatModel> flat;
    // How a scene file names it, if it can.
    std::filesystem::path file;
    std::optional<ShapeComponent> shape;
};

}  // namespace oriel::scene
