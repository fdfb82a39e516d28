// The cache of cooked models on disk. An entry is a baked model, named by a hash of the files that it was cooked from.
#pragma once

#include <optional>

#include "asset/load_options.h"
#include "asset/model/model.h"
#include "base/file.h"

namespace oriel {

/// Raise this when any reader or the cooker would make a different model of the same files, so that older entries are
/// ignored.
constexpr uint cooker_version = 9;

/// Models with fewer triangles are not cached: they cook about as quickly as an entry with decoded textures is read.
constexpr std::uint64_t least_cached_triangles = 100'000;

/// The entry in `options.cache_folder` for the model that is cooked from `content`. Processes may share the folder.
class CookCacheEntry {
public:
    CookCacheEntry(std::span<const ByteSpan> content, const LoadOptions& options);

    /// Returns the model, or nothing if the entry is absent, damaged or outdated.
    std::optional<ModelData> load() const;

    /// Stores the model if it is large, and deletes the least recently used entries to make room. Throws if the folder
    /// cannot be written.
    void store(const ModelData& model) const;

private:
    std::filesystem::path path_;
    std::uint64_t max_bytes_;
};

}  // namespace oriel
