#pragma once

#include "asset/import/gltf/accessor.h"

namespace draco {
class Mesh;
}

namespace oriel::gltf {

/// The decoded KHR_draco_mesh_compression data of a primitive.
class DracoPrimitive {
public:
    DracoPrimitive(Document& document, const JsonCursor& primitive);

    /// Returns three vertex indices for each triangle.
    std::vector<uint> indices() const;

    bool has(std::string_view attribute) const { return bool(extension_["attributes"][attribute]); }
    Values read(std::string_view attribute, const JsonCursor& accessor, ComponentRange range) const;

private:
    JsonCursor extension_;
    std::shared_ptr<const draco::Mesh> mesh_;
};

}  // namespace oriel::gltf
