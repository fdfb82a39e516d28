// Limits on what a file may ask for. Each lies well above real use, and bounds what a damaged header can cost.
#pragma once

#include <cstdint>

namespace oriel::limits {

/// Levels of arrays and objects in a glTF file's JSON.
constexpr int json_depth = 128;
/// Levels of nodes in a scene.
constexpr std::uint32_t node_depth = 4096;
/// Nodes in a scene, counting one with several parents once for each way to it.
constexpr std::uint64_t nodes = 1u << 22;
/// Instances in a model or a scene file. Each takes about 400 bytes while loading.
constexpr std::uint64_t instances = 20'000'000;
/// Indices, or else vertices, in all the distinct primitives of a model.
constexpr std::uint64_t model_indices = std::uint64_t{1} << 31;
/// Texels in all the textures of a model.
constexpr std::uint64_t model_texels = std::uint64_t{1} << 32;
/// Elements in one accessor, and so vertices or indices in one primitive.
constexpr std::uint64_t accessor_count = 1u << 30;
/// Elements read from all the accessors that have no buffer view, beyond one for each byte of the model's buffers.
constexpr std::uint64_t unbacked_elements = 1u << 22;
/// Decoded bytes for each compressed one, in meshopt buffer views. The codec itself cannot exceed 1,024.
constexpr std::uint64_t meshopt_expansion = 1024;
/// Triangles or vertices for each compressed byte of a Draco primitive, beyond the first million.
constexpr std::uint64_t draco_expansion = 1024;
/// The magnitude of a vertex coordinate. Products of two must fit a float.
constexpr float coordinate = 1e15f;
/// Sets of four joints that move one vertex.
constexpr std::uint32_t joint_sets = 32;
/// Joints in one skin.
constexpr std::uint32_t skin_joints = 1u << 16;
/// Morph targets of one mesh.
constexpr std::uint32_t morph_targets = 4096;
/// Morph targets times vertices, in one primitive.
constexpr std::uint64_t morph_deltas = 1u << 26;
/// The joints and morph targets of all the nodes of a model together, which each of its poses holds.
constexpr std::uint64_t posed_parts = 1u << 22;
/// Times and components of values in all the clips of a model.
constexpr std::uint64_t clip_floats = 1u << 28;
/// Channels in all the clips of a model.
constexpr std::uint64_t clip_channels = 1u << 22;
/// Bytes in an OBJ, STL, PLY, COLLADA or FBX file, and in an MTL or a URDF file.
constexpr std::uint64_t mesh_file_bytes = std::uint64_t{2} << 30;
constexpr std::uint64_t description_file_bytes = 64 << 20;
/// Levels of records in an FBX file.
constexpr std::uint32_t fbx_depth = 128;
/// Links of a robot, and so its joints.
constexpr std::uint32_t robot_links = 4096;
/// Pixels along a side of a texture.
constexpr std::uint32_t image_side = 16384;
/// Bytes in a file that holds a texture, a font, a material graph or a table of copies.
constexpr std::uint64_t image_file_bytes = 512 << 20;
constexpr std::uint64_t font_file_bytes = 256 << 20;
constexpr std::uint64_t graph_file_bytes = 16 << 20;
constexpr std::uint64_t copies_file_bytes = std::uint64_t{4} << 30;
/// Decoded bytes of an image. Before more are allocated, a decoder may first check that the file holds all its rows.
constexpr std::uint64_t unproven_image_bytes = 64 << 20;
/// Scans in a progressive JPEG image.
constexpr int jpeg_scans = 500;
/// Pixels along a side of an environment map.
constexpr std::uint32_t hdr_image_side = 32768;
/// Entries along a side of a colour cube, and in a colour curve.
constexpr std::uint32_t color_cube_side = 129;
constexpr std::uint32_t color_curve_length = 65536;
/// Bytes in a .cube file.
constexpr std::uint64_t color_table_bytes = 128 << 20;
/// The magnitude of a number in a .cube file.
constexpr float color_table_value = 1e9f;
/// Entities that the nested scenes of a scene file place, and how many files deep those may nest.
constexpr std::uint64_t nested_entities = 1u << 20;
constexpr std::uint32_t nesting_depth = 32;

/// Points of one spline.
constexpr std::uint32_t spline_points = 1024;

/// Lights in a scene file.
constexpr std::uint64_t lights = 262'144;
/// Waters, and reflection probes, that a scene shows. Each pixel tests them all in turn.
constexpr std::uint64_t waters = 256;
constexpr std::uint64_t probes = 256;
/// Decals that a scene shows.
constexpr std::uint64_t decals = 2'000'000;
/// Different material graphs in use at once.
constexpr std::uint64_t material_graphs = 1020;
/// Candidates of all the scatters of a scene within the draw distance of one eye. Their instances take 1 GiB.
constexpr double scatter_candidates = 1 << 25;
/// Samples of height in all the terrains of a scene file.
constexpr std::uint64_t terrain_samples = 1u << 30;
/// Particles that all the emitters of a scene file may have alive at once.
constexpr double particles = 1 << 26;
/// Triangles of the different built-in shapes, and the different plants and rocks, in a scene file.
constexpr std::uint64_t shape_triangles = 1u << 27;
constexpr std::uint64_t natures = 1024;
/// Segments of a built-in shape.
constexpr std::uint32_t shape_segments = 8192;

}  // namespace oriel::limits
