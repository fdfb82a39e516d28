#include "render/post/post_materials.h"

#include <algorithm>

#include "render/core/hdr.h"
#include "render/post/post_material_data.h"

namespace oriel {

bool PostMaterials::any_in(GraphStage stage) const {
    return std::ranges::any_of(materials_, [&](const PostMaterial& one) { return one.instance.graph->stage == stage; });
}

gpu::Image PostMaterials::run(GraphStage stage, gpu::Image picture) const {
    const bool is_hdr = stage == GraphStage::hdr;
    for (const PostMaterial& material : materials_) {
        if (material.instance.graph->stage != stage) continue;
        const std::vector<std::byte> bytes = store_.values_of(material.instance);
        const gpu::Buffer values = bytes.empty() ? gpu::Buffer{} : graph_.upload("post.values", bytes);
        const gpu::Image target = graph_.create_image("post material", picture.description);
        graph_.compute(is_hdr ? "post.hdr" : "post.ldr", store_.shader_of(material.instance.graph), views_.pixels(),
                       [=, inputs = inputs_, table = views_.table, weight = material.weight](gpu::Pass& pass) {
                           return PostMaterialParameters{.views = pass.read(table),
                                                         .exposures = pass.read(inputs.exposures),
                                                         .visibility = pass.read(inputs.visibility),
                                                         .values = pass.read(values),
                                                         .gbuffer = inputs.surface.sample(pass),
                                                         .source = pass.sample(picture),
                                                         .target = pass.write(target),
                                                         .is_hdr = is_hdr,
                                                         .weight = weight,
                                                         .largest_value = largest_value(target)};
                       });
        picture = target;
    }
    return picture;
}

}  // namespace oriel
