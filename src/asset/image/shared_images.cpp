#include "asset/image/shared_images.h"

#include "asset/content_cache.h"
#include "asset/image/image_io.h"

namespace oriel {

namespace fs = std::filesystem;

std::shared_ptr<const TextureData> shared_texture(ByteSpan encoded, std::string_view name, bool srgb, AlphaUse alpha) {
    static WeakCache<std::tuple<ContentHash, bool, AlphaUse>, TextureData> cache;
    return cache.get({hash_content(encoded), srgb, alpha}, [&] { return decode_texture(encoded, name, srgb, alpha); });
}

std::shared_ptr<const TextureData> load_shared_texture(const fs::path& file, const fs::path& confine_to, bool srgb,
                                                       AlphaUse alpha) {
    return shared_texture(read_image_file(file, confine_to), file.string() + ":", srgb, alpha);
}

std::shared_ptr<const TextureData> shared_texture(TextureData texture) {
    static WeakCache<std::tuple<std::vector<ContentHash>, uint, uint, PixelFormat>, TextureData> cache;
    std::vector<ContentHash> levels;
    levels.reserve(texture.levels.size());
    for (const Bytes& level : texture.levels) levels.push_back(hash_content(level));
    return cache.get({levels, texture.size.x, texture.size.y, texture.format}, [&] { return std::move(texture); });
}

std::shared_ptr<const ImageData> load_shared_environment(const fs::path& file, const fs::path& confine_to) {
    static WeakCache<ContentHash, ImageData> cache;
    const Bytes bytes = read_hdr_file(file, confine_to);
    return cache.get(hash_content(bytes), [&] { return decode_hdr_image(bytes, file.string()); });
}

}  // namespace oriel
