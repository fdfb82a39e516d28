#include "asset/cook/baked/validate.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "asset/cook/cluster/block.h"
#include "asset/image/texture.h"
#include "asset/input_limits.h"
#include "base/error.h"
#include "base/parallel.h"

namespace oriel::baked {
namespace {

constexpr std::uint64_t record_units = sizeof(ClusterNode) / cluster_offset_unit;
constexpr std::int64_t grid_reach = 1 << 24;
/// The builder needs 6 for the largest mesh, and each costs every frame a dispatch.
constexpr uint deepest_tree = 8;

void require(bool condition, const char* problem) {
    if (!condition) fail("{}", problem);
}

/// Numbers, vectors and matrices, all within the range of a float.
template <class Value, class... More>
bool finite(const Value& value, const More&... more) {
    if constexpr (std::is_arithmetic_v<Value>) {
        if (!(std::abs(value) <= std::numeric_limits<float>::max())) return false;
    } else {
        for (int i = 0; i < value.length(); ++i) {
            if (!finite(value[i])) return false;
        }
    }
    return (finite(more) && ...);
}

void validate_slots(std::span<const TextureSlot* const> slots) {
    for (const TextureSlot* slot : slots) {
        require(slot->uv_set <= 1 && finite(slot->transform), "a texture's coordinates are malformed");
    }
}

bool is_error_bound(vec4 sphere, float error) {
    return finite(sphere, error) && sphere.w >= 0 && error >= 0;
}

/// Children must follow in breadth-first order. Each node then has one parent, so a walk ends and visits it once.
void validate_tree(const ClusterMesh& mesh) {
    std::vector<uint> depths{0};
    std::vector<bool> in_leaf(mesh.cluster_count);
    for (uint index = 0; index < mesh.node_count; ++index) {
        const ClusterNode node = node_at(mesh, index);
        require(index < depths.size(), "a tree node has no parent");
        require(finite(node.box_center, node.box_half_size) && is_error_bound(node.lod_sphere, node.lod_error) &&
                    glm::all(glm::greaterThanEqual(node.box_half_size, vec3(0))),
                "a tree node's bounds are negative or not finite");
        require(node.child_count >= 1 && node.child_count <= node_max_children && node.is_leaf <= 1 &&
                    node.child_offset % record_units == 0,
                "a tree node's children are malformed");
        const std::uint64_t first = index + node.child_offset / record_units, end = first + node.child_count;
        if (!node.is_leaf) {
            require(first == depths.size() && end <= mesh.node_count, "a tree node's children are out of place");
            depths.resize(end, depths[index] + 1);
            continue;
        }
        require(first >= mesh.node_count && end - mesh.node_count <= mesh.cluster_count,
                "a leaf's clusters are out of bounds");
        for (std::uint64_t record = first; record < end; ++record) {
            require(!in_leaf[record - mesh.node_count], "a cluster lies in two leaves");
            in_leaf[record - mesh.node_count] = true;
        }
    }
    require(depths.back() == mesh.tree_depth && mesh.tree_depth <= deepest_tree, "the tree's depth is wrong");
}

void validate_cluster(const ClusterMesh& mesh, uint index) {
    const Cluster cluster = cluster_at(mesh, index);
    const uint vertices = vertex_count(cluster), triangles = triangle_count(cluster);
    require(cluster.index == index && vertices <= cluster_max_vertices && triangles >= 1 &&
                triangles <= cluster_max_triangles,
            "a cluster's counts are out of range");
    require((cluster.layout_bits & (cluster_of_points | cluster_of_lines)) == topology_flags(mesh.topology) &&
                (mesh.topology == Topology::triangles || vertices % 4 == 0),
            "a cluster's topology is not its mesh's");
    int exponent = 0;
    require(std::frexp(cluster.grid_step, &exponent) == 0.5f && cluster.grid_step <= limits::coordinate &&
                is_error_bound(cluster.lod_sphere, cluster.lod_error),
            "a cluster's step or bounds are malformed");
    for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t low = cluster.grid_min[axis];
        require(low > -grid_reach && low + cluster.grid_size[axis] <= grid_reach, "a cluster lies outside the grid");
    }
    const std::uint64_t first_unit = (std::uint64_t{mesh.node_count} + index) * record_units + cluster.data_offset;
    require((first_unit + 1) * words_per_offset_unit + data_word_count(cluster) <= mesh.words.size(),
            "a cluster's data is out of bounds");
    const std::span<const uint> data = cluster_data(mesh, index);
    for (uint triangle = 0; triangle < triangles; ++triangle) {
        const uvec3 corners = decode_triangle(data, triangle);
        require(std::max({corners.x, corners.y, corners.z}) < vertices,
                "a triangle has a vertex that its cluster lacks");
    }
}

bool within(std::uint64_t first, std::uint64_t count, std::size_t size) {
    return first + count <= size;
}

void validate_rest_vertices(const Deformation& deformation) {
    require(deformation.target_count <= limits::morph_targets && deformation.joint_count <= limits::skin_joints + 1 &&
                deformation.target_count + deformation.joint_count > 0 &&
                (deformation.has_normals || !deformation.has_tangents),
            "its deformation is malformed");
    // Runs follow each other, so the work of posing is no more than the size of the file.
    std::size_t influences = 0, deltas = 0;
    for (const RestVertex& vertex : deformation.vertices) {
        require(finite(vertex.position, vertex.normal, vertex.tangent), "a vertex at rest is not finite");
        require(vertex.first_influence == influences && vertex.first_delta == deltas &&
                    within(influences, vertex.influence_count, deformation.influences.size()) &&
                    within(deltas, vertex.delta_count, deformation.deltas.size()) &&
                    vertex.influence_count <= 4 * limits::joint_sets && vertex.delta_count <= deformation.target_count,
                "a vertex's joints or targets are out of bounds");
        influences += vertex.influence_count;
        deltas += vertex.delta_count;
        double total = 0;
        for (const auto [joint, weight] : deformation.influences_of(vertex)) {
            require(joint < deformation.joint_count && weight >= 0, "a vertex's joint or weight is out of range");
            total += weight;
        }
        require(deformation.joint_count == 0 || std::abs(total - 1) < 2e-7, "a vertex's weights do not sum to 1");
        for (const MorphDelta& delta : deformation.deltas_of(vertex)) {
            require(delta.target < deformation.target_count && finite(delta.position, delta.normal, delta.tangent),
                    "a morph target is malformed");
        }
    }
}

void validate_skin(const SkinData& skin, std::size_t node_count) {
    require(skin.joints.size() == skin.joint_from_mesh.size() && skin.joints.size() <= limits::skin_joints,
            "a skin's counts are wrong");
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        require(skin.joints[i] < node_count && finite(skin.joint_from_mesh[i]), "a skin's joint is malformed");
    }
}

