#include "scene/components/camera.h"

#include <cmath>
#include <limits>
#include <optional>

#include "base/error.h"
#include "scene/components/define_component.h"
#include "scene/io/degrees.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset camera_presets[] = {{"", "camera", R"({"position": [0, 1.6, 4], "camera": {}})"}};

}  // namespace

Fields Camera::Entry::fields() {
    return {field<&Entry::type>("type", "The projection. Every camera looks down -Z")
                .one_of({"perspective", "orthographic"}),
            field<&Entry::fov>("fov", "The vertical field of view of a perspective camera").positive(179).in("degrees"),
            field<&Entry::height>("height", "The height of an orthographic camera's view").positive(1e12).in("metres"),
            field<&Entry::near>("near", "The distance to the near plane. Default: fitted to the scene")
                .positive(1e12)
                .in("metres"),
            field<&Entry::far>("far", "The distance to the far plane. Default: beyond the scene")
                .positive(1e15)
                .in("metres"),
            field<&Entry::aspect_ratio>(
                "aspect_ratio", "The width over the height of a frame that a narrower picture still shows whole")
                .positive(1e6),
            field<&Entry::visibility_mask>("visibility_mask", "A bit for each visibility layer that the camera shows")
                .range(0, all_layers),
            field<&Entry::post_materials>("post_materials",
                                          "Post materials for this camera's pictures, beside those of the settings")};
}

constinit const ComponentType Camera::component_type =
    define_component<Camera>({.key = "camera",
                              .help = "A camera. The first one in the file is the default",
                              .stays_on_placeholder = true,
                              .editor = {.icon = "camera", .presets = camera_presets}});

Camera Camera::load(const Entry& entry, const ComponentSource& source, const Camera*) {
    const Lens lens{.orthographic = entry.type == Entry::Projection::orthographic,
                    .vertical_fov_radians = glm::radians(entry.fov),
                    .height = entry.height,
                    .near = entry.near.value_or(0),
                    .far = entry.far.value_or(std::numeric_limits<double>::infinity()),
                    .aspect_ratio = entry.aspect_ratio.value_or(0)};
    if (lens.far <= lens.near) fail("{}/far is {}, but must be beyond near, {}", source.place, lens.far, lens.near);
    Entry resolved = entry;
    resolve_files(table_of<Entry>(), &resolved, source.folder, source.confine_to);
    return {lens, entry.visibility_mask, std::move(resolved.post_materials)};
}

Camera::Entry Camera::describe(const std::string&, SavedFiles& files) const {
    Entry entry{.type = orthographic ? Entry::Projection::orthographic : Entry::Projection::perspective,
                .fov = degrees_of(vertical_fov_radians),
                .height = height,
                .visibility_mask = visibility_mask,
                .post_materials = post_materials};
    files.refer_to_files(entry);
    if (near > 0) entry.near = near;
    if (std::isfinite(far)) entry.far = far;
    if (aspect_ratio > 0) entry.aspect_ratio = aspect_ratio;
    return entry;
}

}  // namespace oriel::scene::component
