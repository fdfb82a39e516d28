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
/// Pixels along a side of a texture.
constexpr std::uint32_t image_side = 16384;
/// Decoded bytes of a picture. A file that asks for more may first have to show that it holds all its rows.
constexpr std::uint64_t unproven_image_bytes = 64 << 20;
/// Scans in a progressive JPEG image.
constexpr int jpeg_scans = 500;
/// Pixels along a side of an environment map.
constexpr std::uint32_t hdr_image_side = 32768;
/// Segments of a built-in shape.
constexpr std::uint32_t shape_segments = 8192;

}  // namespace oriel::limits