void validate_moving_parts(const ModelData::Node& node, const ModelData& model) {
    require(!node.skin || (*node.skin < model.skins.size() && node.mesh), "a node's skin or its mesh does not exist");
    require(std::ranges::all_of(node.morph_weights, [](float weight) { return finite(weight); }) &&
                (!node.trs || finite(node.trs->translation, node.trs->rotation, node.trs->scale)),
            "a node's rest pose is not finite");
    if (!node.mesh) return;
    const std::size_t joint_count = node.skin ? model.skins[*node.skin].joints.size() + 1 : 0;
    for (const ModelData::Primitive& primitive : model.meshes[*node.mesh].primitives) {
        const Deformation* deformation = primitive.mesh->deformation.get();
        require(deformation
                    ? deformation->joint_count == joint_count && deformation->target_count == node.morph_weights.size()
                    : !node.skin,
                "a node's joints or weights are not those of its mesh");
    }
}

void validate_channel(const ChannelData& channel, const ModelData& model, const std::vector<bool>& rising) {
    require(channel.node < model.nodes.size() && std::max(channel.times, channel.values) < model.tracks.size(),
            "a clip's node or track does not exist");
    const ModelData::Node& node = model.nodes[channel.node];
    const std::size_t keys = model.tracks[channel.times].size();
    const std::size_t width = property_width(channel.property, node.morph_weights.size());
    require(keys > 0 && rising[channel.times], "a clip's times are missing or fall");
    require(model.tracks[channel.values].size() == keys * width * values_per_key(channel.interpolation),
            "a clip's values do not match its times");
    require(channel.property >= NodeProperty::weights || node.trs, "a clip moves a node that has no rest pose");
    require(!is_of_light(channel.property) || node.light, "a clip changes the light of a node that has none");
}

