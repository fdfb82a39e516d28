#include "editor/outliner.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <utility>

#include "editor/commands.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

constexpr const char* drag_type = "selection";

float row_height() {
    return std::round(em(1.4f));
}

}  // namespace

void Outliner::refresh(Document& document) {
    if (std::exchange(rows_revision_, document.rows_revision()) == document.rows_revision()) return;
    const std::vector<Row>& rows = document.rows();
    lines_.clear();
    for (std::size_t i = 0; i < rows.size();) {
        if (matches(rows[i].label, search_) || name_of(rows[i].kind) == search_) lines_.push_back(i);
        i = !search_.empty() || unfolded_.contains(rows[i].entity) ? i + 1 : rows[i].end;
    }
}

void Outliner::reveal(Document& document, const Entity& entity) {
    for (std::optional<Entity> above = entity.parent(); above; above = above->parent()) {
        if (unfolded_.insert(*above).second) rows_revision_ = 0;
    }
    refresh(document);
    const std::vector<Row>& rows = document.rows();
    const auto found = std::ranges::find(lines_, entity, [&](std::size_t row) { return rows[row].entity; });
    if (found != lines_.end()) line_to_show_ = anchor_line_ = found - lines_.begin();
}

void Outliner::start_renaming() {
    renamed_ = workspace_.document().selection.lead();
    if (!renamed_) return;
    new_name_ = renamed_->name();
    wants_name_field_ = true;
    known_lead_.reset();
    if (!std::exchange(search_, {}).empty()) rows_revision_ = 0;
}

void Outliner::click(Document& document, std::size_t line) {
    const auto entity_at = [&](std::size_t at) { return document.rows()[lines_[at]].entity; };
    Selection& selection = document.selection;
    const ImGuiIO& keys = ImGui::GetIO();
    if (!keys.KeyCtrl) selection.clear();
    if (keys.KeyShift && anchor_line_ < lines_.size()) {
        for (std::size_t at = std::min(line, anchor_line_); at <= std::max(line, anchor_line_); ++at)
            selection.add(entity_at(at));
        selection.add(entity_at(line));
    } else {
        selection.toggle(entity_at(line));
        anchor_line_ = line;
    }
    known_lead_ = selection.lead();
}

void Outliner::take_drop(const std::optional<Entity>& parent) {
    if (!ImGui::BeginDragDropTarget()) return;
    if (ImGui::AcceptDragDropPayload(drag_type)) {
        workspace_.later([this, parent] {
            reparent_selection(workspace_.document(), parent);
            known_lead_.reset();
        });
    }
    ImGui::EndDragDropTarget();
}

void Outliner::draw_row_menu() {
    const auto item = [&](const char* label, const char* keys, const std::function<void(Document&)>& command) {
        if (ImGui::MenuItem(label, keys)) workspace_.later([this, command] { command(workspace_.document()); });
    };
    item("Rename", "F2", [this](Document&) { start_renaming(); });
    item("Copy", "Ctrl+C", [this](Document&) { ImGui::SetClipboardText(workspace_.copy().c_str()); });
    item("Duplicate", "Ctrl+D", duplicate_selection);
    item("Hide or show", "H", hide_selection);
    item("Take out of its parent", nullptr, [](Document& document) { reparent_selection(document, {}); });
    item("Delete", "Del", delete_selection);
}

