#include "asset/import/assimp/collada_checker.h"

#include <algorithm>
#include <map>

#include "asset/import/assimp/collada_mesh.h"
#include "base/math.h"
#include "base/text_scan.h"

namespace oriel::assimp {
namespace {

using xml::Element;

std::uint64_t count_in(const Element& element, const char* attribute, std::uint64_t absent = 0) {
    const std::string_view text = without_blanks(xml::attribute(element, attribute));
    const std::optional<uint> count = number_in<uint>(text);
    if (!count && !text.empty()) fail("{} has the {} '{:.40}'", xml::place(element), attribute, text);
    return count ? *count : absent;
}

/// assimp reads a negative index as 0, and never gets past a word that is no integer.
std::vector<uint> integers_in(const Element* list) {
    std::vector<uint> values;
    std::string_view text = xml::text(list);
    for (std::string_view word; !(word = take_word(text)).empty();) {
        const std::optional<int> value = number_in<int>(word);
        if (!value) fail("{} has '{:.40}', which is not an index", xml::place(*list), word);
        values.push_back(uint(std::max(*value, 0)));
    }
    return values;
}

std::uint64_t word_count(std::string_view text) {
    std::uint64_t count = 0;
    while (!take_word(text).empty()) ++count;
    return count;
}

std::vector<Element*> descendants_ending_in(Element& ancestor, std::string_view end) {
    std::vector<Element*> found = xml::descendants(ancestor);
    std::erase_if(found, [end](const Element* one) { return !std::string_view(one->Name()).ends_with(end); });
    return found;
}

std::vector<Element*> inputs_of(Element* owner, std::string_view semantic) {
    std::vector<Element*> found = owner != nullptr ? xml::children(*owner, "input") : std::vector<Element*>();
    std::erase_if(found, [&](const Element* input) { return xml::attribute(*input, "semantic") != semantic; });
    return found;
}

/// A corner has an index for each offset of its inputs. This is the largest of those at one offset.
struct LargestIndex {
    uint value = 0;
    const Element* list = nullptr;  // which holds it; null if there are no corners
};

std::size_t indices_per_corner(Element& owner) {
    constexpr std::uint64_t most_offset = 255;
    std::size_t count = 1;
    for (const Element* input : xml::children(owner, "input")) {
        const std::uint64_t offset = count_in(*input, "offset");
        if (offset > most_offset) fail("{} has the offset {}", xml::place(*input), offset);
        count = std::max<std::size_t>(count, offset + 1);
    }
    return count;
}

/// Returns the number of corners in a list of indices, and raises `largest` to them.
std::uint64_t scan_corners(const Element* list, std::span<LargestIndex> largest) {
    const std::vector<uint> indices = integers_in(list);
    if (indices.size() % largest.size() != 0) fail("{} ends within a corner", xml::place(*list));
    for (std::size_t i = 0; i < indices.size(); ++i) {
        LargestIndex& own = largest[i % largest.size()];
        if (indices[i] >= own.value) own = {indices[i], list};
    }
    return indices.size() / largest.size();
}

/// Returns the sum of an element's <vcount>, which has a number for each of its `count` items.
std::uint64_t listed_corners(const Element& owner, uint least) {
    const std::vector<uint> counts = integers_in(owner.FirstChildElement("vcount"));
    std::uint64_t sum = 0;
    for (const uint count : counts) sum += count;
    if (counts.size() != count_in(owner, "count") || std::ranges::any_of(counts, [&](uint n) { return n < least; })) {
        fail("{} has a count that its <vcount> does not match", xml::place(owner));
    }
    return sum;
}

/// Checks a list of primitives against its count, and returns its largest index at each offset.
std::vector<LargestIndex> scan_primitives(Element& primitives) {
    std::vector<LargestIndex> largest(indices_per_corner(primitives));
    const std::string_view kind = primitives.Name();
    const std::uint64_t count = count_in(primitives, "count");
    if (primitives.FirstChildElement("p") == nullptr) fail("{} has no <p>", xml::place(primitives));
    for (const Element* list : xml::children(primitives, "p")) {
        const std::uint64_t corners = scan_corners(list, largest);
        const bool fits = kind == "triangles"  ? corners == 3 * count
                          : kind == "polylist" ? corners == listed_corners(primitives, 1)
                          : kind == "lines"    ? corners >= count  // SketchUp counts their ends
                                               : count > 0 && corners >= (kind == "linestrips" ? 2 : 3);
        if (!fits)
            fail("{} has a count of {}, which its {} corners do not match", xml::place(primitives), count, corners);
    }
    return largest;
}

/// assimp tells the length of a corner from the inputs, so the indices of the last ones must go when those do.
void shorten_corners(Element& primitives, std::size_t old_length) {
    const std::size_t length = indices_per_corner(primitives);
    if (length == old_length) return;
    for (Element* list : xml::children(primitives, "p")) {
        const std::vector<uint> indices = integers_in(list);
        std::string kept;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            if (i % old_length < length) fmt::format_to(std::back_inserter(kept), "{} ", indices[i]);
        }
        list->SetText(kept.c_str());
    }
}

class ColladaChecker {
public:
    explicit ColladaChecker(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    void check_item(Element& item, bool is_geometry) {
        remove_unless(item, [&] {
            if (!is_geometry) return check_controller_or_animation(item);
            for (Element* mesh : xml::children(item, "mesh")) check_mesh(*mesh);
        });
    }

private:
    template <class Check>
    void remove_unless(Element& element, const Check& check) {
        const std::string outcome = fmt::format("the {} is left out", xml::place(element));
        if (!diagnostics_.tolerate_loss(outcome, check)) element.Parent()->DeleteChild(&element);
    }

    void check_controller_or_animation(Element& item) {
        for (const Element* array : descendants_ending_in(item, "_array")) measure_array(*array);
        for (const Element* accessor : descendants_ending_in(item, "accessor")) measure_source(*accessor);
        for (Element* weights : descendants_ending_in(item, "vertex_weights")) check_weights(*weights);
    }

    void check_mesh(Element& mesh) {
        normalize_collada_mesh(mesh, diagnostics_);
        measure_in_sources(mesh, "_array", &ColladaChecker::measure_array);
        measure_in_sources(mesh, "accessor", &ColladaChecker::measure_source);
        for (Element* primitives : xml::children(mesh)) {
            if (!is_primitive_list(*primitives)) continue;
            if (primitives->FirstChildElement("p") == nullptr && count_in(*primitives, "count") == 0) continue;
            remove_unless(*primitives, [&] { check_primitives(mesh, *primitives); });
        }
    }

    /// Removes the flawed parts of a mesh's sources. A flaw is told of when an input names its source.
    void measure_in_sources(Element& mesh, std::string_view name_end, void (ColladaChecker::*measure)(const Element&)) {
        for (Element* source : xml::children(mesh, "source")) {
            for (Element* part : descendants_ending_in(*source, name_end)) {
                try {
                    (this->*measure)(*part);
                } catch (const Error& error) {
                    source_flaws_.try_emplace(std::string(xml::attribute(*source, "id")), error.what());
                    part->Parent()->DeleteChild(part);
                }
            }
        }
    }

    void measure_array(const Element& array) {
        const std::uint64_t count = count_in(array, "count"), found = word_count(xml::text(&array));
        if (count > found) fail("{} promises {} values, but has {}", xml::place(array), count, found);
        array_lengths_[std::string(xml::attribute(array, "id"))] = count;
    }

    void measure_source(const Element& accessor) {
        const std::uint64_t count = count_in(accessor, "count"), stride = count_in(accessor, "stride", 1);
        const std::uint64_t length = array_lengths_[xml::target_of(accessor, "source")];
        if (stride == 0 && count > 0) fail("{} has the stride 0", xml::place(accessor));
        if (count * stride + count_in(accessor, "offset") > length) {
            fail("{} reaches past the {} values of its array", xml::place(accessor), length);
        }
        const Element* source = accessor.Parent()->Parent()->ToElement();
        if (source != nullptr) source_lengths_[std::string(xml::attribute(*source, "id"))] = count;
    }

    void check_input(const Element& input, const LargestIndex& largest) const {
        const std::string id = xml::target_of(input, "source");
        if (source_flaws_.contains(id)) fail("{}", source_flaws_.at(id));
        const auto source = source_lengths_.find(id);
        if (source == source_lengths_.end() || !xml::attribute(input, "source").starts_with('#')) {
            fail("{} names no source", xml::place(input));
        }
        if (largest.list != nullptr && largest.value >= source->second) {
            fail("{} has the index {}, but its source has {} values", xml::place(*largest.list), largest.value,
                 source->second);
        }
    }

    /// Removes an input other than positions if it is flawed, or if Oriel does not draw it.
    void check_attribute(Element& input, const LargestIndex& largest) const {
        const std::string_view semantic = xml::attribute(input, "semantic");
        const bool is_drawn = semantic == "NORMAL" || semantic == "TEXCOORD" || semantic == "COLOR";
        const std::string outcome = fmt::format("drawn without that {} input", semantic);
        if (is_drawn && diagnostics_.tolerate(outcome, [&] { check_input(input, largest); })) return;
        input.Parent()->DeleteChild(&input);
    }

    void check_vertices(Element& vertices, const LargestIndex& largest) const {
        for (const Element* input : inputs_of(&vertices, "POSITION")) check_input(*input, largest);
        for (Element* input : xml::children(vertices, "input")) {
            if (xml::attribute(*input, "semantic") != "POSITION") check_attribute(*input, largest);
        }
    }

    void check_primitives(Element& mesh, Element& primitives) const {
        Element* vertices = mesh.FirstChildElement("vertices");
        if (inputs_of(vertices, "POSITION").empty() || inputs_of(&primitives, "VERTEX").size() != 1) {
            fail("{} has no positions, or has them twice", xml::place(primitives));
        }
        const std::vector<LargestIndex> largest = scan_primitives(primitives);
        const Element* vertex_input = inputs_of(&primitives, "VERTEX").front();
        check_vertices(*vertices, largest[count_in(*vertex_input, "offset")]);
        for (Element* input : xml::children(primitives, "input")) {
            if (input != vertex_input) check_attribute(*input, largest[count_in(*input, "offset")]);
        }
        shorten_corners(primitives, largest.size());
        // assimp makes up normals of +Y for a list that comes before one that has normals.
        if (inputs_of(&primitives, "NORMAL").empty()) mesh.InsertEndChild(&primitives);
    }

    void check_weights(Element& weights) const {
        if (xml::children(weights, "vcount").size() > 1 || xml::children(weights, "v").size() > 1) {
            fail("{} has <vcount> or <v> twice", xml::place(weights));
        }
        std::vector<LargestIndex> largest(indices_per_corner(weights));
        const std::uint64_t corners = scan_corners(weights.FirstChildElement("v"), largest);
        for (const Element* input : xml::children(weights, "input")) {
            check_input(*input, largest[count_in(*input, "offset")]);
        }
        if (corners != listed_corners(weights, 0))
            fail("{} has a <v> that its <vcount> does not match", xml::place(weights));
    }

    Diagnostics& diagnostics_;
    std::map<std::string, std::uint64_t> array_lengths_;  // these three by id
    std::map<std::string, std::uint64_t> source_lengths_;
    std::map<std::string, std::string> source_flaws_;
};

}  // namespace

void remove_flawed_collada_parts(Element& root, Diagnostics& diagnostics) {
    ColladaChecker checker(diagnostics);
    const char* const geometries = "library_geometries";
    for (const char* name : {geometries, "library_controllers", "library_animations"}) {
        for (Element* library : xml::children(root, name)) {
            for (Element* item : xml::children(*library))
                checker.check_item(*item, std::string_view(name) == geometries);
        }
    }
}

}  // namespace oriel::assimp