bool halves_are_finite(ByteSpan bytes) {
    constexpr std::uint8_t exponent_bits = 0x7c;  // of the high byte
    for (std::size_t i = 1; i < bytes.size(); i += 2) {
        if ((bytes[i] & exponent_bits) == exponent_bits) return false;
    }
    return true;
}

}  // namespace

void validate(const TextureData& texture) {
    const uint longer = std::max(texture.size.x, texture.size.y);
    require(texture.size.x > 0 && texture.size.y > 0 && longer <= limits::image_side, "its size is out of range");
    require(texture.levels.size() == std::size_t(std::bit_width(longer)), "it has the wrong number of mips");
    for (uint level = 0; level < texture.levels.size(); ++level) {
        const uvec2 size = mip_size(texture.size, level);
        require(texture.levels[level].size() == image_byte_count(size, texture.format), "a mip has the wrong size");
        require(texture.format != PixelFormat::rgba16_float || halves_are_finite(texture.levels[level]),
                "a texel is not finite");
    }
}

void validate(const MaterialData& material) {
    require(finite(material.base_color, material.metallic, material.roughness, material.emissive, material.normal_scale,
                   material.occlusion_strength, material.alpha_cutoff),
            "a factor is not finite");
    validate_slots(texture_slots(material));
}

void validate(const MaterialLobes& lobes) {
    const auto within = [](float high, std::initializer_list<vec3> values) {
        return std::ranges::all_of(values, [&](vec3 value) { return glm::clamp(value, 0.0f, high) == value; });
    };
    require(within(1, {{lobes.specular, lobes.clearcoat, lobes.clearcoat_roughness},
                       {lobes.sheen_roughness, lobes.anisotropy, lobes.iridescence},
                       {lobes.transmission, lobes.diffuse_transmission, 0},
                       lobes.sheen_color,
                       lobes.attenuation_color,
                       lobes.diffuse_transmission_color}),
            "a lobe's factor is not from 0 to 1");
    require(
        within(std::numeric_limits<float>::max(), {lobes.specular_color,
                                                   {lobes.iridescence_thickness, 0},
                                                   {lobes.thickness, lobes.attenuation_distance, lobes.dispersion}}),
        "a lobe's colour or length is negative or not finite");
    require(
        finite(lobes.ior, lobes.iridescence_ior) && (lobes.ior == 0 || lobes.ior >= 1) && lobes.iridescence_ior >= 1,
        "an index of refraction is under 1 or not finite");
    require(finite(lobes.clearcoat_normal_scale, lobes.anisotropy_radians), "a factor is not finite");
    validate_slots(lobe_slots(lobes));
}

void validate(const ClusterMesh& mesh) {
    const std::uint64_t records = std::uint64_t{mesh.node_count} + mesh.cluster_count;
    require(mesh.node_count > 0 && records * record_units * words_per_offset_unit <= mesh.words.size(),
            "its nodes and clusters do not fit its block");
    require(finite(mesh.bounds.min, mesh.bounds.max) && glm::all(glm::lessThanEqual(mesh.bounds.min, mesh.bounds.max)),
            "its bounds are malformed");
    const ClusterMesh::Coarsest& coarsest = mesh.coarsest;
    require(coarsest.cluster_count <= node_max_children &&
                std::uint64_t{coarsest.first_cluster} + coarsest.cluster_count <= mesh.cluster_count &&
                is_error_bound(coarsest.lod_sphere, coarsest.lod_error),
            "its coarsest cut is malformed");
    validate_tree(mesh);
    constexpr std::size_t clusters_per_job = 128;
    parallel_for_small(
        mesh.cluster_count, [&](std::size_t index) { validate_cluster(mesh, uint(index)); }, clusters_per_job);
}

