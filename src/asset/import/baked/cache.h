#pragma once

#include <optional>

#include "asset/load_options.h"
#include "asset/model/model.h"
#include "base/file.h"

namespace oriel::baked {

/// Raise this when the same glTF file would load to a different model, so that older entries are passed over.
constexpr uint loader_version = 6;

/// Smaller models are built about as quickly as an entry with their decoded textures is read.
constexpr std::uint64_t least_cached_triangles = 100'000;

/// The place in `options.cache_folder` of the model made from `content`. Processes may share the folder.
class CacheEntry {
public:
    CacheEntry(std::span<const ByteSpan> content, const LoadOptions& options);

    /// Nothing if the entry is absent, damaged or outdated.
    std::optional<ModelData> load() const;

    /// Keeps the model if it is large, and deletes the entries used longest ago to make room. Throws if the folder
    /// cannot be written.
    void store(const ModelData& model) const;

private:
    std::filesystem::path path_;
    std::uint64_t max_bytes_;
};

}  // namespace oriel::baked
