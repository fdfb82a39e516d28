#include "editor/texture_brush.h"

#include "editor/fields.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

std::optional<RayHit> hit_mesh(const Scene& scene, const Lens& lens, const dvec2& pointer) {
    std::optional<RayHit> hit = scene.cast_ray(lens.ray(pointer));
    return hit && !Terrain::of(hit->entity) ? hit : std::nullopt;
}

}  // namespace

void TextureBrush::draw_options() {
    number_row("Radius", "The keys [ and ] change it", dab_.radius, 0, 1e3, "%.3g m");
    number_row("Hardness", "The share of the radius that has the full strength", dab_.hardness, 0.004, 1, "%.2f");
    number_row("Strength", "How much each dab covers", dab_.strength, 0.004, 1, "%.2f");

    static const Json color_schema = {
        {"type", "array"}, {"x-unit", "linear RGB"}, {"items", {{"type", "number"}, {"minimum", 0}, {"maximum", 1}}}};
    Json color = {dab_.color.r, dab_.color.g, dab_.color.b};
    field_label("Color", "A linear colour, or the values for a texture that holds data");
    if (edit_value(color_schema, color)) dab_.color = {color[0], color[1], color[2]};

    if (!last_mesh_ || !last_mesh_->alive()) return wrapped_text("Point at a shape or a model.", colors::dim_text);
    field_label("Texture", "A material that lacks it gets a new one");
    choose_name([&] { return paintable_textures(*last_mesh_); }, dab_.texture);
}

void TextureBrush::draw_ring(Document& document, const Lens& lens, const dvec2& pointer) {
    const std::optional<RayHit> hit = hit_mesh(document.scene(), lens, pointer);
    if (!hit) return;
    last_mesh_ = hit->entity;
    const double pixels = std::min(dab_.radius / lens.metres_per_pixel(to_glm(hit->position)), 1e4);
    ImGui::GetWindowDrawList()->AddCircle(on_screen(pointer), float(pixels), colors::text, 64, 2);
    ImGui::GetWindowDrawList()->AddCircle(on_screen(pointer), float(pixels * dab_.hardness), colors::text, 64, 1);
}

void TextureBrush::stroke(Document& document, const Lens& lens, const dvec2& pointer) {
    const std::optional<RayHit> hit = hit_mesh(document.scene(), lens, pointer);
    if (!hit || (stroke_ && stroke_->entity != hit->entity)) return;
    // Dabs are evenly spaced in the picture, and each lands on the surface that is seen there.
    constexpr double most_dabs = 32;
    const double spacing = dab_.radius / 3 / lens.metres_per_pixel(to_glm(hit->position));
    const dvec2 from = stroke_ ? stroke_->last_dab : pointer;
    const int count = stroke_ ? int(std::min(glm::distance(from, pointer) / spacing, most_dabs)) : 1;
    if (count == 0) return;
    document.change(hit->entity, "Paint texture", [&](Entity& entity) {
        for (int dab = 1; dab <= count; ++dab) {
            const auto under = hit_mesh(document.scene(), lens, glm::mix(from, pointer, double(dab) / count));
            if (!under || under->entity != entity) continue;
            dab_.position = under->position;
            paint(entity, dab_);
        }
    });
    stroke_ = {hit->entity, pointer};
}

}  // namespace oriel::editor
