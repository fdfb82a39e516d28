#include "scene/assets/texture_files.h"

#include "asset/image/shared_images.h"

namespace oriel::scene {

namespace fs = std::filesystem;

FileStamp::FileStamp(const fs::path& file) {
    std::error_code missing;  // which gives a stamp of its own
    written = fs::last_write_time(file, missing);
    size = fs::file_size(file, missing);
}

void resolve_files(const FieldTable& table, void* object, const fs::path& folder, const fs::path& confine_to) {
    change_files(table, object,
                 [&](const std::string& path) { return fs::absolute(resolve(folder, path, confine_to)).string(); });
}

std::shared_ptr<const TextureAsset> TextureFiles::load(const fs::path& file, bool srgb, AlphaUse alpha) {
    const fs::path whole = fs::absolute(file);
    return loaded_.get({whole.lexically_normal(), FileStamp(file), srgb, alpha}, [&] {
        return std::make_shared<TextureAsset>(load_shared_texture(file, confine_to_, srgb, alpha), true, alpha, whole);
    });
}

void TextureFiles::remember(const fs::path& file, bool srgb, AlphaUse alpha,
                            const std::shared_ptr<const TextureAsset>& texture) {
    loaded_.put({file.lexically_normal(), FileStamp(file), srgb, alpha}, texture);
}

}  // namespace oriel::scene