void validate(const ModelData::Node& node, std::size_t index, std::size_t mesh_count) {
    require(!node.parent || *node.parent < index, "its parent does not come before it");
    require(!node.mesh || *node.mesh < mesh_count, "its mesh does not exist");
    require(finite(node.parent_from_node) &&
                std::ranges::all_of(node.copies, [](const dmat4& copy) { return finite(copy); }),
            "a transform is not finite");
    if (const std::optional<LightData>& light = node.light) {
        require(
            finite(light->color, light->intensity, light->range, light->inner_cone_radians, light->outer_cone_radians),
            "its light is not finite");
    }
    if (const std::optional<Lens>& lens = node.camera) {
        require(finite(lens->height, lens->near, lens->aspect_ratio) && lens->aspect_ratio >= 0 && lens->height > 0 &&
                    lens->near >= 0 && lens->far > lens->near && lens->vertical_fov_radians > 0 &&
                    lens->vertical_fov_radians < std::numbers::pi,
                "its camera is malformed");
    }
}

void validate_deformation(const ClusterMesh& mesh) {
    const Deformation* deformation = mesh.deformation.get();
    if (deformation) validate_rest_vertices(*deformation);
    for (uint index = 0; index < mesh.cluster_count; ++index) {
        const uint flags = cluster_at(mesh, index).layout_bits;
        require(bool(flags & cluster_has_rest_vertex) == bool(deformation),
                "a cluster does not deform as its mesh does");
        if (!deformation) continue;
        require(bool(flags & cluster_has_normal) == deformation->has_normals &&
                    bool(flags & cluster_has_tangent) == deformation->has_tangents,
                "a cluster's attributes are not those of its deformation");
        for (const uint vertex : decode_cluster(mesh, index).rest_vertices) {
            require(vertex < deformation->vertices.size(), "a cluster has a vertex that its deformation lacks");
        }
    }
}

void validate_animation(const ModelData& model) {
    for (const SkinData& skin : model.skins) validate_skin(skin, model.nodes.size());
    std::uint64_t posed_parts = 0;
    for (const ModelData::Node& node : model.nodes) {
        validate_moving_parts(node, model);
        posed_parts += (node.morph_weights.size() + (node.skin ? model.skins[*node.skin].joints.size() : 0)) *
                       std::max<std::uint64_t>(node.copies.size(), 1);
    }
    require(posed_parts <= limits::posed_parts, "it has too many joints and morph targets");
    std::vector<bool> rising;
    for (const std::vector<float>& track : model.tracks) {
        require(std::ranges::all_of(track, [](float value) { return finite(value); }), "a clip's key is not finite");
        rising.push_back(std::ranges::is_sorted(track));
    }
    for (const ClipData& clip : model.clips) {
        for (const ChannelData& channel : clip.channels) validate_channel(channel, model, rising);
    }
}

void validate_joints(const ModelData& model) {
    std::vector<bool> is_driven(model.nodes.size());
    std::size_t drive_count = 0;
    for (const JointData& joint : model.joints) {
        require(!joint.drives.empty() && joint.lower <= joint.upper, "a joint is malformed");
        for (const JointDrive& drive : joint.drives) {
            require(drive.node < is_driven.size() && !is_driven[drive.node], "a joint has no node of its own");
            require(finite(drive.ratio) && std::abs(glm::length(drive.axis) - 1) < 1e-6, "a joint's axis is malformed");
            require(++drive_count <= limits::robot_links, "it has too many joints");
            is_driven[drive.node] = true;
        }
    }
}

}  // namespace oriel::baked
