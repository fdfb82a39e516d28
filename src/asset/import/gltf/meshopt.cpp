#include "asset/import/gltf/meshopt.h"

#include <meshoptimizer.h>

#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
using Unfilter = void (*)(void*, std::size_t, std::size_t);

// The library takes valid strides and counts for granted.
Decoder choose_decoder(const JsonCursor& extension, std::uint64_t count, std::uint64_t stride) {
    const std::string_view mode = extension["mode"].text();
    if (mode == "ATTRIBUTES") {
        if (stride == 0 || stride % 4 != 0 || stride > 256) {
            extension["byteStride"].fail("must be a multiple of 4 up to 256, not {}", stride);
        }
        return meshopt_decodeVertexBuffer;
    }
    if (mode != "TRIANGLES" && mode != "INDICES") extension["mode"].fail("must be ATTRIBUTES, TRIANGLES or INDICES");
    if (stride != 2 && stride != 4) extension["byteStride"].fail("must be 2 or 4 for indices, not {}", stride);
    if (mode == "INDICES") return meshopt_decodeIndexSequence;
    if (count % 3 != 0) extension["count"].fail("must be a multiple of 3 for triangles, not {}", count);
    return meshopt_decodeIndexBuffer;
}

Unfilter choose_unfilter(const JsonCursor& filter, std::uint64_t stride) {
    const std::string_view name = filter.text("NONE");
    if (name == "NONE") return nullptr;
    if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
    if (name == "COLOR" && (stride == 4 || stride == 8)) return meshopt_decodeFilterColor;
    if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
    if (name == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
    filter.fail("is '{:.40}', which is not a filter for a stride of {}", name, stride);
}

}  // namespace

JsonCursor meshopt_extension(const JsonCursor& owner) {
    const JsonCursor ratified = owner["extensions"]["KHR_meshopt_compression"];
    return ratified ? ratified : owner["extensions"]["EXT_meshopt_compression"];
}

Bytes decode_meshopt(const JsonCursor& extension, ByteSpan compressed) {
    const std::uint64_t count = extension["count"].integer(), stride = extension["byteStride"].integer();
    const Decoder decode = choose_decoder(extension, count, stride);
    const Unfilter unfilter = choose_unfilter(extension["filter"], stride);
    if (count * stride > compressed.size() * limits::meshopt_expansion) {
        extension["count"].fail("promises {} bytes, more than {} compressed ones can hold", count * stride,
                                compressed.size());
    }
    // Left uninitialized, so that memory is touched only as far as the data holds out.
    const auto decoded = std::make_unique_for_overwrite<std::uint8_t[]>(count * stride);
    if (decode(decoded.get(), count, stride, compressed.data(), compressed.size()) != 0) {
        extension.fail("has truncated or damaged data");
    }
    if (unfilter) unfilter(decoded.get(), count, stride);
    return {decoded.get(), decoded.get() + count * stride};
}

}  // namespace oriel::gltf
