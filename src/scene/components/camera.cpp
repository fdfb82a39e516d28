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

struct Camera::Entry {
    enum class Projection { perspective, orthographic };

    Projection type = Projection::perspective;
    double fov = 45;
    double height = 2;
    std::optional<double> near;
    std::optional<double> far;
    std::optional<double> aspect_ratio;

    static Fields fields() {
        return {
            field<&Entry::type>("type", "The projection. Every camera looks down -Z")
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
                .positive(1e6)};
    }
};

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
    return {lens};
}

Camera::Entry Camera::describe(const std::string&, SavedFiles&) const {
    Entry entry{.type = orthographic ? Entry::Projection::orthographic : Entry::Projection::perspective,
                .fov = degrees_of(vertical_fov_radians),
                .height = height};
    if (near > 0) entry.near = near;
    if (std::isfinite(far)) entry.far = far;
    if (aspect_ratio > 0) entry.aspect_ratio = aspect_ratio;
    return entry;
}

}  // namespace oriel::scene::component
