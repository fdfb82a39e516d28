#include "asset/import/gltf/deformer.h"

#include <algorithm>

#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

template <class Vector>
void fix_target(std::vector<Vector>& values, const Values& deltas, float weight) {
    const std::vector<Vector> vectors = deltas.as<Vector>();
    for (std::size_t i = 0; i < std::min(values.size(), vectors.size()); ++i) values[i] += vectors[i] * weight;
}

void fix_targets(const Deformer& deformer, std::span<const JsonCursor> targets, VertexSource& source, MeshData& mesh) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const float weight = deformer.morph_weights[i];
        if (weight == 0) continue;
        fix_target(mesh.uv0, source.read_morph(targets[i], "TEXCOORD_0", {2}), weight);
        fix_target(mesh.uv1, source.read_morph(targets[i], "TEXCOORD_1", {2}), weight);
        fix_target(mesh.colors, source.read_morph(targets[i], "COLOR_0", {3, 4}), weight);
    }
}

void read_deltas(std::span<const JsonCursor> targets, bool has_normals, VertexSource& source,
                 Deformation& deformation) {
    const std::size_t count = deformation.vertices.size();
    if (targets.size() * count > limits::morph_deltas) {
        source.primitive()["targets"].fail("has {} targets of {} vertices, past the limit of {} in all", targets.size(),
                                           count, limits::morph_deltas);
    }
    std::vector<std::vector<MorphDelta>> by_vertex(targets.empty() ? 0 : count);
    for (uint target = 0; target < targets.size(); ++target) {
        const auto read = [&](std::string_view attribute, bool wanted) {
            std::vector<vec3> values;
            if (wanted) values = source.read_morph(targets[target], attribute, {3}).as<vec3>();
            values.resize(count, vec3(0));
            return values;
        };
        const std::vector<vec3> positions = read("POSITION", true);
        const std::vector<vec3> normals = read("NORMAL", has_normals);
        const std::vector<vec3> tangents = read("TANGENT", has_normals);  // the cooker may yet generate tangents
        for (std::size_t i = 0; i < count; ++i) {
            if (positions[i] == vec3(0) && normals[i] == vec3(0) && tangents[i] == vec3(0)) continue;
            by_vertex[i].push_back({target, positions[i], normals[i], tangents[i]});
        }
    }
    for (std::size_t i = 0; i < by_vertex.size(); ++i) {
        deformation.vertices[i].first_delta = uint(deformation.deltas.size());
        deformation.vertices[i].delta_count = uint(by_vertex[i].size());
        deformation.deltas.insert(deformation.deltas.end(), by_vertex[i].begin(), by_vertex[i].end());
        by_vertex[i] = std::vector<MorphDelta>();
    }
}

struct JointSet {
    JsonCursor joints_field;
    Values joints;
    Values weights;
};

std::vector<JointSet> read_joint_sets(VertexSource& source) {
    const JsonCursor attributes = source.primitive()["attributes"];
    if (const JsonCursor beyond = attributes[fmt::format("JOINTS_{}", limits::joint_sets)]) {
        beyond.fail("is past the limit of {} joints a vertex", 4 * limits::joint_sets);
    }
    std::vector<JointSet> sets;
    for (uint number = 0; source.has(fmt::format("JOINTS_{}", number)); ++number) {
        const std::string joints = fmt::format("JOINTS_{}", number), weights = fmt::format("WEIGHTS_{}", number);
        if (!source.has(weights)) source.document().warn(attributes[weights], "is missing; drawn without those joints");
        JointSet set{attributes[joints], source.read(joints, {4}), source.read(weights, {4})};
        if (set.joints.count() > 0 && set.weights.count() > 0) sets.push_back(std::move(set));
    }
    return sets;
}

void read_influences(uint skin_joints, VertexSource& source, Deformation& deformation) {
    const std::vector<JointSet> sets = read_joint_sets(source);
    std::vector<Influence>& influences = deformation.influences;
    std::optional<std::string> stray;
    for (std::size_t vertex = 0; vertex < deformation.vertices.size(); ++vertex) {
        const std::size_t first = influences.size();
        double total = 0;
        for (const JointSet& set : sets) {
            for (std::size_t i = vertex * 4; i < vertex * 4 + 4; ++i) {
                const float joint = set.joints.floats[i], weight = set.weights.floats[i];
                if (weight <= 0) continue;  // exporters' rounding leaves some below 0
                if (joint < 0 || joint >= float(skin_joints)) {
                    if (!stray)
                        stray = set.joints_field.describe("has the joint {}, but the skin has {}", joint, skin_joints);
                    continue;
                }
                influences.push_back({uint(joint), weight});
                total += weight;
            }
        }
        for (Influence& influence : std::span(influences).subspan(first)) {
            influence.weight = float(influence.weight / total);
        }
        if (total == 0) influences.push_back({skin_joints, 1});
        deformation.vertices[vertex].first_influence = uint(first);
        deformation.vertices[vertex].influence_count = uint(influences.size() - first);
    }
    if (stray) source.document().diagnostics().warn(*stray + "; such joints move nothing");
}

}  // namespace

bool has_fixed_targets(const JsonCursor& mesh) {
    for (const JsonCursor& primitive : mesh.lenient()["primitives"].items()) {
        for (const JsonCursor& target : primitive["targets"].items()) {
            if (target["TEXCOORD_0"] || target["TEXCOORD_1"] || target["COLOR_0"]) return true;
        }
    }
    return false;
}

std::optional<Deformation> read_deformation(const Deformer& deformer, VertexSource& source, MeshData& mesh) {
    const std::vector<JsonCursor> targets = source.primitive().lenient()["targets"].items();
    if (targets.empty() && !deformer.skin_joints) return {};
    fix_targets(deformer, targets, source, mesh);

    Deformation deformation{.vertices = std::vector<RestVertex>(mesh.positions.size()),
                            .target_count = uint(deformer.morph_weights.size()),
                            .joint_count = deformer.skin_joints ? *deformer.skin_joints + 1 : 0};
    read_deltas(targets, !mesh.normals.empty(), source, deformation);
    if (deformer.skin_joints) read_influences(*deformer.skin_joints, source, deformation);
    return deformation;
}

}  // namespace oriel::gltf
