#pragma once

#include "base/json_cursor.h"

namespace oriel::gltf {

/// The extensions that a file requires and Oriel does not read. The primitives and buffer views that use one are left
/// out.
class MissingExtensions {
public:
    MissingExtensions() = default;
    /// Warns of each extension that is ignored. Refuses the file if it requires an extension whose effect is unknown.
    MissingExtensions(const JsonCursor& root, Diagnostics& diagnostics);

    /// Throws if a primitive or a buffer view cannot be read without one of the missing extensions.
    void check(const JsonCursor& part) const;

private:
    std::vector<JsonCursor> names_;
};

}  // namespace oriel::gltf
