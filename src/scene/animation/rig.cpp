#include "scene/animation/rig.h"

#include <set>

#include "asset/cook/cluster/block.h"
#include "base/error.h"
#include "scene/animation/keys.h"

namespace oriel::scene {
namespace {

/// For matrices whose last row is (0, 0, 0, 1).
inline dmat4 affine_product(const dmat4& left, const dmat4& right) {
    const auto turned = [&](const dvec4& column) {
        return left[0] * column.x + left[1] * column.y + left[2] * column.z;
    };
    return {turned(right[0]), turned(right[1]), turned(right[2]), turned(right[3]) + left[3]};
}

/// Keeps `mean` the weighted mean of the values so far, whose weights sum to `total`.
template <class Value, class Between>
void blend(Value& mean, double total, const Value& value, double weight, const Between& between) {
    mean = total == 0 ? value : between(mean, value, weight / (total + weight));
}

/// Gives the rest pose what clips leave of a whole weight.
template <class Value, class Between>
void settle(Value& mean, double total, const Value& rest, const Between& between) {
    if (total < 1) blend(mean, total, rest, 1 - total, between);
}

double& total_of(Pose::Light& light, NodeProperty property) {
    return light.totals[uint(property) - uint(NodeProperty::light_color)];
}

}  // namespace

Rig::Rig(const ModelData& model, const dmat4& model_from_root)
    : model_(model), model_from_root_(model_from_root), meshes_(model.meshes.size()) {
    for (const ModelData::Node& node : model.nodes) {
        first_weights_.push_back(uint(rest_weights_.size()));
        rest_weights_.insert(rest_weights_.end(), node.morph_weights.begin(), node.morph_weights.end());
    }

    std::set<std::pair<uint, NodeProperty>> moved;
    for (const ClipData& clip : model.clips) {
        float seconds = 0;
        bool is_free = true;
        for (const ChannelData& channel : clip.channels) {
            seconds = std::max(seconds, model.tracks[channel.times].back());
            is_free &= !moved.contains({channel.node, channel.property});
        }
        if (is_free) {
            default_clips_.push_back(uint(clip_seconds_.size()));
            for (const ChannelData& channel : clip.channels) moved.emplace(channel.node, channel.property);
        }
        clip_seconds_.push_back(seconds);
    }

    std::map<const Deformation*, std::shared_ptr<const DeformationBounds>> primitive_bounds;
    for (std::size_t mesh = 0; mesh < meshes_.size(); ++mesh) {
        for (const ModelData::Primitive& primitive : model.meshes[mesh].primitives) {
            const Deformation* deformation = primitive.mesh ? primitive.mesh->deformation.get() : nullptr;
            std::shared_ptr<const DeformationBounds>& reach = primitive_bounds[deformation];
            if (deformation && !reach) reach = std::make_shared<DeformationBounds>(*deformation);
            meshes_[mesh].primitive_bounds.push_back(reach);
            if (!reach) continue;
            for (const DeformationBounds::Joint& joint : reach->joints()) {
                if (joint.weight > meshes_[mesh].anchor.weight) meshes_[mesh].anchor = joint;
            }
        }
    }
}

uint Rig::clip_count() const {
    return uint(model_.clips.size());
}

const std::string& Rig::clip_name(uint clip) const {
    return model_.clips.at(clip).name;
}

double Rig::clip_seconds(uint clip) const {
    return clip_seconds_.at(clip);
}

const std::vector<uint>& Rig::default_clips() const {
    return default_clips_;
}

uint Rig::morph_count(uint node) const {
    return uint(model_.nodes.at(node).morph_weights.size());
}

Pose::Light& Rig::light_in(Pose& pose, uint node) const {
    return pose.lights.try_emplace(node, Pose::Light{model_.nodes[node].light.value_or(LightData{})}).first->second;
}

void Rig::settle_lights(Pose& pose) const {
    for (auto& [node, light] : pose.lights) {
        LightData rest = model_.nodes[node].light.value_or(LightData{});
        for (uint index = 0; index < light_property_count; ++index) {
            const auto property = NodeProperty(uint(NodeProperty::light_color) + index);
            for (std::size_t part = 0; part < property_width(property, 0); ++part) {
                double mean = values_of(light.values, property)[part];
                settle(mean, light.totals[index], double(values_of(rest, property)[part]), straight);
                values_of(light.values, property)[part] = float(mean);
            }
        }
        clamp_to_valid(light.values);
    }
}

void Rig::add_clip(const ClipSample& sample, Pose& pose) const {
    if (sample.clip >= clip_count()) fail("there is no clip {} in a model with {}", sample.clip, clip_count());
    if (!(sample.weight > 0)) return;
    std::optional<uint> searched;
    KeySpan span;
    for (const ChannelData& channel : model_.clips[sample.clip].channels) {
        if (searched != channel.times) span = find_keys(model_.tracks[channel.times], sample.seconds);
        searched = channel.times;
        const float* values = model_.tracks[channel.values].data();
        NodeTrs& parts = pose.parts[channel.node];
        Pose::Light* light = is_of_light(channel.property) ? &light_in(pose, channel.node) : nullptr;
        double& total =
            light != nullptr ? total_of(*light, channel.property) : pose.totals[channel.node][int(channel.property)];
        double weight = sample.weight;
        if (!sample.mask.empty()) {
            const double share = sample.mask[channel.node];
            weight = std::min(weight * share / std::max(1 - sample.later_weight * share, 1e-9), 1.0);
            if (weight == 0) continue;
            total = std::min(total, 1.0) * (1 - weight);
        }
        if (channel.property == NodeProperty::rotation) {
            const auto at = [&](std::size_t i) {
                return dvec4(values[4 * i], values[4 * i + 1], values[4 * i + 2], values[4 * i + 3]);
            };
            dvec4 rotation = interpolate(channel.interpolation, span, at, turning);
            if (channel.interpolation == Interpolation::cubic) rotation = unit_rotation(rotation);
            blend(parts.rotation, total, rotation, weight, turning);
        } else if (channel.property < NodeProperty::weights) {
            const auto at = [&](std::size_t i) { return dvec3(values[3 * i], values[3 * i + 1], values[3 * i + 2]); };
            blend(channel.property == NodeProperty::scale ? parts.scale : parts.translation, total,
                  interpolate(channel.interpolation, span, at, straight), weight, straight);
        } else {
            const std::size_t count = property_width(channel.property, model_.nodes[channel.node].morph_weights.size());
            float* first = light != nullptr ? values_of(light->values, channel.property)
                                            : pose.morph_weights.data() + first_weights_[channel.node];
            for (std::size_t target = 0; target < count; ++target) {
                const auto at = [&](std::size_t i) { return double(values[i * count + target]); };
                float& stored = first[target];
                double mean = stored;
                blend(mean, total, interpolate(channel.interpolation, span, at, straight), weight, straight);
                stored = float(mean);
            }
        }
        total += weight;
    }
}

void Rig::evaluate(std::span<const ClipSample> clips, const HostPose& host, Pose& pose) const {
    const std::size_t count = model_.nodes.size();
    pose.model_from_node.resize(count);
    pose.parts.resize(count);
    pose.totals.assign(count, dvec4(0));
    pose.morph_weights = rest_weights_;
    pose.lights.clear();
    for (const ClipSample& sample : clips) add_clip(sample, pose);
    settle_lights(pose);

    auto from_host = host.parent_from_node.begin();
    for (uint index = 0; index < count; ++index) {
        const ModelData::Node& node = model_.nodes[index];
        const auto place = [&](const dmat4& parent_from_node) {
            pose.model_from_node[index] =
                affine_product(node.parent ? pose.model_from_node[*node.parent] : model_from_root_, parent_from_node);
        };
        const dvec4& totals = pose.totals[index];
        if (from_host != host.parent_from_node.end() && from_host->first == index) {
            place((from_host++)->second);
        } else if (node.trs && dvec3(totals) != dvec3(0)) {
            NodeTrs& parts = pose.parts[index];
            settle(parts.translation, totals.x, node.trs->translation, straight);
            settle(parts.rotation, totals.y, node.trs->rotation, turning);
            settle(parts.scale, totals.z, node.trs->scale, straight);
            place(parts.matrix());
        } else {
            place(node.parent_from_node);
        }
        if (totals.w == 0 || totals.w >= 1) continue;
        for (std::size_t target = 0; target < node.morph_weights.size(); ++target) {
            float& weight = pose.morph_weights[first_weights_[index] + target];
            weight = float(straight(double(node.morph_weights[target]), double(weight), totals.w));
        }
    }

    for (const auto& [node, weights] : host.morph_weights) {
        if (weights.size() != morph_count(node)) {
            fail("node {} has {} morph targets, but was given {} weights", node, morph_count(node), weights.size());
        }
        std::ranges::copy(weights, pose.morph_weights.begin() + first_weights_[node]);
    }
}

dmat4 Rig::model_from_bind(const Pose& pose, const SkinData& skin, std::size_t joint) const {
    if (joint >= skin.joints.size()) return model_from_root_;
    return affine_product(pose.model_from_node[skin.joints[joint]], skin.joint_from_mesh[joint]);
}

// A skinned mesh stands amid the vertices of its weightiest joint, which keeps its floats small wherever the skeleton
// goes, and is mirrored if that joint is, which keeps its winding.
dmat4 Rig::model_from_mesh(const Pose& pose, uint node) const {
    const ModelData::Node& own = model_.nodes[node];
    if (!own.skin || !own.mesh) return pose.model_from_node[node];
    const DeformationBounds::Joint& anchor = meshes_[*own.mesh].anchor;
    const dmat4 joint = model_from_bind(pose, model_.skins[*own.skin], anchor.joint);
    dmat4 result(1);
    result[0].x = glm::dot(dvec3(joint[0]), glm::cross(dvec3(joint[1]), dvec3(joint[2]))) < 0 ? -1 : 1;
    result[3] = joint * dvec4(anchor.center, 1);
    return result;
}

bool Rig::deforms(uint node, uint primitive) const {
    const std::optional<uint>& mesh = model_.nodes[node].mesh;
    return mesh && meshes_[*mesh].primitive_bounds[primitive] != nullptr;
}

void Rig::deform(const Pose& pose, uint node, std::vector<float>& values) const {
    const ModelData::Node& own = model_.nodes[node];
    const auto weights = pose.morph_weights.begin() + first_weights_[node];
    values.insert(values.end(), weights, weights + std::ssize(own.morph_weights));
    float stretch = 1;
    for (const float weight : std::span(values).last(own.morph_weights.size())) {
        stretch = std::max(stretch, std::abs(weight));
    }
    if (own.skin) stretch *= append_joints(pose, model_.skins[*own.skin], model_from_mesh(pose, node), values);
    values.push_back(stretch);
}

float Rig::append_joints(const Pose& pose, const SkinData& skin, const dmat4& anchor,
                         std::vector<float>& values) const {
    float squared_scale = 0;
    const std::size_t first = values.size();
    values.resize(first + (skin.joints.size() + 1) * values_per_joint);
    float* next = &values[first];
    for (std::size_t joint = 0; joint <= skin.joints.size(); ++joint) {
        dmat4 matrix = model_from_bind(pose, skin, joint);
        matrix[3] -= anchor[3];
        for (int column = 0; column < 4; ++column) {
            next[column] = float(matrix[column].x * anchor[0].x);
            next[4 + column] = float(matrix[column].y);
            next[8 + column] = float(matrix[column].z);
        }
        for (int axis = 0; axis < 3 && joint < skin.joints.size(); ++axis) {
            const vec3 column(next[axis], next[4 + axis], next[8 + axis]);
            squared_scale = std::max(squared_scale, glm::dot(column, column));
        }
        next += values_per_joint;
    }
    return std::sqrt(squared_scale);
}

Box Rig::deformed_bounds(uint node, uint primitive, std::span<const float> values) const {
    const uint mesh = *model_.nodes[node].mesh;
    const DeformationBounds* reach = meshes_[mesh].primitive_bounds[primitive].get();
    return reach ? reach->bounds(values) : model_.meshes[mesh].primitives[primitive].mesh->bounds;
}

MeshData Rig::deformed_mesh(uint node, uint primitive, std::span<const float> values) const {
    if (!deforms(node, primitive)) fail("primitive {} of node {} has no skin and no morph targets", primitive, node);
    const ClusterMesh& mesh = *model_.meshes[*model_.nodes[node].mesh].primitives[primitive].mesh;
    MeshData result;
    for (uint vertex = 0; vertex < mesh.deformation->vertices.size(); ++vertex) {
        result.positions.push_back(mesh.deformation->position(vertex, values));
    }
    for (uint index = 0; index < mesh.cluster_count; ++index) {
        if (lod_level(cluster_at(mesh, index)) != 0) continue;
        const MeshData cluster = decode_cluster(mesh, index);
        for (const uint corner : cluster.indices) result.indices.push_back(cluster.rest_vertices[corner]);
    }
    return result;
}

}  // namespace oriel::scene
