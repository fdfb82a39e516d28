#include "render/post/post_store.h"

#include "gpu/compiler.h"
#include "render/post/grade.h"
#include "render/post/smaa_areas.h"
#include "render/scene/material_records.h"
#include "shaders/post_material.h"
#include "shaders/sources.h"

namespace oriel {

gpu::SharedBuffer PostStore::upload(std::span<const std::byte> bytes) {
    auto buffer = std::make_shared<gpu::BufferResource>(device_, bytes.size());
    scene_.uploader().upload(buffer, 0, bytes);
    scene_.uploader().flush();
    return buffer;
}

const gpu::SharedBuffer& PostStore::smaa_areas() {
    if (!smaa_areas_) {
        const std::vector<uint> areas = make_smaa_areas();
        smaa_areas_ = upload(std::as_bytes(std::span(areas)));
    }
    return smaa_areas_;
}

const gpu::SharedBuffer& PostStore::table(const std::shared_ptr<const ColorTable>& table) {
    gpu::SharedBuffer& buffer = tables_[table];
    if (!buffer) {
        const std::vector<vec4> entries = pack_table(*table);
        buffer = upload(std::as_bytes(std::span(entries)));
    }
    return buffer;
}

const gpu::Shader& PostStore::shader_of(const std::shared_ptr<const MaterialGraphData>& graph) {
    return shaders_.get(graph->hash, {graph}, [&] {
        const std::string text =
            "void graph_picture(GraphPoint point, PostPoint post, inout vec4 color) {\n" + graph->surface_code + "}\n";
        return device_.compiler().compile(shaders::post_material, shaders::sources,
                                          {"render/post/post_generated.glsl", text});
    });
}

std::vector<std::byte> PostStore::values_of(const MaterialData& instance) {
    return more_of(instance, [&](const TextureSlot& slot) {
        std::vector<gpu::SharedImage> bound;
        const TextureRecord record = scene_.materials().bind(slot, bound, device_, scene_.uploader());
        if (slot.texture && images_.emplace(slot.texture, bound.front()).second) {
            scene_.uploader().finish(bound.front());
            scene_.uploader().flush();
        }
        return record;
    });
}

void PostStore::begin_frame(const FrameInfo&) {
    const auto is_gone = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(tables_, is_gone);
    std::erase_if(images_, is_gone);
    shaders_.sweep();
}

}  // namespace oriel
