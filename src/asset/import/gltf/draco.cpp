#include "asset/import/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

draco::DecoderBuffer buffer_over(ByteSpan bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return buffer;
}

/// The larger of the numbers of faces and vertices that a stream announces. The decoder allocates for them at once.
std::uint64_t announced_count(ByteSpan bytes, const JsonCursor& extension) {
    draco::DecoderBuffer buffer = buffer_over(bytes);
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) extension.fail("does not hold Draco data");
    if (header.version_major != 2 || header.version_minor != 2) {
        extension.fail("has version {}.{} of the Draco mesh format, and glTF uses 2.2", header.version_major,
                       header.version_minor);
    }
    draco::GeometryMetadata metadata;
    std::uint8_t traversal = 0;
    uint first = 0, second = 0;
    const bool read =
        (!(header.flags & METADATA_FLAG_MASK) || draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) &&
        (header.encoder_method != draco::MESH_EDGEBREAKER_ENCODING || buffer.Decode(&traversal)) &&
        draco::DecodeVarint(&first, &buffer) && draco::DecodeVarint(&second, &buffer);
    if (!read) extension.fail("has a truncated or damaged header");
    return std::max(first, second);
}

}  // namespace

DracoPrimitive::DracoPrimitive(Document& document, const JsonCursor& primitive)
    : extension_(primitive["extensions"]["KHR_draco_mesh_compression"]) {
    constexpr std::uint64_t always_allowed = 1'000'000;
    const ByteSpan bytes = document.view(extension_["bufferView"]);
    std::uint64_t declared = 0;
    for (const JsonCursor& index : {primitive["indices"], primitive["attributes"]["POSITION"]}) {
        if (index) declared += document.follow(index, "accessors")["count"].integer();
    }
    const std::uint64_t announced = announced_count(bytes, extension_);
    if (announced > always_allowed + std::min(declared, bytes.size() * limits::draco_expansion)) {
        extension_.fail("promises {} triangles or vertices, more than its accessors declare or its {} bytes can hold",
                        announced, bytes.size());
    }
    draco::DecoderBuffer buffer = buffer_over(bytes);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) extension_.fail("has truncated or damaged data: {}", decoded.status().error_msg_string());
    mesh_ = std::move(decoded).value();
}

std::vector<uint> DracoPrimitive::indices() const {
    std::vector<uint> indices;
    indices.reserve(std::size_t{mesh_->num_faces()} * 3);
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex point : mesh_->face(face)) indices.push_back(point.value());
    }
    return indices;
}

Values DracoPrimitive::read(std::string_view attribute, const JsonCursor& accessor, ComponentRange range) const {
    const JsonCursor id = extension_["attributes"][attribute];
    const draco::PointAttribute* source = mesh_->GetAttributeByUniqueId(uint(id.integer()));
    if (!source) id.fail("is {}, which is not an attribute of the compressed data", id.integer());
    Values values{component_count(accessor, range)};
    if (source->num_components() != values.components) {
        id.fail("has {} components, but {} has {}", source->num_components(), accessor.place(), values.components);
    }
    values.floats.resize(std::size_t{mesh_->num_points()} * values.components);
    for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
        const draco::AttributeValueIndex index = source->mapped_index(point);
        if (index.value() >= source->size() ||
            !source->ConvertValue(index, &values.floats[std::size_t{point.value()} * values.components])) {
            id.fail("has no value for vertex {}", point.value());
        }
    }
    // Draco has already normalized the integers that it knows to be so.
    if (draco::IsDataTypeIntegral(source->data_type()) && !source->normalized()) {
        const float divisor = normalizing_divisor(accessor);
        for (float& value : values.floats) value /= divisor;
    }
    return values;
}

}  // namespace oriel::gltf
