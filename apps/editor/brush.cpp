#include "editor/brush.h"

#include "editor/choices.h"
#include "editor/fields.h"
#include "editor/ground.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

constexpr std::array mode_names = {"Raise", "Smooth", "Flatten", "Paint", "Texture"};
constexpr std::array mode_help = {"Lifts the ground; with Shift, digs (1)", "Evens it out (2)",
                                  "Levels it to the height at which the stroke begins (3)",
                                  "Paints a layer or a mask; with Shift, erases (4)",
                                  "Paints a texture of a shape or a model (5)"};

}  // namespace

const std::vector<std::string>& BrushTool::paint_names(const Document& document, const Entity& entity) {
    const std::pair source(entity, document.revision());
    if (std::exchange(names_source_, source) == source) return paint_names_;
    paint_names_ = paint_names_of(entity);
    // The first layer already lies everywhere.
    if (!paint_names_.empty() && std::ranges::count(paint_names_, paint_name_) == 0) {
        paint_name_ = paint_names_[paint_names_.size() > 1 ? 1 : 0];
    }
    return paint_names_;
}

void BrushTool::draw_options(Document& document) {
    ImGui::SeparatorText("Brush");
    for (std::size_t i = 0; i < mode_names.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        if (toggle_button(mode_names[i], mode_ == Mode(i), mode_help[i])) mode_ = Mode(i);
    }
    if (mode_ == Mode::texture) {
        textures_.draw_options();
        return ImGui::Separator();
    }
    number_row("Radius", "The keys [ and ] change it", radius_, 0, 1e4, "%.3g m");
    number_row("Hardness", "The share of the radius that has the full strength", hardness_, 0.004, 1, "%.2f");
    number_row("Strength", "How quickly it works", strength_, 0.004, 1, "%.2f");

    const auto is_terrain = [](const std::optional<Entity>& entity) {
        return entity && entity->alive() && Terrain::of(*entity);
    };
    const std::optional<Entity> entity =
        is_terrain(document.selection.lead()) ? document.selection.lead() : last_terrain_;
    if (!is_terrain(entity)) {
        wrapped_text("Point at a terrain. The Add menu has two, under Landscape.", colors::dim_text);
    } else if (mode_ == Mode::paint) {
        const std::vector<std::string>& names = paint_names(document, *entity);
        field_label("Layer or mask", "Only those with a name can be painted");
        choose_name([&] { return names; }, paint_name_);
    }
    ImGui::Separator();
}

void BrushTool::draw_ring(Document& document, const Lens& lens, const dvec2& pointer) {
    if (mode_ == Mode::texture) return textures_.draw_ring(document, lens, pointer);
    const std::optional<RayHit> hit = hit_terrain(document.scene(), lens, pointer);
    if (!hit) return;
    last_terrain_ = hit->entity;
    const Terrain terrain = *Terrain::of(hit->entity);
    constexpr int segments = 64;
    for (const double share : {1.0, hardness_}) {
        std::optional<dvec2> last;
        for (int i = 0; i <= segments; ++i) {
            const double angle = 2 * pi * i / segments;
            dvec3 point = to_glm(hit->position) + dvec3(std::cos(angle), 0, std::sin(angle)) * radius_ * share;
            if (const std::optional<Ground> ground = terrain.ground_at(point.x, point.z)) point.y = ground->height;
            const std::optional<dvec2> next = lens.project(point);
            if (last && next) {
                ImGui::GetWindowDrawList()->AddLine(on_screen(*last), on_screen(*next), colors::text,
                                                    share == 1 ? 2 : 1);
            }
            last = next;
        }
    }
}

void BrushTool::lift() {
    stroke_.reset();
    textures_.lift();
}

void BrushTool::resize(double factor) {
    if (mode_ == Mode::texture) return textures_.resize(factor);
    radius_ = std::clamp(radius_ * factor, 0.01, 1e4);
}

void BrushTool::dab(Terrain& terrain, const dvec3& place, bool is_reversed) const {
    const Brush brush{.x = place.x, .z = place.z, .radius = radius_, .hardness = hardness_, .strength = strength_};
    constexpr double rise_per_radius = 0.05;
    switch (mode_) {
        case Mode::raise:
            return terrain.raise(brush, radius_ * rise_per_radius * (is_reversed ? -1 : 1));
        case Mode::smooth:
            return terrain.smooth(brush);
        case Mode::flatten:
            return terrain.flatten(brush, stroke_->level);
        default:
            return terrain.paint(paint_name_, brush, is_reversed ? 0 : 1);
    }
}

void BrushTool::stroke(Document& document, const Lens& lens, const dvec2& pointer, double seconds, bool is_reversed) {
    if (mode_ == Mode::texture) return textures_.stroke(document, lens, pointer);
    const std::optional<RayHit> hit = hit_terrain(document.scene(), lens, pointer);
    if (!hit || (stroke_ && stroke_->entity != hit->entity)) return;
    if (mode_ == Mode::paint && paint_names(document, hit->entity).empty()) {
        throw Error("the terrain has no layer or mask with a name to paint");
    }
    // Dabs are evenly spaced along the way, and a brush at rest goes on dabbing.
    constexpr double seconds_per_dab = 0.08;
    constexpr int max_dabs = 64;
    const dvec3 place = to_glm(hit->position);
    if (!stroke_) stroke_ = {hit->entity, place, place.y, seconds_per_dab};
    const dvec3 from = stroke_->last_dab;
    stroke_->waited_seconds += seconds;
    int count = int(std::min<double>(std::hypot(place.x - from.x, place.z - from.z) / (radius_ / 4), max_dabs));
    if (count == 0 && stroke_->waited_seconds >= seconds_per_dab) count = 1;
    if (count == 0) return;
    document.change(hit->entity, mode_names[std::size_t(mode_)], [&](Entity& entity) {
        Terrain terrain = *Terrain::of(entity);
        for (int i = 1; i <= count; ++i) dab(terrain, glm::mix(from, place, double(i) / count), is_reversed);
    });
    stroke_->last_dab = place;
    stroke_->waited_seconds = 0;
}

}  // namespace oriel::editor
