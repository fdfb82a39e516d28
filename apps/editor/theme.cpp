#include "editor/theme.h"

#include <algorithm>
#include <cmath>

namespace oriel::editor {
namespace {

unsigned char font_file[] = {
#include "editor_font.inc"
};

ImVec4 grey(int level) {
    return ImColor(level, level + 1, level + 5);
}

}  // namespace

void apply_theme(float scale) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigErrorRecoveryEnableAssert = false;
    io.ConfigErrorRecoveryEnableTooltip = false;

    ImFontConfig font;
    font.FontDataOwnedByAtlas = false;
    io.Fonts->AddFontFromMemoryTTF(font_file, sizeof(font_file), 15, &font);

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {8, 8};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 4};
    style.ItemInnerSpacing = {3, 3};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 11;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.WindowRounding = style.PopupRounding = 5;
    style.ChildBorderSize = 0;
    style.SeparatorTextBorderSize = 1;
    style.ScaleAllSizes(scale);
    style.FontScaleDpi = scale;

    const auto paint = [&](const ImVec4& color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    paint(ImColor(colors::text), {ImGuiCol_Text, ImGuiCol_CheckMark});
    paint(ImColor(colors::dim_text), {ImGuiCol_TextDisabled});
    paint(grey(25), {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_FrameBg, ImGuiCol_CheckboxSelectedBg});
    paint(grey(38), {ImGuiCol_PopupBg, ImGuiCol_Tab});
    paint(grey(54), {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TabSelected,
                     ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_TableHeaderBg});
    paint(grey(68),
          {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_Border, ImGuiCol_Separator});
    paint(ImColor(colors::accent), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab,
                                    ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram, ImGuiCol_TextSelectedBg});
    paint(ImColor(colors::selected), {ImGuiCol_DragDropTarget});
    paint({0, 0, 0, 0}, {ImGuiCol_ScrollbarBg});
    paint({0, 0, 0, 0.5f}, {ImGuiCol_ModalWindowDimBg});
}

ImU32 color_of(Kind kind) {
    switch (kind) {
        case Kind::sun:
        case Kind::light:
            return IM_COL32(240, 216, 140, 255);
        case Kind::scene:
            return colors::nested;
        case Kind::spline:
        case Kind::terrain:
        case Kind::scatter:
            return IM_COL32(150, 196, 146, 255);
        case Kind::water:
        case Kind::probe:
            return IM_COL32(140, 200, 222, 255);
        case Kind::emitter:
            return IM_COL32(232, 164, 190, 255);
        case Kind::camera:
            return IM_COL32(186, 176, 236, 255);
        case Kind::placeholder:
            return colors::error;
        default:
            return IM_COL32(176, 182, 196, 255);
    }
}

