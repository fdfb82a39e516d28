#pragma once

#include "asset/content_cache.h"
#include "base/fields.h"
#include "scene/assets/assets.h"

namespace oriel::scene {

/// What tells one version of a file from the next, without reading it.
struct FileStamp {
    explicit FileStamp(const std::filesystem::path& file);

    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;

    auto operator<=>(const FileStamp&) const = default;
};

/// Makes the paths in an object of a field table absolute, as `resolve` finds them.
void resolve_files(const FieldTable& table, void* object, const std::filesystem::path& folder,
                   const std::filesystem::path& confine_to);

/// Loads each version of an image file once for each use, while something holds it. Threads may share it.
class TextureFiles {
public:
    explicit TextureFiles(const std::filesystem::path& confine_to)
        : confine_to_(confine_to.empty() ? confine_to : std::filesystem::absolute(confine_to)) {}

    std::shared_ptr<const TextureAsset> load(const std::filesystem::path& file, bool srgb, AlphaUse alpha = {});

    /// Makes `load` return this texture for these arguments.
    void remember(const std::filesystem::path& file, bool srgb, AlphaUse alpha,
                  const std::shared_ptr<const TextureAsset>& texture);

    const std::filesystem::path& confine_to() const { return confine_to_; }

private:
    std::filesystem::path confine_to_;
    WeakCache<std::tuple<std::filesystem::path, FileStamp, bool, AlphaUse>, TextureAsset> loaded_;
};

}  // namespace oriel::scene
