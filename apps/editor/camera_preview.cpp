#include "editor/camera_preview.h"

#include "editor/theme.h"

namespace oriel::editor {

std::optional<Entity> CameraPreview::subject(const Document& document) const {
    if (!is_enabled) return {};
    if (pinned_document_ == document.id() && pinned_.alive() && pinned_.camera()) return pinned_;
    const std::optional<Entity> lead = document.selection.lead();
    return lead && lead->camera() ? lead : std::nullopt;
}

std::optional<Preview::Inset> CameraPreview::inset(const Document& document, Size view_size) const {
    const std::optional<Entity> entity = subject(document);
    if (!entity) return {};
    const Camera camera = *entity->camera();
    const dvec2 whole(view_size.width, view_size.height);
    const dvec2 shape(std::clamp(camera.aspect_ratio.value_or(16.0 / 9), 0.25, 4.0), 1);
    const dvec2 room = whole * 0.34 / shape;
    const glm::uvec2 size(glm::round(shape * std::min(room.x, room.y)));
    if (size.x == 0 || size.y == 0) return {};
    const glm::uvec2 corner(whole - dvec2(size) - std::floor(std::min(whole.x, whole.y) / 50));
    return Preview::Inset{camera, {corner.x, corner.y}, {size.x, size.y}};
}

void CameraPreview::draw_frame(const Document& document, const Lens& lens, Size view_size) {
    const std::optional<Preview::Inset> place = inset(document, view_size);
    if (!place) return;
    const Entity entity = *subject(document);
    const dvec2 scale = lens.size / dvec2(view_size.width, view_size.height);
    const ImVec2 start = on_screen(lens.origin + dvec2(place->corner.x, place->corner.y) * scale);
    const ImVec2 end = start + on_screen(dvec2(place->size.width, place->size.height) * scale);
    const ImVec2 title = start - ImVec2(0, ImGui::GetFrameHeight());
    const float button_width = em(2.6f);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(title, {end.x, start.y}, colors::canvas);
    list.AddRect(title - ImVec2(1, 1), end + ImVec2(1, 1), colors::canvas, 0, 3.f);
    const ImVec4 clip(title.x, title.y, end.x - button_width, start.y);
    list.AddText(nullptr, 0, title + ImGui::GetStyle().FramePadding, colors::text, label_of(entity).c_str(), nullptr, 0,
                 &clip);

    ImGui::SetCursorScreenPos({end.x - button_width, title.y});
    if (toggle_button("Pin", pinned_ == entity, "Keep this picture while other things are selected")) {
        pinned_ = pinned_ == entity ? Entity() : entity;
        pinned_document_ = document.id();
    }
    // What the picture hides cannot be clicked.
    ImGui::SetCursorScreenPos(title);
    ImGui::InvisibleButton("camera preview", end - title);
}

}  // namespace oriel::editor
