#include "engine/frame/detail.h"

#include <unordered_map>

#include "engine/internals.h"

namespace oriel::inline v1 {
namespace {

constexpr std::uint64_t most_exact_triangles = 5'000'000;

/// Labels should follow the source, and rays should start on the triangles that they meet.
bool wants_exact_meshes(OutputSet outputs, const RenderSettings& settings) {
    const bool traces = settings.lighting.mode != LightingMode::direct ||
                        (settings.shadows.enabled && settings.shadows.method == ShadowMethod::rays);
    return (outputs.has_labels() || (outputs.has_color() && traces)) && !settings.lod.error_pixels;
}

/// Makes twins of styles that allow no error.
class ExactStyles {
public:
    explicit ExactStyles(std::vector<ViewStyle>& styles) : styles_(styles), twins_(styles.size()) {}

    uint of(uint style) {
        if (twins_[style] != 0) return twins_[style];
        ViewStyle twin = styles_[style];
        twin.settings.lod.error_pixels = 0;
        styles_.push_back(std::move(twin));
        return twins_[style] = uint(styles_.size() - 1);
    }

private:
    std::vector<ViewStyle>& styles_;
    std::vector<uint> twins_;
};

}  // namespace

std::vector<ViewStatistics> choose_detail(FrameOrder& order, std::span<const View> views, OutputSet outputs) {
    if (!order.still) return {};
    std::vector<ViewStatistics> chosen(views.size());
    std::unordered_map<const scene::World*, uint> cut_counts;
    ExactStyles exact_styles(order.styles);
    for (std::size_t index = 0; index < views.size(); ++index) {
        scene::World& world = Internals::state(views[index].scene)->world;
        ViewProxy& view = order.views[index];
        uint& style = order.extras[index].style;
        const bool has_landforms = !world.landform_holders().empty();
        if (has_landforms) view.cut = first_view_cut + cut_counts[&world]++;

        if (wants_exact_meshes(outputs, order.styles[style].settings)) {
            const std::scoped_lock lock(world.mutex);
            if (!has_landforms && world.triangle_count() <= most_exact_triangles) {
                style = exact_styles.of(style);
            } else {
                world.settle();
                ViewProxy counted = view;
                fit_to_bounds(counted, world.bounds());
                view.has_exact_meshes = !scene::sees_more_triangles(world, counted, most_exact_triangles);
            }
        }
        const RenderSettings& settings = order.styles[style].settings;
        const float mesh_error = view.has_exact_meshes ? 0 : settings.lod.allowed_error();
        chosen[index] = {.lod_error_pixels = has_landforms ? settings.lod.allowed_error() : mesh_error,
                         .mesh_error_pixels = mesh_error,
                         .has_alpha = !settings.environment.background};
    }
    return chosen;
}

}  // namespace oriel::inline v1
