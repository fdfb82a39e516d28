// The table of model formats.
#include "asset/import/formats.h"

#include <algorithm>

#include "asset/import/assimp/assimp.h"
#include "asset/import/gltf/gltf.h"
#include "asset/import/ply/ply.h"
#include "asset/import/urdf/urdf.h"

namespace oriel {

std::span<const ModelFormat> model_formats() {
    static const std::vector<ModelFormat> formats = {
        {.extensions = {".gltf", ".glb"}, .open = open_gltf, .has_up_axis = true},
        {.extensions = {".obj"}, .open = open_obj, .has_up_axis = false},
        {.extensions = {".stl"}, .open = open_stl, .has_up_axis = false},
        {.extensions = {".ply"}, .open = open_ply, .has_up_axis = false},
        {.extensions = {".dae"}, .open = open_collada, .has_up_axis = true},
        {.extensions = {".fbx"}, .open = open_fbx, .has_up_axis = true},
        {.extensions = {".urdf"}, .open = open_urdf, .has_up_axis = true},
    };
    return formats;
}

const ModelFormat& model_format_of(const std::filesystem::path& path) {
    const std::string extension = lower_extension(path);
    for (const ModelFormat& format : model_formats()) {
        if (std::ranges::count(format.extensions, extension) > 0) return format;
    }
    return model_formats().front();
}

}  // namespace oriel
