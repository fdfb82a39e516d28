// From clips and the host's poses to the transforms of a model's nodes, and to what deforms its meshes.
#pragma once

#include <array>
#include <map>

#include "asset/model/model.h"
#include "scene/animation/deformation_bounds.h"
#include "scene/animation/light_values.h"

namespace oriel::scene {

struct ClipSample {
    uint clip = 0;
    double seconds = 0;  // before the first key or after the last, that key holds
    float weight = 1;    // not negative; a sum over 1 is scaled to 1, and under 1 leaves the rest to the rest pose
    /// Unless empty, a weight for each node. The clip then lies over the samples before it, and is not averaged with
    /// them.
    std::span<const float> mask;
    float later_weight = 0;  // of the later samples with the same mask, with which it shares what they all cover
};

/// The transforms and morph weights that the host program has set, by node. They replace what clips give.
struct HostPose {
    std::map<uint, dmat4> parent_from_node;
    std::map<uint, std::vector<float>> morph_weights;  // Rig::morph_count of them
    std::vector<bool> hidden;                          // by node; empty if all are shown
};

/// A model in one pose. Evaluating into the same object again allocates nothing.
struct Pose {
    std::vector<dmat4> model_from_node;
    std::vector<float> morph_weights;  // of all nodes
    std::vector<NodeTrs> parts;        // of each node, while clips are blended
    std::vector<dvec4> totals;         // likewise: the weight given so far to each of the first four properties

    struct Light {
        LightData values;
        std::array<double, light_property_count> totals{};
    };
    std::map<uint, Light> lights;  // by node: those that the clips change
};

/// The moving parts of one model. Its functions are pure, so threads may share it.
class Rig {
public:
    /// `model` must outlive the rig. Its nodes without a parent are placed in the space that `model_from_root` leads
    /// out of.
    explicit Rig(const ModelData& model, const dmat4& model_from_root = dmat4(1));

    uint clip_count() const;
    const std::string& clip_name(uint clip) const;  // empty if the file gives none
    double clip_seconds(uint clip) const;

    /// The clips that play when none is asked for: all in order, except those that move something that an earlier one
    /// moves. Each is sampled with a weight of 1, since weights are summed for each property of each node on its own.
    const std::vector<uint>& default_clips() const;

    uint morph_count(uint node) const;

    /// With no clips and no host pose, gives the rest pose.
    void evaluate(std::span<const ClipSample> clips, const HostPose& host, Pose& pose) const;

    dmat4 model_from_node(const Pose& pose, uint node) const { return pose.model_from_node[node]; }

    dmat4 model_from_parent(const Pose& pose, uint node) const {
        const std::optional<uint> parent = model_.nodes[node].parent;
        return parent ? pose.model_from_node[*parent] : model_from_root_;
    }

    /// Where the instances of a node's mesh stand. For a skinned mesh this is not the node's own transform.
    dmat4 model_from_mesh(const Pose& pose, uint node) const;

    /// Whether a primitive of a node's mesh is drawn through a posed mesh.
    bool deforms(uint node, uint primitive) const;

    /// Appends the values that pose a node's primitives, as a PoseBatch holds them.
    void deform(const Pose& pose, uint node, std::vector<float>& values) const;

    /// A box around one deformed primitive in its mesh's space, from the values that `deform` gave for its node.
    Box deformed_bounds(uint node, uint primitive, std::span<const float> values) const;

    /// The positions and indices of a deformed primitive's source triangles, from the same values. Framing and rays use
    /// them.
    MeshData deformed_mesh(uint node, uint primitive, std::span<const float> values) const;

private:
    struct MeshBounds {
        std::vector<std::shared_ptr<const DeformationBounds>>
            primitive_bounds;  // of each primitive; null for a rigid one
        DeformationBounds::Joint anchor;
    };

    void add_clip(const ClipSample& sample, Pose& pose) const;
    Pose::Light& light_in(Pose& pose, uint node) const;
    void settle_lights(Pose& pose) const;
    /// Returns the largest scale of any joint.
    float append_joints(const Pose& pose, const SkinData& skin, const dmat4& anchor, std::vector<float>& values) const;
    /// The transform of a skin's joint. The index after the last joint gives one that stands still.
    dmat4 model_from_bind(const Pose& pose, const SkinData& skin, std::size_t joint) const;

    const ModelData& model_;
    dmat4 model_from_root_;
    std::vector<MeshBounds> meshes_;
    std::vector<uint> first_weights_;  // of each node, in Pose::morph_weights
    std::vector<float> rest_weights_;
    std::vector<double> clip_seconds_;
    std::vector<uint> default_clips_;
};

}  // namespace oriel::scene
