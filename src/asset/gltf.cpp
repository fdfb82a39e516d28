#include "asset/gltf.h"

#include "asset/gltf/model_reader.h"

namespace oriel {

Model load_gltf(const std::filesystem::path& path, const LoadOptions& options) {
    Bytes bytes = read_file(path, options.confine_to);
    try {
        gltf::Document document(path, std::move(bytes), options.confine_to);
        Model model = gltf::read_model(document, options);
        for (std::string& warning : model.warnings) warning = fmt::format("{}: {}", path.string(), warning);
        return model;
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    } catch (const std::bad_alloc&) {
        fail("{}: needs more memory than this machine has", path.string());
    }
}

}  // namespace oriel
