// What a file may ask for. Each limit lies well above real use, and bounds what a damaged header can cost.
#pragma once

#include <cstdint>

namespace oriel::limits {

/// Levels of arrays and objects in a glTF file's JSON.
constexpr int json_depth = 128;
/// Levels of nodes in a scene.
constexpr std::uint32_t node_depth = 4096;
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
/// How far below 0 a joint's weight may be and still be taken for an exporter's rounding.
constexpr float weight_noise = 1e-4f;
/// Morph targets of one mesh.
constexpr std::uint32_t morph_targets = 4096;
/// Morph targets times vertices, in one primitive.
constexpr std::uint64_t morph_deltas = 1u << 26;
/// The joints and morph targets of all the nodes of a model together, which each of its poses holds.
constexpr std::uint64_t posed_parts = 1u << 22;
/// Times and components of values in all the clips of a model.
constexpr std::uint64_t clip_floats = 1u << 28;
/// Pixels along a side of a texture.
constexpr std::uint32_t image_side = 16384;
/// Decoded bytes of a picture. A file that asks for more may first have to show that it holds all its rows.
constexpr std::uint64_t unproven_image_bytes = 64 << 20;
/// Scans in a progressive JPEG image.
constexpr int jpeg_scans = 500;
/// Pixels along a side of an environment map.
constexpr std::uint32_t hdr_image_side = 32768;
/// Entries along a side of a colour cube, and in a colour curve.
constexpr std::uint32_t color_cube_side = 129;
constexpr std::uint32_t color_curve_length = 65536;
/// Bytes of the file that holds them.
constexpr std::uint64_t color_table_bytes = 128 << 20;
/// The magnitude of a number in it.
constexpr float color_table_value = 1e9f;
/// Segments of a built-in shape.
constexpr std::uint32_t shape_segments = 8192;

}  // namespace oriel::limits
