#pragma once

#include "asset/gltf/draco.h"

namespace oriel::gltf {

/// The vertex attributes and indices of a primitive, whether they lie in accessors or in Draco data.
class VertexSource {
public:
    VertexSource(Document& document, const Field& primitive);

    const Field& primitive() const { return primitive_; }
    bool has(std::string_view attribute) const { return bool(primitive_["attributes"][attribute]); }

    /// Nothing if the primitive lacks the attribute. Whatever is read must have as many elements as the first.
    Values read(std::string_view attribute, ComponentRange range);
    Values read_morph(const Field& target, std::string_view attribute, ComponentRange range);

    /// As the file has them, or 0, 1, 2 and so on. Valid once an attribute has been read.
    std::vector<uint> indices() const;

private:
    Values checked(Values values, const Field& index, std::string_view attribute);

    Document& document_;
    Field primitive_;
    std::optional<DracoPrimitive> draco_;
    std::optional<std::size_t> vertex_count_;
};

}  // namespace oriel::gltf
