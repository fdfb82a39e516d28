#pragma once

#include "asset/import/gltf/draco.h"

namespace oriel::gltf {

/// The vertex attributes and indices of a primitive, whether they lie in accessors or in Draco data.
class VertexSource {
public:
    VertexSource(Document& document, const JsonCursor& primitive);

    Document& document() const { return document_; }
    const JsonCursor& primitive() const { return primitive_; }
    bool has(std::string_view attribute) const { return bool(primitive_["attributes"][attribute]); }

    /// As the file has them, so some may be NaN. They are read first, and the indices next.
    std::vector<vec3> read_positions();
    /// As the file has them, so some may be out of range; or 0, 1, 2 and so on.
    std::vector<uint> read_indices();

    /// One finite element for each vertex. Nothing if the primitive lacks the attribute, or, with a warning, if it is
    /// flawed.
    Values read(std::string_view attribute, ComponentRange range);
    Values read_morph(const JsonCursor& target, std::string_view attribute, ComponentRange range);

private:
    Values read_as_stored(std::string_view attribute, ComponentRange range) const;
    template <class Read>
    Values read_mended(const JsonCursor& index, std::string_view attribute, const Read& read_stored);

    Document& document_;
    JsonCursor primitive_;
    std::optional<DracoPrimitive> draco_;
    std::size_t vertex_count_ = 0;
    std::size_t used_count_ = 0;  // one more than the last vertex that is drawn
};

}  // namespace oriel::gltf
