#pragma once

#include "asset/import/gltf/field.h"

namespace oriel::gltf {

/// The extensions that a file requires and Oriel does not read. Each costs the parts that use it.
class MissingExtensions {
public:
    MissingExtensions() = default;
    /// Warns of all that are ignored, and refuses the file if one is required and it is not known what that changes.
    MissingExtensions(const Field& root, Flaws& flaws);

    /// Throws if this primitive or buffer view cannot be read without one of them.
    void check(const Field& part) const;

private:
    std::vector<Field> names_;
};

}  // namespace oriel::gltf
