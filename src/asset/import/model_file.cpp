#include "asset/import/model_file.h"

#include "asset/import/baked/baked.h"
#include "asset/import/gltf/gltf.h"
#include "base/error.h"
#include "base/parallel.h"

namespace oriel {

ModelData load_model(const std::filesystem::path& path, const LoadOptions& options) {
    const StopScope scope(options.should_stop);
    ModelData model =
        lower_extension(path) == baked_extension ? load_baked(path, options.confine_to) : load_gltf(path, options);
    for (std::string& warning : model.warnings) warning = printable(warning);
    return model;
}

}  // namespace oriel
