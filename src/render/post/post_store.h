#pragma once

#include <map>

#include "proxy/post_assets.h"
#include "render/core/persistent_state.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

/// The tables, textures and shaders of the post chain. Each is made when a frame first needs it.
class PostStore : public Persistent {
public:
    PostStore(gpu::Device& device, GpuScene& scene) : device_(device), scene_(scene) {}

    const gpu::SharedBuffer& smaa_areas();
    const gpu::SharedBuffer& table(const std::shared_ptr<const ColorTable>& table);

    const gpu::Shader& shader_of(const std::shared_ptr<const MaterialGraphData>& graph);
    /// The parameters and textures of a material, as a graph reads them.
    std::vector<std::byte> values_of(const MaterialData& instance);

    /// Lets go of what nothing can name any more.
    void begin_frame(const FrameInfo& frame) override;

private:
    gpu::SharedBuffer upload(std::span<const std::byte> bytes);

    gpu::Device& device_;
    GpuScene& scene_;
    gpu::SharedBuffer smaa_areas_;
    std::map<std::weak_ptr<const ColorTable>, gpu::SharedBuffer, std::owner_less<>> tables_;
    std::map<std::weak_ptr<const TextureData>, gpu::SharedImage, std::owner_less<>> images_;
    CompiledShaders<std::uint64_t> shaders_;  // by the hash of the graph
};

}  // namespace oriel
