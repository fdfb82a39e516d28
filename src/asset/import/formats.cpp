// The table of model formats.
#include "asset/import/formats.h"

#include <algorithm>

#include "asset/import/assimp/assimp.h"
#include "asset/import/gltf/gltf.h"
#include "asset/import/ply/ply.h"
#include "asset/import/urdf/urdf.h"

namespace oriel {

const ModelFormat& model_format_of(const std::filesystem::path& path) {
    static const std::vector<ModelFormat> formats = {
        {{".gltf", ".glb"}, open_gltf}, {{".obj"}, open_obj}, {{".stl"}, open_stl},   {{".ply"}, open_ply},
        {{".dae"}, open_collada},       {{".fbx"}, open_fbx}, {{".urdf"}, open_urdf},
    };
    const std::string extension = lower_extension(path);
    for (const ModelFormat& format : formats) {
        if (std::ranges::count(format.extensions, extension) > 0) return format;
    }
    return formats.front();
}

}  // namespace oriel
