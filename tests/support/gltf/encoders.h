// The forms that other programs save pictures and meshes in.
#pragma once

#include "asset/image/image_io.h"
#include "asset/model/mesh.h"

namespace oriel::test {

struct PngForm {
    enum Color { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 } color = rgba;
    int bits = 8;
    bool interlaced = false;
    bool odd_gamma = false;
};

/// Grey forms store the red channel. A palette image may have 256 pixels at most.
Bytes encode_png_as(const ImageData& image, PngForm form);
Bytes encode_jpeg(const ImageData& image, bool grey, bool progressive);
Bytes encode_webp(const ImageData& image);

/// Positions, normals and texture coordinates become the attributes 0, 1 and 2, without loss.
Bytes encode_draco(const MeshData& mesh);

Bytes encode_meshopt_vertices(ByteSpan vertices, std::size_t stride);
Bytes encode_meshopt_triangles(const std::vector<uint>& indices);
std::string encode_base64(ByteSpan bytes);

}  // namespace oriel::test
