#pragma once

#include <mutex>

#include "scene/animation/rig.h"

#include "scene/assets/lamp_housings.h"

namespace oriel::scene {

/// One drawn mesh of a model, which has an id: a node, or one of a node's GPU instances.
struct Piece {
    uint node = 0;
    uint node_copy = 0;
};

/// A primitive of a piece that draws something. Each part becomes an instance in the renderer.
struct ModelPart {
    uint piece = 0;
    uint primitive = 0;
    uint material = 0;  // in FlatModel::materials
    bool deforms = false;
    std::shared_ptr<const ClusterMesh> mesh;
};

/// Where everything in a model stands in one pose.
struct ModelPose {
    struct PiecePose {
        dmat4 model_from_piece{1};
        uint first_value = 0;
        uint value_count = 0;
        std::uint64_t changed_at = 0;  // the stamp of the pose that last moved or deformed it
    };

    std::vector<PiecePose> pieces;
    std::vector<Box> part_bounds;  // each in its mesh's space
    std::vector<dmat4> model_from_fixture;
    std::map<uint, std::optional<LightData>> lights;  // by node: those that clips change, or that are hidden
    std::vector<float> values;                        // see Rig::deform
    Box bounds;
    double largest_element = 0;  // of any piece's transform

    std::span<const float> values_of(uint piece) const {
        return std::span(values).subspan(pieces[piece].first_value, pieces[piece].value_count);
    }
};

/// A model as lists of what entities draw.
struct FlatModel {
    explicit FlatModel(ModelData source, const dmat4& model_from_root = dmat4(1));
    FlatModel(const FlatModel&) = delete;
    FlatModel& operator=(const FlatModel&) = delete;

    /// Evaluates clips and the host's pose into `model_pose`, and gives `stamp` to the pieces that this changes.
    void pose(std::span<const ClipSample> clips, const HostPose& host, std::uint64_t stamp,
              ModelPose& model_pose) const;

    /// The source triangles of a part that deforms.
    MeshData deformed_mesh(const ModelPose& model_pose, const ModelPart& part) const {
        return rig.deformed_mesh(pieces[part.piece].node, part.primitive, model_pose.values_of(part.piece));
    }

    /// Returns the index in `materials` of a part's material, in a variant or in none.
    uint material_of(const ModelPart& part, std::optional<uint> variant) const;

    // A clip, node, material or variant without a name is called by its index. The `find_` functions throw for an
    // unknown name, and suggest the nearest.
    std::vector<std::string> clip_names() const;
    std::vector<std::string> node_names() const;
    std::vector<std::string> material_names() const;
    std::vector<std::string> variant_names() const;
    // These return text that a `find_` function resolves to this item alone: its name if that is unique, or else its
    // index.
    std::string clip_reference(uint clip) const;
    std::string node_reference(uint node) const;
    std::string material_reference(uint material) const;
    std::string variant_reference(uint variant) const;
    uint find_variant(std::string_view name) const;
    uint find_clip(std::string_view name) const;
    uint find_node(std::string_view name) const;
    uint find_joint(std::string_view name) const;
    /// Works as `find_node` does, but returns nothing for an unknown name.
    std::optional<uint> node_named(std::string_view name) const;
    /// Returns all the materials that have the name.
    std::vector<uint> find_materials(std::string_view name) const;

    const ModelData model;
    const Rig rig;
    std::vector<Piece> pieces;
    std::vector<ModelPart> parts;
    std::vector<std::shared_ptr<const MaterialData>> materials;  // those that only variants use come last
    std::map<const MaterialData*, uint> material_places;
    std::vector<uint> fixtures;                                     // the nodes with a light or a camera
    std::vector<std::optional<std::vector<Enclosure>>> enclosures;  // see find_lamp_enclosures
    uint light_count = 0;
    std::uint64_t instance_count = 0;  // primitives of all pieces
    std::uint64_t triangle_count = 0;
    ModelPose rest;

private:
    friend std::shared_ptr<const FlatModel> with_z_up(const std::shared_ptr<const FlatModel>& flat);

    mutable std::once_flag is_turned_;
    mutable std::shared_ptr<const FlatModel> turned_;
};

/// Returns a model as it stands upright in a space with +Z up. One without an up axis stays as it is.
std::shared_ptr<const FlatModel> with_z_up(const std::shared_ptr<const FlatModel>& flat);

/// The largest magnitude in a transform.
double largest_element(const dmat4& transform);

}  // namespace oriel::scene