void Outliner::draw_name_field(const Entity& entity) {
    if (std::exchange(wants_name_field_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (row_height() - em(1)) / 2);
    ImGui::InputText("##name", &new_name_, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    if (!ImGui::IsItemDeactivated()) return;
    renamed_.reset();
    if (new_name_ == entity.name()) return;
    workspace_.later([this, entity, name = new_name_] {
        Document& document = workspace_.document();
        if (!entity.alive()) return;
        const std::string before = entity.name();
        document.change(entity, "Rename", [&](Entity& named) { named.set_name(name); });
        follow_renamed_entity(document, before, name);
        document.commit();
    });
}

void Outliner::draw_row(Document& document, std::size_t line) {
    const Row& row = document.rows()[lines_[line]];
    if (renamed_ == row.entity) return draw_name_field(row.entity);

    const float height = row_height();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float left = start.x + (search_.empty() ? float(row.depth) * em(0.9f) : 0);
    const bool folds = search_.empty() && row.end > lines_[line] + 1;
    const bool is_selected = document.selection.contains(row.entity);
    const bool pressed = ImGui::InvisibleButton("row", {std::max(ImGui::GetContentRegionAvail().x, 1.f), height});
    const bool is_hovered = ImGui::IsItemHovered();
    const bool on_arrow = folds && ImGui::GetMousePos().x < left + em(1.1f);
    if (pressed && on_arrow) {
        if (!unfolded_.erase(row.entity)) unfolded_.insert(row.entity);
        rows_revision_ = 0;
    } else if (pressed) {
        click(document, line);
    }
    if (is_hovered && !on_arrow && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        ImGui::ClearActiveID();
        workspace_.later([this] { start_renaming(); });
    }
    const auto include_in_selection = [&] {
        if (!is_selected) document.selection.set(row.entity);
    };
    if (ImGui::BeginDragDropSource()) {
        include_in_selection();
        ImGui::SetDragDropPayload(drag_type, nullptr, 0);
        ImGui::TextUnformatted(row.label.c_str());
        ImGui::EndDragDropSource();
    }
    take_drop(row.entity);
    if (ImGui::BeginPopupContextItem("menu")) {
        include_in_selection();
        draw_row_menu();
        ImGui::EndPopup();
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (is_selected || is_hovered) {
        list.AddRectFilled(start, start + ImVec2(ImGui::GetContentRegionAvail().x, height),
                           is_selected ? colors::accent : ImGui::GetColorU32(ImGuiCol_Header), 3);
    }
    const float top = start.y + std::floor((height - em(1)) / 2);
    if (folds) {
        const ImGuiDir direction = unfolded_.contains(row.entity) ? ImGuiDir_Down : ImGuiDir_Right;
        ImGui::RenderArrow(&list, {left, top + em(0.15f)}, colors::dim_text, direction, 0.7f);
    }
    draw_icon(list, row.kind, {left + em(1.6f), start.y + height / 2}, em(0.42f),
              row.visible ? color_of(row.kind) : colors::dim_text);
    const ImU32 text_color = is_selected                     ? colors::text
                             : row.kind == Kind::placeholder ? colors::error
                             : row.entity.holder()           ? colors::nested
                                                             : colors::text;
    list.AddText({left + em(2.5f), top}, row.visible ? text_color : colors::dim_text, row.label.c_str());
}

void Outliner::draw() {
    Document& document = workspace_.document();
    if (std::exchange(wants_search_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputTextWithHint("##search", "Search by name or kind", &search_)) rows_revision_ = 0;
    refresh(document);
    if (const std::optional<Entity> lead = document.selection.lead();
        std::exchange(known_lead_, lead) != lead && lead) {
        reveal(document, *lead);
    }

    ImGui::BeginChild("rows");
    const float height = row_height();
    ImGuiListClipper clipper;
    clipper.Begin(int(lines_.size()), height);
    if (line_to_show_) {
        const float top = float(*line_to_show_) * height;
        ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight())));
        clipper.IncludeItemByIndex(int(*std::exchange(line_to_show_, std::nullopt)));
    }
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    while (clipper.Step()) {
        for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; ++line) {
            ImGui::SetCursorScreenPos(origin + ImVec2(0, float(line) * height));
            ImGui::PushID(line);
            draw_row(document, line);
            ImGui::PopID();
        }
    }
    if (ImGui::InvisibleButton("below", ImMax(ImGui::GetContentRegionAvail(), {1, height}))) document.selection.clear();
    take_drop({});
    ImGui::EndChild();
}

}  // namespace oriel::editor
