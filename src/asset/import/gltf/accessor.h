#pragma once

#include <algorithm>
#include <cstring>

#include "asset/import/gltf/document.h"

namespace oriel::gltf {

/// An accessor's elements as floats, normalized if it says so.
struct Values {
    uint components = 1;
    std::vector<float> floats;

    std::size_t count() const { return floats.size() / components; }

    /// Returns the elements as vectors of floats. Extra components are dropped, and missing ones come from `padding`.
    template <class Vector>
    std::vector<Vector> as(Vector padding = Vector(0)) const {
        std::vector<Vector> vectors(count(), padding);
        const std::size_t bytes = std::min(components * sizeof(float), sizeof(Vector));
        for (std::size_t i = 0; i < vectors.size(); ++i) {
            std::memcpy(static_cast<void*>(&vectors[i]), &floats[i * components], bytes);
        }
        return vectors;
    }
};

/// How many components an accessor's elements may have.
struct ComponentRange {
    uint least;
    uint most = least;
};

/// Returns the number of components in an element of `accessor`, and throws if that is outside `range`.
uint component_count(const JsonCursor& accessor, ComponentRange range);

/// Returns the largest value that an integer component of `accessor` can have, or 1 for floats.
float largest_component(const JsonCursor& accessor);

/// Returns the divisor that turns an integer component of `accessor` into its value: 1 unless it is normalized.
float normalizing_divisor(const JsonCursor& accessor);

/// Reads the accessor that `index` refers to.
Values read_values(Document& document, const JsonCursor& index, ComponentRange range);
std::vector<uint> read_indices(Document& document, const JsonCursor& index);

}  // namespace oriel::gltf
