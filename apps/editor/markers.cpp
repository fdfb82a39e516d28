#include "editor/markers.h"

#include "editor/theme.h"

namespace oriel::editor {

std::optional<Entity> Icons::draw(Document& document, const Lens& lens, const std::optional<dvec2>& pointer) {
    const std::vector<Row>& rows = document.rows();
    if (std::exchange(rows_revision_, document.rows_revision()) != document.rows_revision()) {
        rows_.clear();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (rows[i].visible && needs_icon(rows[i].kind)) rows_.push_back(i);
        }
    }
    struct Seen {
        double distance;
        dvec2 place;
        const Row* row;
    };
    std::vector<Seen> seen;
    for (const std::size_t row : rows_) {
        const dvec3 position = to_glm(rows[row].entity.world_position());
        const double distance = glm::distance(position, lens.eye());
        const std::optional<dvec2> place = lens.project(position);
        const bool is_in_view = place && lens.contains(*place);
        if (is_in_view && distance > 1e-6) seen.push_back({distance, *place, &rows[row]});
    }
    constexpr std::size_t max_icons = 200;
    const std::size_t count = std::min(seen.size(), max_icons);
    std::ranges::partial_sort(seen, seen.begin() + std::ptrdiff_t(count), {}, &Seen::distance);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float radius = em(0.85f);
    const Row* pointed = nullptr;
    for (std::size_t i = count; i-- > 0;) {
        const Row& row = *seen[i].row;
        const ImVec2 center = on_screen(seen[i].place);
        list.AddCircleFilled(center, radius, colors::backdrop);
        if (document.selection.contains(row.entity)) list.AddCircle(center, radius, colors::selected, 0, 2);
        draw_icon(list, row.kind, center, radius * 0.62f, color_of(row.kind));
        if (pointer && glm::distance(*pointer, seen[i].place) <= radius) pointed = &row;
    }
    if (!pointed) return {};
    if (!ImGui::IsAnyMouseDown()) ImGui::SetTooltip("%s", pointed->label.c_str());
    return pointed->entity;
}

}  // namespace oriel::editor
