// The table of model formats.
#include "asset/import/formats.h"

#include <algorithm>

#include "asset/import/gltf/gltf.h"

namespace oriel {

const ModelFormat& model_format_of(const std::filesystem::path& path) {
    static const std::vector<ModelFormat> formats = {
        {{".gltf", ".glb"}, open_gltf},
    };
    const std::string extension = lower_extension(path);
    for (const ModelFormat& format : formats) {
        if (std::ranges::count(format.extensions, extension) > 0) return format;
    }
    return formats.front();
}

}  // namespace oriel
