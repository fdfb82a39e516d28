#include "render/output/object_extents.h"

#include <algorithm>

#include "shaders/measure_objects.h"

namespace oriel {

ObjectExtents::ObjectExtents(gpu::Graph& graph, const ViewGroup& group, const OutputBuffers& pictures) {
    const gpu::Buffer ids = pictures.buffers[Output::ids];
    for (const ViewExtras* extras : group.extras) slot_count_ = std::max(slot_count_, extras->id_end);
    if (!ids || slot_count_ == 0) return;
    slot_count_ = std::min(slot_count_, 2 * pictures.largest.x * pictures.largest.y);

    const std::size_t view_count = pictures.layouts.size();
    const gpu::Buffer objects = graph.create_buffer("objects", view_count * slot_count_ * sizeof(MeasuredObject));
    const uvec2 group_pixels =
        gpu::lane_block(graph.device().adapter().subgroup_size) * uvec2(gpu::subgroups_per_group, 1);
    graph.fill("objects.clear", objects, 0);
    graph.compute("objects", shaders::measure_objects,
                  gpu::Groups{uvec3(divide_up(pictures.largest, group_pixels), view_count)},
                  [=, layouts = graph.upload("layouts", pictures.layouts), slots = slot_count_](gpu::Pass& pass) {
                      return MeasureObjectsParameters{pass.read(layouts), pass.read(ids), pass.modify(objects), slots};
                  });
    objects_ = graph.download("objects.read", objects);
}

void ObjectExtents::collect(std::span<const uint> places, std::span<ViewPictures> views) const {
    for (std::size_t index = 0; objects_ && index < places.size(); ++index) {
        std::vector<MeasuredObject> shown;
        std::ranges::copy_if(objects_.read<MeasuredObject>().subspan(index * slot_count_, slot_count_),
                             std::back_inserter(shown), [](const MeasuredObject& object) { return object.id != 0; });
        std::ranges::sort(shown, std::greater(), &MeasuredObject::first_pixel);
        std::vector<ObjectExtent>& extents = views[places[index]].objects;
        extents.clear();
        for (const MeasuredObject& object : shown) {
            const uvec2 low = ~object.low;
            extents.push_back(
                {object.id, object.area, low.x, low.y, object.high.x - low.x + 1, object.high.y - low.y + 1});
        }
    }
}

}  // namespace oriel
