// Patches of the documents that field tables describe, as in RFC 7386, "JSON Merge Patch": objects are merged key by
// key, null removes a key, and anything else replaces it. A field of free JSON is replaced whole.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/fields.h"

namespace oriel {

/// Returns a document with a patch applied. Reading the result is what checks the patch.
std::string apply_patch(const FieldTable& table, std::string_view document, std::string_view patch);

/// Returns the patch that turns one document into another, or empty text if they are equal.
std::string make_patch(const FieldTable& table, std::string_view from, std::string_view to);

/// Returns a patch in which each path of a file is replaced by `change(path)`.
std::string change_files_in_patch(const FieldTable& table, std::string_view patch,
                                  const std::function<std::string(const std::string&)>& change);

}  // namespace oriel
