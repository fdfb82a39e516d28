// The KTX 2.0 container, as far as KHR_texture_basisu uses it: one 2D image and its mips, in ETC1S or UASTC.
#pragma once

#include "base/error.h"
#include "base/file.h"
#include "base/math.h"

namespace oriel::ktx2 {

enum class Encoding { etc1s, uastc, uastc_zstandard };

/// Where one level of ETC1S keeps its two slices.
struct Slices {
    ByteSpan color;
    ByteSpan alpha;  // empty if the image is opaque
};

/// The supercompression global data of ETC1S.
struct BasisLz {
    uint endpoint_count = 0;
    uint selector_count = 0;
    ByteSpan endpoints;
    ByteSpan selectors;
    ByteSpan tables;
    std::vector<Slices> slices;  // by level
};

/// The parts of a file. Its spans all lie within that file.
struct Container {
    uvec2 size{0};
    Encoding encoding = Encoding::etc1s;
    bool has_green_in_alpha = false;  // true if the image has two channels, stored as a grey and an alpha
    std::vector<ByteSpan> levels;
    BasisLz basis_lz;
};

/// Reads the header and the indices. Throws if they are damaged, or describe another kind of texture.
Container read_container(ByteSpan file);

/// Runs `read`, and reports its error as damage to this part of a file.
template <class Read>
auto reading(std::string_view part, const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        fail("is a truncated or damaged KTX2 image: {}: {}", part, error.what());
    }
}

}  // namespace oriel::ktx2
