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

    /// Reads the positions unchecked, so some may be NaN. Call this first, and `read_indices` second.
    std::vector<vec3> read_positions();
    /// Reads the indices unchecked, so some may be out of range. A primitive without indices gets 0, 1, 2 and so on.
    std::vector<uint> read_indices();

    /// Reads one finite element for each vertex. The result is empty if the primitive lacks the attribute, or if the
    /// attribute is flawed, which also warns.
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
