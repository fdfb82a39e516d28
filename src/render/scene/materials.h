#pragma once

#include <map>
#include <utility>

#include "proxy/commands.h"
#include "render/scene/graph_masters.h"
#include "render/scene/table.h"

namespace oriel {

/// The materials that are on the GPU, and their textures.
class Materials {
public:
    struct Entry {
        std::uint64_t kind = 0;
        uint instance_flags = 0;
        bool emits = false;
        bool emission_varies = false;  // it may change while the material does not
        std::shared_ptr<const MaterialGraphData> graph;
        gpu::SharedBuffer more;  // see MaterialRecord
        std::vector<gpu::SharedImage> images;
        uint users = 0;
        gpu::Uploader* unfinished = nullptr;  // has gradual uploads to its images
    };

    void add(MaterialId id, const MaterialData& material, gpu::Device& device, gpu::Uploader& uploader,
             bool gradually = false);
    /// It must keep its kind.
    void update(MaterialId id, const MaterialData& material, gpu::Device& device, gpu::Uploader& uploader);
    /// Forces the rest of its gradual uploads, if any.
    void require(MaterialId id);
    /// Counts one more user, and returns the flags that it gives an instance.
    uint use(MaterialId id);
    void release(MaterialId id);
    void remove(MaterialId id);
    Entry& operator[](MaterialId id);
    /// Changes whenever a material does.
    std::uint64_t revision() const { return revision_; }

    /// The image of a texture, which is made if need be. Any of its uploads that are left are gradual.
    gpu::SharedImage image_of(const std::shared_ptr<const TextureData>& texture, gpu::Device& device,
                              gpu::Uploader& uploader);
    /// The image and the sampler of a material's slot. The image is added to `images`, which must hold it while it is
    /// in use.
    TextureRecord bind(const TextureSlot& slot, std::vector<gpu::SharedImage>& images, gpu::Device& device,
                       gpu::Uploader& uploader);
    /// Lets go of the captured and painted textures that nothing can name any more.
    void sweep_captures();

    /// The image of a PaintedTexture, which holds nothing until its strokes are painted.
    struct BlankImage {
        std::shared_ptr<const TextureData> texture;
        gpu::SharedImage image;
        const TextureData* earlier = nullptr;  // the latest of its earlier states that has an image; may be null
        gpu::SharedImage earlier_image;
    };

    /// Returns those that have been made since the last call, in order. They must be painted before the next frame.
    std::vector<BlankImage> take_blank_images() { return std::exchange(blank_images_, {}); }

    Table<MaterialRecord> records;
    GraphMasters masters;

private:
    /// Also sets its record.
    Entry make_entry(MaterialId id, const MaterialData& material, gpu::Device& device, gpu::Uploader& uploader);

    gpu::SharedImage add_blank_image(const std::shared_ptr<const TextureData>& texture, gpu::Device& device);

    std::vector<BlankImage> blank_images_;
    std::vector<std::optional<Entry>> entries_;
    // Weak on both sides: a texture is uploaded once, and neither copy keeps the other alive.
    std::map<std::weak_ptr<const TextureData>, std::weak_ptr<gpu::ImageResource>, std::owner_less<>> images_;
    size_t sweep_at_ = 0;
    std::uint64_t revision_ = 0;
    // These cannot be uploaded again, so they are kept while no material uses them too.
    std::vector<std::pair<std::weak_ptr<const TextureData>, gpu::SharedImage>> captures_;
};

}  // namespace oriel
