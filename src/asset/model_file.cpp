#include "asset/model_file.h"

#include "asset/baked.h"
#include "asset/gltf.h"
#include "asset/parallel.h"
#include "base/error.h"

namespace oriel {

ModelData load_model(const std::filesystem::path& path, const LoadOptions& options) {
    const StopScope scope(options.should_stop);
    ModelData model =
        lower_extension(path) == baked_extension ? load_baked(path, options.confine_to) : load_gltf(path, options);
    for (std::string& warning : model.warnings) warning = printable(warning);
    return model;
}

}  // namespace oriel
