#include "editor/asset_browser.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "editor/theme.h"

namespace oriel::editor {
namespace {

constexpr const char* asset_drag_type = "asset";

struct AssetLook {
    const char* plural;
    Kind icon;
    const char* help;
};

const AssetLook& look_of(AssetKind kind) {
    static constexpr AssetLook looks[] = {
        {"Folders", Kind::group, "Double-click to open it"},
        {"Models", Kind::model, "Drag it into the view, or double-click it"},
        {"Scenes", Kind::scene, "Drag it into the view to nest it, or double-click it. Right-click to open it"},
        {"Images", Kind::decal, "Drag it onto a shape or a field as a texture, or onto the ground as a decal"},
        {"Skies", Kind::sun, "Double-click to light the scene by it"},
        {"Graphs", Kind::probe, "Drag it onto a model or a shape as its material"}};
    return looks[std::size_t(kind)];
}

}  // namespace

std::optional<fs::path> accept_dragged_asset() {
    if (!ImGui::BeginDragDropTarget()) return {};
    const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(asset_drag_type);
    std::optional<fs::path> file;
    if (payload) file = std::string(static_cast<const char*>(payload->Data), std::size_t(payload->DataSize));
    ImGui::EndDragDropTarget();
    return file;
}

void AssetBrowser::refresh() {
    const Document& document = workspace_.original();
    const fs::path root =
        document.file().empty() ? document.options().confine_to.value_or(document.folder()) : document.folder();
    if (std::exchange(root_, root) != root) folder_ = root;
    const auto start = std::chrono::steady_clock::now();
    if (const std::pair wanted(folder_, search_); std::exchange(listed_, wanted) == wanted && start < expires_at_)
        return;
    listing_ = list_assets(folder_, search_);
    // Other programs add files. A large folder is read again less often.
    const auto end = std::chrono::steady_clock::now();
    expires_at_ = end + std::chrono::seconds(2) + 100 * (end - start);
}

void AssetBrowser::draw_bar() {
    ImGui::BeginDisabled(folder_ == root_);
    if (ImGui::ArrowButton("up", ImGuiDir_Up)) folder_ = folder_.parent_path();
    ImGui::EndDisabled();
    explain("The folder above");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(11));
    ImGui::InputTextWithHint("##search", "Search the assets", &search_);
    ImGui::SameLine();
    if (toggle_button("All", !filter_, {})) filter_.reset();
    for (const AssetKind kind :
         {AssetKind::model, AssetKind::scene, AssetKind::image, AssetKind::sky, AssetKind::graph}) {
        ImGui::SameLine(0, 2);
        if (toggle_button(look_of(kind).plural, filter_ == kind, {})) filter_ = kind;
    }
    ImGui::SameLine(0, em(1));
    ImGui::TextDisabled("%s%s", folder_.lexically_relative(root_.parent_path()).c_str(),
                        listing_.is_cut_short ? "  (too many files to list them all)" : "");
}

void AssetBrowser::draw_tile(const Asset& asset, ImVec2 size) {
    const AssetLook& look = look_of(asset.kind);
    const std::string name = asset.file.filename().string();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton("tile", size);
    const bool is_hovered = ImGui::IsItemHovered();
    if (ImGui::IsItemActivated()) chosen_ = asset.file;
    if (!ImGui::IsAnyMouseDown()) explain(asset.file.lexically_relative(root_).string() + "\n" + look.help);
    if (is_hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        if (asset.kind == AssetKind::folder) {
            folder_ = asset.file;
            search_.clear();
        } else {
            workspace_.later([this, file = asset.file] { place_(file); });
        }
    }
    if (asset.kind != AssetKind::folder && ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(asset_drag_type, asset.file.c_str(), asset.file.native().size());
        ImGui::TextUnformatted(name.c_str());
        ImGui::EndDragDropSource();
    }
    if (asset.kind == AssetKind::scene && ImGui::BeginPopupContextItem("menu")) {
        if (ImGui::MenuItem("Open")) workspace_.later([this, file = asset.file] { workspace_.import(file, {}); });
        ImGui::EndPopup();
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (is_hovered || chosen_ == asset.file) {
        list.AddRectFilled(start, start + size,
                           chosen_ == asset.file ? colors::accent : ImGui::GetColorU32(ImGuiCol_Header), 4);
    }
    const float side = size.y - em(1.9f);
    const ImVec2 corner = start + ImVec2((size.x - side) / 2, em(0.3f));
    list.AddRectFilled(corner, corner + ImVec2(side, side), ImGui::GetColorU32(colors::canvas, 0.6f), 3);
    if (!thumbnails.draw(asset, corner, corner + ImVec2(side, side))) {
        draw_icon(list, look.icon, corner + ImVec2(side, side) / 2, side / 4, color_of(look.icon));
    }
    const float margin = std::max((size.x - ImGui::CalcTextSize(name.c_str()).x) / 2, em(0.2f));
    const ImVec2 end = start + size - ImVec2(em(0.15f), 0);
    ImGui::RenderTextEllipsis(&list, {start.x + margin, end.y - em(1.3f)}, end, end.x, name.c_str(),
                              name.c_str() + name.size(), nullptr);
}

void AssetBrowser::draw() {
    refresh();
    draw_bar();
    std::vector<const Asset*> shown;
    for (const Asset& asset : listing_.assets) {
        const bool is_filtered = filter_ && asset.kind != filter_ && asset.kind != AssetKind::folder;
        if (!is_filtered && asset.file != workspace_.original().file()) shown.push_back(&asset);
    }
    ImGui::BeginChild("tiles");
    if (shown.empty())
        wrapped_text("There are no such models, scenes, images or graphs in this folder.", colors::dim_text);
    thumbnails.begin_frame();
    const ImVec2 size(em(7.6f), em(6.9f));
    const ImVec2 gap = ImGui::GetStyle().ItemSpacing;
    const int columns = std::max(int((ImGui::GetContentRegionAvail().x + gap.x) / (size.x + gap.x)), 1);
    const int count = int(shown.size());
    ImGuiListClipper clipper;
    clipper.Begin((count + columns - 1) / columns, size.y + gap.y);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart * columns; i < std::min(clipper.DisplayEnd * columns, count); ++i) {
            if (i % columns != 0) ImGui::SameLine();
            ImGui::PushID(shown[i]->file.c_str());
            draw_tile(*shown[i], size);
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

}  // namespace oriel::editor
