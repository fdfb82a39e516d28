#include "asset/import/gltf/gltf.h"

#include "asset/import/gltf/clips.h"
#include "asset/import/gltf/meshes.h"

namespace oriel {
namespace {

class GltfReader : public ModelReader {
public:
    GltfReader(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics)
        : document_(file, options, diagnostics) {}

    std::vector<ByteSpan> content() const override { return document_.content(); }

    /// Checks everything but images and vertices, so that most errors come before any long work.
    UncookedModel read() override {
        gltf::FlatScene scene = gltf::flatten_scene(document_);
        UncookedModel model{.nodes = std::move(scene.nodes), .skins = std::move(scene.skins)};
        gltf::read_clips(document_, scene.flat_index, model);
        gltf::read_meshes(document_, scene.meshes, model);
        return model;
    }

private:
    gltf::Document document_;
};

}  // namespace

std::unique_ptr<ModelReader> open_gltf(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics) {
    return std::make_unique<GltfReader>(file, options, diagnostics);
}

}  // namespace oriel