void draw_icon(ImDrawList& list, Kind kind, ImVec2 center, float radius, ImU32 color) {
    const float width = std::max(radius / 5, 1.f);
    const auto at = [&](ImVec2 point) { return center + point * radius; };
    const auto path = [&](std::initializer_list<ImVec2> points) {
        for (const ImVec2 point : points) list.PathLineTo(at(point));
        list.PathStroke(color, width);
    };
    const auto dot = [&](ImVec2 point, float size) { list.AddCircleFilled(at(point), size * radius, color); };
    switch (kind) {
        case Kind::group:
            return path({{-.9f, -.7f}, {-.2f, -.7f}, {0, -.4f}, {.9f, -.4f}, {.9f, .7f}, {-.9f, .7f}, {-.9f, -.7f}});
        case Kind::scene:
            path({{-.9f, -.3f}, {.4f, -.3f}, {.4f, .8f}, {-.9f, .8f}, {-.9f, -.3f}});
            return path({{-.4f, -.3f}, {-.4f, -.8f}, {.9f, -.8f}, {.9f, .3f}, {.4f, .3f}});
        case Kind::spline:
            list.AddBezierCubic(at({-.8f, .7f}), at({1, .7f}), at({-1, -.7f}), at({.8f, -.7f}), color, width);
            dot({-.8f, .7f}, .28f);
            return dot({.8f, -.7f}, .28f);
        case Kind::placeholder:
            path({{0, -1}, {1.1f, .9f}, {-1.1f, .9f}, {0, -1}});
            path({{0, -.3f}, {0, .3f}});
            return dot({0, .58f}, .13f);
        case Kind::model:
            path({{0, -.95f}, {.85f, -.5f}, {.85f, .5f}, {0, .95f}, {-.85f, .5f}, {-.85f, -.5f}, {0, -.95f}});
            path({{-.85f, -.5f}, {0, 0}, {.85f, -.5f}});
            return path({{0, 0}, {0, .95f}});
        case Kind::terrain:
            return path({{-1, .7f}, {-.3f, -.7f}, {.15f, .15f}, {.5f, -.2f}, {1, .7f}, {-1, .7f}});
        case Kind::scatter:
            list.AddTriangleFilled(at({0, -1}), at({.7f, .5f}), at({-.7f, .5f}), color);
            return path({{0, .5f}, {0, 1}});
        case Kind::water:
            for (const float y : {-.4f, .4f}) path({{-1, y}, {-.6f, y - .2f}, {0, y + .2f}, {.6f, y - .2f}, {1, y}});
            return;
        case Kind::sun:
            for (int ray = 0; ray < 8; ++ray) {
                const ImVec2 out(std::cos(ray * std::numbers::pi / 4), std::sin(ray * std::numbers::pi / 4));
                path({out * .68f, out});
            }
            return dot({0, 0}, .42f);
        case Kind::light:
            for (const float y : {.55f, .9f}) path({{-.3f, y}, {.3f, y}});
            return dot({0, -.3f}, .62f);
        case Kind::camera:
            list.AddRectFilled(at({-.95f, -.55f}), at({.35f, .55f}), color, radius / 5);
            return list.AddTriangleFilled(at({.2f, 0}), at({1, -.55f}), at({1, .55f}), color);
        case Kind::probe:
            list.AddCircle(center, radius * .85f, color, 0, width);
            return dot({-.25f, -.25f}, .28f);
        case Kind::emitter:
            for (const ImVec2 spark : {ImVec2(-.7f, -.4f), ImVec2(0, -.8f), ImVec2(.7f, -.4f), ImVec2(0, -.1f)})
                dot(spark, .2f);
            return dot({0, .65f}, .32f);
        case Kind::decal:
            return path(
                {{.8f, .1f}, {.8f, -.8f}, {-.8f, -.8f}, {-.8f, .8f}, {.1f, .8f}, {.8f, .1f}, {.1f, .1f}, {.1f, .8f}});
        case Kind::volume:
            for (const float y : {-.55f, 0.f, .55f}) path({{-.7f + y / 2, y}, {.7f + y / 2, y}});
            return;
        case Kind::overlay:
            path({{-.7f, -.7f}, {.7f, -.7f}});
            return path({{0, -.7f}, {0, .85f}});
    }
}

std::string title_of(std::string_view key) {
    constexpr std::string_view initials[] = {"gtao", "ssr", "lod", "lods", "ui", "fov", "ior", "lut", "uv"};
    std::string title(key);
    const std::string_view first = key.substr(0, key.find('_'));
    const std::size_t capitals = std::ranges::count(initials, first) > 0 ? first.size() : 1;
    for (std::size_t i = 0; i < std::min(capitals, title.size()); ++i) title[i] = char(std::toupper(title[i]));
    std::ranges::replace(title, '_', ' ');
    return title;
}

void wrapped_text(const std::string& text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

bool selectable_text(const std::string& text, bool is_selected) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::PushID(text.c_str());
    const float width = std::max(ImGui::CalcTextSize(text.c_str()).x, ImGui::GetContentRegionAvail().x);
    const bool pressed = ImGui::Selectable("##row", is_selected, 0, {width, 0});
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(start, colors::text, text.c_str());
    return pressed;
}

void explain(const std::string& text) {
    if (text.empty() || !ImGui::BeginItemTooltip()) return;
    ImGui::PushTextWrapPos(em(26));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool toggle_button(const char* label, bool on, const std::string& help) {
    if (on) {
        ImGui::PushStyleColor(ImGuiCol_Button, colors::accent);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colors::accent);
    }
    const bool pressed = ImGui::Button(label);
    if (on) ImGui::PopStyleColor(2);
    explain(help);
    return pressed;
}

bool matches(std::string_view text, std::string_view sought) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return sought.empty() || !std::ranges::search(text, sought, {}, lower, lower).empty();
}

}  // namespace oriel::editor
