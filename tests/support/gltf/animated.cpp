#include "support/gltf/animated.h"

#include <glm/ext/matrix_transform.hpp>
#include <numbers>

namespace oriel::test {
namespace {

constexpr double pi = std::numbers::pi;

MeshData straight_tube(uint rings, uint sides) {
    MeshData mesh;
    for (uint ring = 0; ring <= rings; ++ring) {
        for (uint side = 0; side <= sides; ++side) {
            const double angle = 2 * pi * (side % sides) / sides;
            const vec3 out(std::sin(angle), 0, std::cos(angle));
            mesh.positions.push_back(out * 0.2f + vec3(0, 2.0 * ring / rings, 0));
            mesh.normals.push_back(out);
            mesh.tangents.emplace_back(out.z, 0, -out.x, 1);
            mesh.uv0.emplace_back(double(side) / sides, 1 - double(ring) / rings);
            if (ring == rings || side == sides) continue;
            const uint low = ring * (sides + 1) + side, high = low + sides + 1;
            mesh.indices.insert(mesh.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
        }
    }
    return mesh;
}

struct Delta {
    vec3 position{0};
    vec3 normal{0};
    vec3 tangent{0};
};

/// The first target swells the lower half, and the second shears the whole.
Delta delta_of(int target, vec3 position, vec3 normal) {
    if (target == 1) return {{0, 0, position.y * 0.1f}, {0, -0.1f * normal.z, 0}, {0, 0.3f, 0}};
    if (position.y >= 1) return {};
    return {normal * float(0.1 * std::sin(pi * position.y)), {0, -0.1 * pi * std::cos(pi * position.y), 0}};
}

}  // namespace

std::string add_channel(Gltf& file, int clip, int node, const std::string& path, const std::vector<float>& times,
                        const std::vector<float>& values, const char* interpolation) {
    const std::size_t width = path == "weights" ? 1 : path == "rotation" ? 4 : 3;
    const char* type = width == 1 ? "SCALAR" : width == 4 ? "VEC4" : "VEC3";
    const Json sampler{{"input", file.add_accessor(times, "SCALAR")},
                       {"output", file.add_accessor(raw_bytes(values), values.size() / width, type)},
                       {"interpolation", interpolation}};
    const std::string pointer = "/animations/" + std::to_string(clip);
    const std::size_t index = file[pointer + "/samplers"].size();
    file[pointer + "/samplers"].push_back(sampler);
    file[pointer + "/channels"].push_back({{"sampler", index}, {"target", {{"node", node}, {"path", path}}}});
    return pointer + "/samplers/" + std::to_string(index);
}

Gltf Tube::file() const {
    const MeshData mesh = straight_tube(rings, sides);
    Gltf file = model_of(mesh, material);
    file["/nodes/0"].update({{"name", "tube"}, {"skin", 0}, {"scale", {3, -2, 5}}, {"translation", {9, 9, 9}}});
    const double* matrix = &model_from_skeleton[0].x;
    file.add_root_node({{"matrix", std::vector(matrix, matrix + 16)}, {"children", {2}}});
    file.add("nodes", {{"name", "root"}, {"children", {3}}});
    file.add("nodes", {{"name", "elbow"}, {"translation", {0, 1, 0}}});
    const std::vector<mat4> inverse_binds{mat4(1), glm::translate(mat4(1), {0, -1, 0})};
    file["/skins/0"] = {{"joints", {2, 3}}, {"inverseBindMatrices", file.add_accessor(inverse_binds, "MAT4")}};

    const std::string primitive = "/meshes/0/primitives/0";
    std::vector<vec4> weights;
    weights.reserve(mesh.positions.size());
    for (const vec3 position : mesh.positions) weights.emplace_back(1 - position.y / 2, 0, position.y / 2, 0);
    const std::vector joints(weights.size(), std::array<std::uint16_t, 4>{0, 0, 1, 0});
    file[primitive + "/attributes/JOINTS_0"] = file.add_accessor(joints, "VEC4", uint16);
    file[primitive + "/attributes/WEIGHTS_0"] = file.add_accessor(weights, "VEC4");
    const auto half = float(std::sqrt(0.5));
    add_channel(file, 0, 3, "rotation", {0, 1}, {0, 0, 0, 1, 0, 0, half, half});
    add_channel(file, 0, 2, "translation", {0, 1}, {0, 0, 0, 0.5, 0, 0});
    file["/animations/0/name"] = "bend";
    if (!morphs) return file;

    for (int target = 0; target < 2; ++target) {
        for (const auto& [name, member] :
             {std::pair("POSITION", &Delta::position), {"NORMAL", &Delta::normal}, {"TANGENT", &Delta::tangent}}) {
            std::vector<vec3> values(weights.size());
            for (std::size_t i = 0; i < values.size(); ++i) {
                values[i] = delta_of(target, mesh.positions[i], mesh.normals[i]).*member;
            }
            file[primitive + "/targets/" + std::to_string(target) + "/" + name] = file.add_accessor(values, "VEC3");
        }
    }
    file["/meshes/0/weights"] = {0, 0.25};
    add_channel(file, 0, 0, "weights", {0, 1}, {0, 0.25, 1, -0.5});
    return file;
}

MeshData Tube::at(double seconds) const {
    MeshData mesh = straight_tube(rings, sides);
    const dmat4 root = glm::translate(dmat4(1), {seconds / 2, 0, 0});
    const dmat4 elbow =
        glm::translate(glm::rotate(glm::translate(root, {0, 1, 0}), seconds * pi / 2, dvec3(0, 0, 1)), {0, -1, 0});
    const float weights[] = {float(seconds), float(0.25 - 0.75 * seconds)};
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        Delta sum{mesh.positions[i], mesh.normals[i], mesh.tangents[i]};
        for (int target = 0; morphs && target < 2; ++target) {
            const Delta delta = delta_of(target, mesh.positions[i], mesh.normals[i]);
            sum.position += delta.position * weights[target];
            sum.normal += delta.normal * weights[target];
            sum.tangent += delta.tangent * weights[target];
        }
        const double share = mesh.positions[i].y / 2;
        const dmat4 skin = root * (1 - share) + elbow * share;
        mesh.positions[i] = skin * dvec4(sum.position, 1);
        mesh.normals[i] = glm::normalize(glm::transpose(glm::inverse(dmat3(skin))) * dvec3(sum.normal));
        mesh.tangents[i] = vec4(glm::normalize(dmat3(skin) * dvec3(sum.tangent)), 1);
    }
    return mesh;
}

}  // namespace oriel::test
