// The payload of a baked file. Changing anything here needs a new baked_format_version.
#pragma once

#include "asset/model/model.h"
#include "base/error.h"

namespace oriel {

/// A texture's format is stored as its place in this list. Before format 7, only the first two occur.
constexpr std::array baked_pixel_formats = {PixelFormat::rgba8, PixelFormat::rgba8_srgb, PixelFormat::bc7,
                                            PixelFormat::bc7_srgb, PixelFormat::rgba16_float};

template <class Archive>
void transfer(Archive& archive, TextureData& texture) {
    std::size_t place = std::ranges::find(baked_pixel_formats, texture.format) - baked_pixel_formats.begin();
    if (place == baked_pixel_formats.size()) fail("a baked model cannot hold pixel format {}", int(texture.format));
    archive(texture.size);
    archive.choice(place, baked_pixel_formats.size() - 1);
    archive(texture.levels);
    // A shared texture is never assigned to while it is written.
    if (texture.format != baked_pixel_formats[place]) texture.format = baked_pixel_formats[place];
}

/// A slot is stored without its texture, because materials share textures and refer to them by number.
template <class Archive>
void transfer(Archive& archive, TextureSlot& slot) {
    archive(slot.uv_set, slot.transform);
    archive.choice(slot.sampler.wrap_u, Wrap::mirror);
    archive.choice(slot.sampler.wrap_v, Wrap::mirror);
    archive.choice(slot.sampler.magnify, Filter::linear);
    archive.choice(slot.sampler.minify, Filter::linear);
    archive.choice(slot.sampler.mips, MipFilter::linear);
}

/// A material's blending and lobes are not stored here. Format 3 added them after all of format 2's data.
template <class Archive>
void transfer(Archive& archive, MaterialData& material) {
    archive.choice(material.master, MasterMaterial::unlit);
    archive(material.name, material.base_color, material.metallic, material.roughness, material.emissive,
            material.normal_scale, material.occlusion_strength, material.alpha_masked, material.alpha_cutoff,
            material.double_sided);
    for (TextureSlot* slot : texture_slots(material)) archive(*slot);
}

template <class Archive>
void transfer(Archive& archive, MaterialLobes& lobes) {
    archive(lobes.ior, lobes.specular, lobes.specular_color, lobes.clearcoat, lobes.clearcoat_roughness,
            lobes.clearcoat_normal_scale, lobes.sheen_color, lobes.sheen_roughness, lobes.anisotropy,
            lobes.anisotropy_radians, lobes.iridescence, lobes.iridescence_ior, lobes.iridescence_thickness,
            lobes.transmission, lobes.thickness, lobes.attenuation_distance, lobes.attenuation_color,
            lobes.diffuse_transmission, lobes.diffuse_transmission_color);
    for (TextureSlot* slot : lobe_slots(lobes)) archive(*slot);
}

template <class Archive>
void transfer(Archive& archive, ClusterMesh& mesh) {
    archive.choice(mesh.topology, Topology::points);
    archive(mesh.node_count, mesh.cluster_count, mesh.tree_depth, mesh.triangle_count, mesh.bounds.min, mesh.bounds.max,
            mesh.coarsest.first_cluster, mesh.coarsest.cluster_count, mesh.coarsest.lod_sphere, mesh.coarsest.lod_error,
            mesh.words);
}

template <class Archive>
void transfer(Archive& archive, BvhTopology& tree) {
    archive(tree.nodes, tree.leaves);
}

template <class Archive>
void transfer(Archive& archive, LightData& light) {
    archive.choice(light.type, LightType::spot);
    archive(light.color, light.intensity, light.range, light.inner_cone_radians, light.outer_cone_radians);
}

template <class Archive>
void transfer(Archive& archive, Lens& lens) {
    archive(lens.orthographic, lens.vertical_fov_radians, lens.height, lens.near, lens.far);
}

template <class Archive>
void transfer(Archive& archive, RestVertex& vertex) {
    archive(vertex.position, vertex.normal, vertex.tangent, vertex.first_influence, vertex.influence_count,
            vertex.first_delta, vertex.delta_count);
}

template <class Archive>
void transfer(Archive& archive, Influence& influence) {
    archive(influence.joint, influence.weight);
}

template <class Archive>
void transfer(Archive& archive, MorphDelta& delta) {
    archive(delta.target, delta.position, delta.normal, delta.tangent);
}

template <class Archive>
void transfer(Archive& archive, Deformation& deformation) {
    archive(deformation.target_count, deformation.joint_count, deformation.has_normals, deformation.has_tangents,
            deformation.vertices, deformation.influences, deformation.deltas);
}

template <class Archive>
void transfer(Archive& archive, NodeTrs& trs) {
    archive(trs.translation, trs.rotation, trs.scale);
}

template <class Archive>
void transfer(Archive& archive, SkinData& skin) {
    archive(skin.joints, skin.joint_from_mesh);
}

template <class Archive>
void transfer(Archive& archive, ChannelData& channel) {
    archive.choice(channel.property, NodeProperty::light_outer_cone);
    archive.choice(channel.interpolation, Interpolation::cubic);
    archive(channel.node, channel.times, channel.values);
}

template <class Archive>
void transfer(Archive& archive, ClipData& clip) {
    archive(clip.name, clip.channels);
}

template <class Archive>
void transfer(Archive& archive, JointDrive& drive) {
    archive(drive.node, drive.slides, drive.axis, drive.ratio);
}

template <class Archive>
void transfer(Archive& archive, JointData& joint) {
    archive(joint.name, joint.lower, joint.upper, joint.drives);
}

/// A node's skin and animation are not stored here. Format 2 added them after all of format 1's data.
template <class Archive>
void transfer(Archive& archive, ModelData::Node& node) {
    archive(node.name, node.parent, node.parent_from_node, node.mesh, node.copies, node.light, node.camera,
            node.camera_name);
}

}  // namespace oriel
