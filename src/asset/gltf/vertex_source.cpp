#include "asset/gltf/vertex_source.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oriel::gltf {

VertexSource::VertexSource(Document& document, const Field& primitive) : document_(document), primitive_(primitive) {
    if (primitive.extension("KHR_draco_mesh_compression")) draco_.emplace(document, primitive);
}

Values VertexSource::read(std::string_view attribute, ComponentRange range) {
    const Field index = primitive_["attributes"][attribute];
    if (!index) return {};
    return checked(draco_ && draco_->has(attribute)
                       ? draco_->read(attribute, document_.follow(index, "accessors"), range)
                       : read_values(document_, index, range),
                   index, attribute);
}

Values VertexSource::read_morph(const Field& target, std::string_view attribute, ComponentRange range) {
    const Field index = target[attribute];
    return index ? checked(read_values(document_, index, range), index, attribute) : Values{};
}

Values VertexSource::checked(Values values, const Field& index, std::string_view attribute) {
    if (!vertex_count_) vertex_count_ = values.count();
    if (values.count() != *vertex_count_) {
        index.fail("has {} elements, but the primitive has {} vertices", values.count(), *vertex_count_);
    }
    const auto is_broken = [](float value) { return !std::isfinite(value); };
    const auto broken = std::ranges::find_if(values.floats, is_broken);
    if (broken == values.floats.end()) return values;
    const Field accessor = document_.follow(index, "accessors");
    if (attribute == "POSITION") {
        accessor.fail("has a position that is NaN or infinite, at element {}",
                      (broken - values.floats.begin()) / values.components);
    }
    // Exporters leave these on the normals and tangents of degenerate triangles.
    document_.warn(accessor, fmt::format("has {} values that are NaN or infinite; they are read as 0", attribute));
    std::ranges::replace_if(values.floats, is_broken, 0.0f);
    return values;
}

std::vector<uint> VertexSource::indices() const {
    const Field index = primitive_["indices"];
    std::vector<uint> indices;
    if (!draco_ && !index) {
        indices.resize(*vertex_count_);
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }
    indices = draco_ ? draco_->indices() : read_indices(document_, index);
    for (const uint vertex : indices) {
        if (vertex >= *vertex_count_) index.fail("has the index {}, but there are {} vertices", vertex, *vertex_count_);
    }
    return indices;
}

}  // namespace oriel::gltf
