#pragma once

#include <map>

#include "proxy/commands.h"
#include "render/scene/scene_data.h"
#include "render/scene/table.h"

namespace oriel {

/// The materials that are on the GPU, and their textures.
class Materials {
public:
    struct Entry {
        uint instance_flags = 0;  // what it gives the instances that use it
        std::vector<gpu::SharedImage> images;
        uint users = 0;
    };

    void add(MaterialId id, const MaterialData& material, gpu::Device& device, gpu::Uploader& uploader);
    void remove(MaterialId id);
    Entry& operator[](MaterialId id);

    Table<MaterialRecord> records;

private:
    gpu::SharedImage image_of(const std::shared_ptr<const TextureData>& texture, gpu::Device& device,
                              gpu::Uploader& uploader);

    std::vector<std::optional<Entry>> entries_;
    // Weak on both sides: a texture is uploaded once, and neither copy keeps the other alive.
    std::map<std::weak_ptr<const TextureData>, std::weak_ptr<gpu::ImageResource>, std::owner_less<>> images_;
    size_t sweep_at_ = 0;
};

}  // namespace oriel
