#include "asset/gltf/pose.h"

namespace oriel::gltf {
namespace {

template <class Vector>
void morph(std::vector<Vector>& values, const Values& deltas, float weight) {
    const std::vector<Vector> vectors = deltas.as<Vector>();
    for (std::size_t i = 0; i < std::min(values.size(), vectors.size()); ++i) values[i] += vectors[i] * weight;
}

/// The weighted sum of each vertex's joints. Its last element is the sum of the weights.
std::vector<dmat4> blend_joints(const Pose& pose, VertexSource& source, std::size_t vertex_count) {
    std::vector<dmat4> sums(vertex_count, dmat4(0));
    for (int set = 0; source.has(fmt::format("JOINTS_{}", set)); ++set) {
        const std::string joints_name = fmt::format("JOINTS_{}", set), weights_name = fmt::format("WEIGHTS_{}", set);
        const Field attributes = source.primitive()["attributes"];
        attributes[weights_name].required();
        const Values joints = source.read(joints_name, {4}), weights = source.read(weights_name, {4});
        for (std::size_t i = 0; i < joints.floats.size(); ++i) {
            if (weights.floats[i] == 0) continue;
            const float joint = joints.floats[i];
            if (joint < 0 || joint >= float(pose.joints.size())) {
                attributes[joints_name].fail("has the joint {}, but the skin has {}", joint, pose.joints.size());
            }
            sums[i / 4] += pose.joints[std::size_t(joint)] * double(weights.floats[i]);
        }
    }
    return sums;
}

vec3 unit_or_zero(const dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : dvec3(0);
}

void skin(const Pose& pose, VertexSource& source, MeshData& mesh) {
    const std::vector<dmat4> sums = blend_joints(pose, source, mesh.positions.size());
    std::size_t mirrored = 0;
    for (std::size_t i = 0; i < sums.size(); ++i) {
        if (sums[i][3][3] <= 0) continue;
        const dmat4 transform = sums[i] / sums[i][3][3];
        const dmat3 linear(transform);
        const dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                              glm::cross(linear[0], linear[1]));
        const double handedness = glm::dot(linear[0], cofactors[0]) < 0 ? -1 : 1;
        mirrored += handedness < 0;
        mesh.positions[i] = transform * dvec4(mesh.positions[i], 1);
        if (!mesh.normals.empty()) mesh.normals[i] = unit_or_zero(cofactors * dvec3(mesh.normals[i]) * handedness);
        if (!mesh.tangents.empty()) {
            mesh.tangents[i] = {unit_or_zero(linear * dvec3(mesh.tangents[i])), mesh.tangents[i].w * handedness};
        }
    }
    if (mesh.topology != Topology::triangles || mirrored * 2 <= sums.size()) return;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
}

}  // namespace

void apply_pose(const Pose& pose, VertexSource& source, MeshData& mesh) {
    const std::vector<Field> targets = source.primitive()["targets"].items();
    for (std::size_t i = 0; i < std::min(targets.size(), pose.morph_weights.size()); ++i) {
        const float weight = pose.morph_weights[i];
        if (weight == 0) continue;
        morph(mesh.positions, source.read_morph(targets[i], "POSITION", {3}), weight);
        morph(mesh.normals, source.read_morph(targets[i], "NORMAL", {3}), weight);
        morph(mesh.tangents, source.read_morph(targets[i], "TANGENT", {3}), weight);
        morph(mesh.uv0, source.read_morph(targets[i], "TEXCOORD_0", {2}), weight);
        morph(mesh.uv1, source.read_morph(targets[i], "TEXCOORD_1", {2}), weight);
        morph(mesh.colors, source.read_morph(targets[i], "COLOR_0", {3, 4}), weight);
    }
    if (!pose.joints.empty()) skin(pose, source, mesh);
}

}  // namespace oriel::gltf
