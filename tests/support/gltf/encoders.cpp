#include "support/gltf/encoders.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <jpeglib.h>
#include <meshoptimizer.h>
#include <png.h>
#include <webp/encode.h>

namespace oriel::test {
namespace {

/// One byte for each sample of up to 8 bits, and two for each of 16.
Bytes png_samples(const ImageData& image, PngForm form) {
    const std::vector<int> channels = form.color == PngForm::grey         ? std::vector{0}
                                      : form.color == PngForm::grey_alpha ? std::vector{0, 3}
                                      : form.color == PngForm::rgb        ? std::vector{0, 1, 2}
                                                                          : std::vector{0, 1, 2, 3};
    Bytes samples;
    for (std::size_t i = 0; i < image.bytes().size() / 4; ++i) {
        if (form.color == PngForm::palette) {
            samples.push_back(i);
            continue;
        }
        for (const int channel : channels) {
            const std::uint8_t value = image.bytes()[i * 4 + channel];
            samples.insert(samples.end(), form.bits == 16 ? 2 : 1, value >> std::max(8 - form.bits, 0));
        }
    }
    return samples;
}

}  // namespace

Bytes encode_png_as(const ImageData& image, PngForm form) {
    Bytes bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto write = [](png_structp own, png_bytep data, std::size_t size) {
        Bytes& all = *static_cast<Bytes*>(png_get_io_ptr(own));
        all.insert(all.end(), data, data + size);
    };
    png_set_write_fn(png, &bytes, write, [](png_structp) {});
    png_set_IHDR(png, info, image.size.x, image.size.y, form.bits, form.color, form.interlaced, 0, 0);
    if (form.odd_gamma) png_set_gAMA(png, info, 1.7);
    if (form.color == PngForm::palette) {
        std::vector<png_color> colors;
        Bytes alphas;
        for (std::size_t i = 0; i < image.bytes().size(); i += 4) {
            colors.push_back({image.bytes()[i], image.bytes()[i + 1], image.bytes()[i + 2]});
            alphas.push_back(image.bytes()[i + 3]);
        }
        png_set_PLTE(png, info, colors.data(), int(colors.size()));
        png_set_tRNS(png, info, alphas.data(), int(alphas.size()), nullptr);
    }
    Bytes samples = png_samples(image, form);
    std::vector<png_bytep> rows(image.size.y);
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = &samples[y * samples.size() / rows.size()];
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

Bytes encode_jpeg(const ImageData& image, bool grey, bool progressive) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct encoder{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&encoder);
    unsigned char* data = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&encoder, &data, &size);
    encoder.image_width = image.size.x;
    encoder.image_height = image.size.y;
    encoder.input_components = 4;
    encoder.in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, 100, TRUE);
    if (grey) jpeg_set_colorspace(&encoder, JCS_GRAYSCALE);
    encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;
    if (progressive) jpeg_simple_progression(&encoder);
    jpeg_start_compress(&encoder, TRUE);
    Bytes pixels = image.bytes();
    for (std::size_t y = 0; y < image.size.y; ++y) {
        JSAMPROW row = &pixels[y * image.size.x * 4];
        jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    Bytes bytes(data, data + size);
    std::free(data);
    return bytes;
}

Bytes encode_webp(const ImageData& image) {
    std::uint8_t* data = nullptr;
    const ivec2 size(image.size);
    const std::size_t length = WebPEncodeLosslessRGBA(image.bytes().data(), size.x, size.y, size.x * 4, &data);
    Bytes bytes(data, data + length);
    WebPFree(data);
    return bytes;
}

Bytes encode_draco(const MeshData& mesh) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(int(mesh.indices.size() / 3));
    const auto add = [&](draco::GeometryAttribute::Type type, const auto& values) {
        const int id = builder.AddAttribute(type, values[0].length(), draco::DT_FLOAT32);
        for (uint face = 0; face < mesh.indices.size() / 3; ++face) {
            const uint* corner = &mesh.indices[face * 3];
            builder.SetAttributeValuesForFace(id, draco::FaceIndex(face), &values[corner[0]], &values[corner[1]],
                                              &values[corner[2]]);
        }
    };
    add(draco::GeometryAttribute::POSITION, mesh.positions);
    add(draco::GeometryAttribute::NORMAL, mesh.normals);
    add(draco::GeometryAttribute::TEX_COORD, mesh.uv0);
    draco::EncoderBuffer buffer;
    draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &buffer);
    return {buffer.data(), buffer.data() + buffer.size()};
}

Bytes encode_meshopt_vertices(ByteSpan vertices, std::size_t stride) {
    const std::size_t count = vertices.size() / stride;
    Bytes bytes(meshopt_encodeVertexBufferBound(count, stride));
    bytes.resize(meshopt_encodeVertexBufferLevel(bytes.data(), bytes.size(), vertices.data(), count, stride, 2, 0));
    return bytes;
}

Bytes encode_meshopt_triangles(const std::vector<uint>& indices) {
    Bytes bytes(meshopt_encodeIndexBufferBound(indices.size(), indices.size()));
    bytes.resize(meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices.data(), indices.size()));
    return bytes;
}

std::string encode_base64(ByteSpan bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
        const uint pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0);
        text += digits[pair >> (10 - bit % 8) & 63];
    }
    text.resize(divide_up<std::size_t>(text.size(), 4) * 4, '=');
    return text;
}

}  // namespace oriel::test
