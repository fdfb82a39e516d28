#include <algorithm>
#include <ranges>

#include "asset/import/assimp/assimp.h"
#include "asset/import/assimp/convert.h"
#include "asset/import/assimp/node_graph.h"
#include "asset/import/assimp/parse.h"
#include "asset/import/transforms.h"
#include "asset/import/xml.h"
#include "asset/input_limits.h"
#include "base/text_scan.h"

namespace oriel {
namespace {

using xml::Element;

std::string target_of(const Element& element, const char* attribute) {
    const std::string_view url = xml::attribute(element, attribute);
    return std::string(url.starts_with('#') ? url.substr(1) : url);
}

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

/// Checks the counts, offsets and indices that assimp follows blindly.
class ColladaChecker {
public:
    explicit ColladaChecker(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// Removes each flawed geometry, controller or animation, or if it can, only a flawed list of primitives.
    void remove_flawed_parts(Element& root) {
        for (const char* name : {"library_geometries", "library_controllers", "library_animations"}) {
            for (Element* library : xml::children(root, name)) {
                for (Element* item : xml::children(*library)) remove_unless(*item, [&] { check_item(*item); });
            }
        }
    }

private:
    template <class Check>
    void remove_unless(Element& element, const Check& check) {
        const std::string outcome = fmt::format("the {} is left out", xml::place(element));
        if (!diagnostics_.tolerate_loss(outcome, check)) element.Parent()->DeleteChild(&element);
    }

    void check_item(Element& item) {
        const std::vector<Element*> all = xml::descendants(item);
        const auto ending_in = [&](std::string_view end) {
            return all | std::views::filter(
                             [end](const Element* one) { return std::string_view(one->Name()).ends_with(end); });
        };
        for (const Element* array : ending_in("_array")) measure_array(*array);
        for (Element* accessor : ending_in("accessor")) measure_source(*accessor);
        for (Element* weights : ending_in("vertex_weights")) check_weights(*weights);
        for (Element* mesh : xml::children(item, "mesh")) {
            for (Element* primitives : xml::children(*mesh)) {
                if (primitives->FirstChildElement("p") == nullptr) continue;
                remove_unless(*primitives, [&] { check_primitives(*mesh, *primitives); });
            }
        }
    }

    void measure_array(const Element& array) {
        const std::uint64_t count = count_in(array, "count"), found = word_count(xml::text(&array));
        if (count > found) fail("{} promises {} values, but has {}", xml::place(array), count, found);
        array_lengths_[std::string(xml::attribute(array, "id"))] = count;
    }

    void measure_source(Element& accessor) {
        const std::uint64_t count = count_in(accessor, "count"), stride = count_in(accessor, "stride", 1);
        const std::uint64_t length = array_lengths_[target_of(accessor, "source")];
        if (count * stride + count_in(accessor, "offset") > length || stride == 0) {
            fail("{} reaches past the {} values of its array", xml::place(accessor), length);
        }
        const Element* source = accessor.Parent()->Parent()->ToElement();
        if (source != nullptr) source_lengths_[std::string(xml::attribute(*source, "id"))] = count;
    }

    std::uint64_t length_of_input(const Element& input) const {
        const auto found = source_lengths_.find(target_of(input, "source"));
        if (found == source_lengths_.end()) fail("{} names no source", xml::place(input));
        return found->second;
    }

    /// Returns, for each index of a corner, how many values it can choose among.
    std::vector<std::uint64_t> index_limits(Element& list, Element* vertices) const {
        constexpr std::uint64_t most_offset = 255, unlimited = ~std::uint64_t{0};
        std::vector<std::uint64_t> limits(1, unlimited);
        for (Element* input : xml::children(list, "input")) {
            const std::uint64_t offset = count_in(*input, "offset");
            if (offset > most_offset) fail("{} has the offset {}", xml::place(*input), offset);
            limits.resize(std::max<std::size_t>(limits.size(), offset + 1), unlimited);
            const bool is_vertex = vertices != nullptr && xml::attribute(*input, "semantic") == "VERTEX";
            for (const Element* own : is_vertex ? xml::children(*vertices, "input") : std::vector{input}) {
                limits[offset] = std::min(limits[offset], length_of_input(*own));
            }
        }
        return limits;
    }

    /// Returns the number of corners in a list of indices.
    static std::uint64_t check_indices(const Element* list, std::span<const std::uint64_t> limits) {
        const std::vector<uint> indices = integers_in(list);
        for (std::size_t i = 0; i < indices.size(); ++i) {
            if (indices[i] < limits[i % limits.size()]) continue;
            fail("{} has the index {}, but its source has {} values", xml::place(*list), indices[i],
                 limits[i % limits.size()]);
        }
        if (indices.size() % limits.size() != 0) fail("{} ends within a corner", xml::place(*list));
        return indices.size() / limits.size();
    }

    /// Returns the sum of an element's <vcount>, which has a number for each of its `count` items.
    static std::uint64_t listed_corners(const Element& owner, uint least) {
        const std::vector<uint> counts = integers_in(owner.FirstChildElement("vcount"));
        std::uint64_t sum = 0;
        for (const uint count : counts) sum += count;
        if (counts.size() != count_in(owner, "count") ||
            std::ranges::any_of(counts, [&](uint n) { return n < least; })) {
            fail("{} has a count that its <vcount> does not match", xml::place(owner));
        }
        return sum;
    }

    void check_primitives(Element& mesh, Element& primitives) const {
        const auto has_input = [](Element* owner, std::string_view semantic) {
            return owner != nullptr && std::ranges::any_of(xml::children(*owner, "input"), [&](const Element* input) {
                       return xml::attribute(*input, "semantic") == semantic;
                   });
        };
        Element* vertices = mesh.FirstChildElement("vertices");
        if (!has_input(vertices, "POSITION") || !has_input(&primitives, "VERTEX")) {
            fail("{} has no positions", xml::place(primitives));
        }
        const std::vector<std::uint64_t> limits = index_limits(primitives, vertices);
        const std::string_view kind = primitives.Name();
        const std::uint64_t count = count_in(primitives, "count");
        for (const Element* list : xml::children(primitives, "p")) {
            const std::uint64_t corners = check_indices(list, limits);
            const bool fits = kind == "triangles"  ? corners == 3 * count
                              : kind == "polylist" ? corners == listed_corners(primitives, 1)
                              : kind == "lines"    ? corners >= count  // SketchUp counts their ends
                                                   : count > 0 && corners >= (kind == "linestrips" ? 2 : 3);
            if (!fits)
                fail("{} has a count of {}, which its {} corners do not match", xml::place(primitives), count, corners);
        }
    }

    void check_weights(Element& weights) const {
        if (check_indices(weights.FirstChildElement("v"), index_limits(weights, nullptr)) == listed_corners(weights, 0))
            return;
        fail("{} has a <v> that its <vcount> does not match", xml::place(weights));
    }

    Diagnostics& diagnostics_;
    std::map<std::string, std::uint64_t> array_lengths_;  // these two by id
    std::map<std::string, std::uint64_t> source_lengths_;
};

/// An <instance_node> names a node of a library by its id, or else any node or scene by its id or its name.
void add_instance_targets(const std::map<const Element*, std::string>& keys, assimp::NodeGraph& graph) {
    std::set<std::string> targets, library_ids;
    for (const auto& [key, children] : graph) targets.insert(children.begin(), children.end());
    for (const auto& [element, key] : keys) {
        if (element->Parent()->Value() != std::string_view("library_nodes")) continue;
        library_ids.insert(fmt::format("'{}'", xml::attribute(*element, "id")));
    }
    for (const auto& [element, key] : keys) {
        const std::string id = fmt::format("'{}'", xml::attribute(*element, "id"));
        const std::string name = fmt::format("'{}'", xml::attribute(*element, "name"));
        if (targets.contains(id)) graph[id].push_back(key);
        if (name != id && targets.contains(name) && !library_ids.contains(name)) graph[name].push_back(key);
    }
}

assimp::NodeGraph collada_node_graph(Element& root) {
    assimp::NodeGraph graph;
    std::map<const Element*, std::string> keys;
    for (const Element* element : xml::descendants(root)) {
        const std::string_view kind = element->Name();
        const auto parent = keys.find(element->Parent()->ToElement());
        if (kind == "instance_node" && parent != keys.end()) {
            graph[parent->second].push_back(fmt::format("'{}'", target_of(*element, "url")));
        }
        if (kind != "node" && kind != "visual_scene") continue;
        const std::string& key = keys[element] = fmt::format("{} ({})", xml::place(*element), keys.size());
        graph[key];
        if (parent != keys.end()) graph[parent->second].push_back(key);
    }
    add_instance_targets(keys, graph);
    return graph;
}

dmat4 collada_upright(const Element& root) {
    constexpr dmat4 y_up_from_x_up(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    const Element* asset = root.FirstChildElement("asset");
    const std::string_view up =
        without_blanks(xml::text(asset != nullptr ? asset->FirstChildElement("up_axis") : nullptr));
    return up == "Z_UP" ? y_up_from_z_up : up == "X_UP" ? y_up_from_x_up : dmat4(1);
}

}  // namespace

std::unique_ptr<ModelReader> open_collada(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics) {
    if (text_of(file.head()).find('\0') != std::string_view::npos)
        fail("is not a COLLADA file: it is not text in UTF-8");
    auto reader = std::make_unique<EagerReader>(file, options, diagnostics);
    tinyxml2::XMLDocument document;
    Element& root = xml::parse(document, reader->read_own_file(limits::mesh_file_bytes), "COLLADA");
    ColladaChecker(diagnostics).remove_flawed_parts(root);
    assimp::check_node_graph(collada_node_graph(root));
    reader->upright = collada_upright(root);
    // assimp scales the root by the file's unit.
    assimp::convert_scene(*assimp::parse(xml::print(document), ".dae"), {}, *reader);
    return reader;
}

}  // namespace oriel
