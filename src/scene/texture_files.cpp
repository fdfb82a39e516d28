#include "scene/texture_files.h"

#include <algorithm>

#include "asset/image_io.h"

namespace oriel::scene {

namespace fs = std::filesystem;

FileStamp::FileStamp(const fs::path& file) {
    std::error_code missing;  // which gives a stamp of its own
    written = fs::last_write_time(file, missing);
    size = fs::file_size(file, missing);
}

fs::path resolve(const fs::path& folder, std::string reference) {
    std::ranges::replace(reference, '\\', '/');
    return folder / reference;
}

void resolve_files(const FieldTable& table, void* object, const std::filesystem::path& folder) {
    change_files(table, object,
                 [&](const std::string& path) { return std::filesystem::absolute(resolve(folder, path)).string(); });
}

std::shared_ptr<const TextureAsset> TextureFiles::load(const fs::path& file, bool srgb, AlphaUse alpha) {
    const std::scoped_lock lock(mutex_);
    const fs::path whole = fs::absolute(file);
    std::weak_ptr<const TextureAsset>& known = loaded_[{whole.lexically_normal(), FileStamp(file), srgb, alpha}];
    if (std::shared_ptr<const TextureAsset> texture = known.lock()) return texture;
    auto data = std::make_shared<const TextureData>(make_texture(load_image(file, confine_to_), srgb, alpha));
    const auto texture = std::make_shared<TextureAsset>(std::move(data), true, alpha, whole);
    known = texture;
    return texture;
}

void TextureFiles::remember(const fs::path& file, bool srgb, AlphaUse alpha,
                            const std::shared_ptr<const TextureAsset>& texture) {
    const std::scoped_lock lock(mutex_);
    loaded_[{file.lexically_normal(), FileStamp(file), srgb, alpha}] = texture;
}

}  // namespace oriel::scene
