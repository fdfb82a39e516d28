#include "asset/import/assimp/collada_mesh.h"

#include <algorithm>
#include <array>

namespace oriel::assimp {
namespace {

bool belongs_in(const xml::Element& parent, const xml::Element& child) {
    const std::string_view outer = parent.Name(), inner = child.Name();
    const auto is_first = [&] { return child.PreviousSiblingElement(child.Name()) == nullptr; };
    if (outer == "mesh") return inner == "source" || (inner == "vertices" && is_first()) || is_primitive_list(child);
    if (outer == "source") return inner.ends_with("_array") || inner == "technique_common";
    if (outer == "technique_common") return inner == "accessor" && is_first();
    if (outer == "accessor") return inner == "param";
    if (outer == "vertices") return inner == "input";
    if (outer == "polylist" && inner == "vcount") return is_first();
    return is_primitive_list(parent) && (inner == "input" || inner == "p");
}

void remove_strays(xml::Element& parent) {
    for (xml::Element* child : xml::children(parent)) {
        belongs_in(parent, *child) ? remove_strays(*child) : parent.DeleteChild(child);
    }
}

/// A <ph> holds a polygon's outline in a <p>, and each of its holes in an <h>.
void hoist_outlines(xml::Element& polygons, Diagnostics& diagnostics) {
    bool has_holes = false;
    for (xml::Element* polygon : xml::children(polygons, "ph")) {
        has_holes |= polygon->FirstChildElement("h") != nullptr;
        if (xml::Element* outline = polygon->FirstChildElement("p")) polygons.InsertAfterChild(polygon, outline);
    }
    if (has_holes) diagnostics.warn(xml::place(polygons) + " has holes; they are filled");
}

}  // namespace

bool is_primitive_list(const xml::Element& element) {
    constexpr std::array<std::string_view, 7> names = {"triangles", "tristrips", "trifans",   "polygons",
                                                       "polylist",  "lines",     "linestrips"};
    return std::ranges::count(names, std::string_view(element.Name())) > 0;
}

void normalize_collada_mesh(xml::Element& mesh, Diagnostics& diagnostics) {
    for (xml::Element* polygons : xml::children(mesh, "polygons")) hoist_outlines(*polygons, diagnostics);
    remove_strays(mesh);
    // assimp reads a <p> by the inputs and the <vcount> that come before it.
    for (xml::Element* primitives : xml::children(mesh)) {
        for (xml::Element* indices : xml::children(*primitives, "p")) primitives->InsertEndChild(indices);
    }
}

}  // namespace oriel::assimp
