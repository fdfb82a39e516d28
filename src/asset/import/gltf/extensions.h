#pragma once

#include "base/json_cursor.h"

namespace oriel::gltf {

/// The extensions that a file requires and Oriel does not read. Each costs the parts that use it.
class MissingExtensions {
public:
    MissingExtensions() = default;
    /// Warns of all that are ignored, and refuses the file if one is required and it is not known what that changes.
    MissingExtensions(const JsonCursor& root, Diagnostics& diagnostics);

    /// Throws if this primitive or buffer view cannot be read without one of them.
    void check(const JsonCursor& part) const;

private:
    std::vector<JsonCursor> names_;
};

}  // namespace oriel::gltf
