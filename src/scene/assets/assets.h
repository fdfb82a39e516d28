// What the public asset handles name. An update swaps in new immutable data, which frames in flight never see change.
#pragma once

#include <any>
#include <filesystem>
#include <mutex>
#include <set>

#include "asset/generate/nature/nature.h"
#include "asset/image/texture.h"
#include "scene/assets/flat_model.h"
#include "scene/components/geometry_components.h"

namespace oriel::scene {

/// Tells every reader that a ModelAsset or a MaterialAsset has been updated.
void announce_update(const void* asset);

/// Follows the calls of `announce_update`, so that a frame looks at the updated assets alone.
class UpdateReader {
public:
    /// The addresses announced since the last call, whose assets may be gone; nothing if there were too many to keep.
    std::optional<std::vector<const void*>> take();

private:
    std::uint64_t seen_ = 0;
};

/// The materials that are made from an asset.
class Users {
public:
    void add(const void* user);
    void remove(const void* user);
    void announce() const;

private:
    mutable std::mutex mutex_;
    std::set<const void*> users_;
};

/// True if one of a material's slots, other than its graph's, holds colours rather than data.
bool holds_color(const MaterialData& material, const TextureSlot& slot);

struct TextureAsset {
    std::shared_ptr<const TextureData> data;
    bool mips = true;
    AlphaUse alpha;
    std::filesystem::path file;           // how a scene file names it, if it can
    bool srgb = data && data->is_srgb();  // how the bytes of an update are read, even while it holds floats

    mutable Users users;
    mutable std::mutex mutex;
    mutable std::map<std::pair<bool, AlphaUse>, std::weak_ptr<const TextureData>> variants;

    /// Replaces the texture's data, and announces an update of the materials that use it.
    void update(std::shared_ptr<const TextureData> replacement);

    /// Returns the texture with its bytes read as sRGB colours or as data. A capture texture stays as it is.
    std::shared_ptr<const TextureData> in_space(bool as_srgb) const { return variant(as_srgb, alpha); }
    /// Like `in_space`, but with mips made for another use of the texture's alpha.
    std::shared_ptr<const TextureData> variant(bool as_srgb, AlphaUse use) const;
};

class GraphAsset;

/// A material graph with the values that replace its own. After a reload, some of them may match nothing in the graph.
struct GraphInstance {
    std::shared_ptr<GraphAsset> graph;
    std::map<std::string, std::vector<double>> parameters;
    std::map<std::string, std::shared_ptr<const TextureAsset>> textures;
};

class MaterialAsset {
public:
    /// Textures in the order of `all_slots`. A null or missing texture leaves its slot as it is.
    using Textures = std::vector<std::shared_ptr<const TextureAsset>>;

    /// With a graph, only the name of `data` counts.
    explicit MaterialAsset(const MaterialData& data, Textures textures = {}, GraphInstance instance = {}) {
        set(data, std::move(textures), std::move(instance));
    }
    ~MaterialAsset() { tell_sources(&Users::remove); }
    MaterialAsset(const MaterialAsset&) = delete;
    MaterialAsset& operator=(const MaterialAsset&) = delete;

    void set(const MaterialData& data, Textures textures, GraphInstance instance = {});

    /// The material with its textures and its graph as they are now. The pointer stays the same until one of them is
    /// updated.
    std::shared_ptr<const MaterialData> current() const;

    /// Returns the asset of a slot's texture, or null if that texture is not an asset of its own.
    std::shared_ptr<const TextureAsset> texture(std::size_t slot) const {
        return slot < textures_.size() ? textures_[slot] : nullptr;
    }
    const GraphInstance& instance() const { return instance_; }

    std::any description;        // what the public handle was given; empty if it came from a scene file
    std::filesystem::path file;  // the model whose first material it is, until it is set anew

private:
    void tell_sources(void (Users::*tell)(const void*)) const;
    void renew_instance() const;
    void renew_textures() const;

    mutable std::mutex mutex_;
    mutable std::shared_ptr<const MaterialData> data_;
    mutable std::vector<std::shared_ptr<const void>> made_from_;  // a graph's version, and the replacing textures
    Textures textures_;
    GraphInstance instance_;
};

/// A model, or a mesh as a model of one node.
struct ModelAsset {
    std::shared_ptr<const FlatModel> flat;
    // The file, the shape or the plant by which a scene file can name the model, if any.
    std::filesystem::path file;
    std::optional<ShapeComponent> shape;
    std::optional<NatureSettings> nature;

    /// The value of Traits::shape_size for the model's instances.
    float shape_size() const { return shape ? shape->longest_side() / shape->thickness_unit : 1; }
};

}  // namespace oriel::scene
