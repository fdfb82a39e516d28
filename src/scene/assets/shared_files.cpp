#include "scene/assets/shared_files.h"

#include "asset/image/shared_images.h"
#include "asset/input_limits.h"
#include "scene/assets/texture_files.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

template <class Asset, class Load>
std::shared_ptr<const Asset> load_shared(const std::string& file, const fs::path& confine_to, Load load) {
    static WeakCache<std::tuple<std::string, fs::path, FileStamp>, Asset> loaded;
    return loaded.get({file, confine_to, FileStamp(file)}, load);
}

}  // namespace

std::shared_ptr<const TextureData> shared_blended_image(const std::string& file, const fs::path& confine_to) {
    return load_shared<TextureData>(file, confine_to,
                                    [&] { return load_shared_texture(file, confine_to, true, {.blended = true}); });
}

std::shared_ptr<const Font> shared_font(const std::string& file, const fs::path& confine_to) {
    return load_shared<Font>(file, confine_to, [&] {
        return std::make_shared<const Font>(InputFile(file, confine_to).read(limits::font_file_bytes, "a font"), file);
    });
}

}  // namespace oriel::scene
