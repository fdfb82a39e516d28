#include "asset/model_file.h"

#include "asset/baked.h"
#include "asset/gltf.h"

namespace oriel {

ModelData load_model(const std::filesystem::path& path, const LoadOptions& options) {
    return lower_extension(path) == baked_extension ? load_baked(path, options.confine_to) : load_gltf(path, options);
}

}  // namespace oriel
