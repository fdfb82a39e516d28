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

    /// Elements as a type made of floats, cut short or with any further components taken from `padding`.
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

/// The number of components in an element of `accessor`, checked against `range`.
uint component_count(const JsonCursor& accessor, ComponentRange range);

/// The largest value of the integer components of `accessor`; 1 for floats.
float largest_component(const JsonCursor& accessor);

/// What turns an integer component of `accessor` into its value: 1 unless it is normalized.
float normalizing_divisor(const JsonCursor& accessor);

/// Reads the accessor that `index` refers to.
Values read_values(Document& document, const JsonCursor& index, ComponentRange range);
std::vector<uint> read_indices(Document& document, const JsonCursor& index);

}  // namespace oriel::gltf
