// The parts of writing a dataset that would hold the GIL for too long in Python.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nanobind/stl/map.h>

#include <unordered_map>

#include "binding.h"

namespace oriel::python {
namespace {

using IdPicture = nb::ndarray<std::uint32_t, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

/// Replaces each id by its place in a list, counted from 1.
void renumber_ids(const IdPicture& picture, const std::vector<std::uint32_t>& ids) {
    std::unordered_map<std::uint32_t, std::uint32_t> numbers = {{0, 0}};
    for (const std::uint32_t id : ids) numbers.emplace(id, numbers.size());
    std::pair<std::uint32_t, std::uint32_t> last;
    for (std::uint32_t& id : std::span(picture.data(), picture.size())) {
        if (id != last.first) last = {id, numbers.at(id)};
        id = last.second;
    }
}

/// Its left, top, width and height.
using PixelBox = std::array<std::size_t, 4>;

/// Returns COCO's run lengths of an instance, whose pixels lie in a box. They go down the columns, and start with a run
/// of background.
std::vector<std::size_t> run_lengths(const IdPicture& picture, const std::vector<std::uint32_t>& instance_of,
                                     std::uint32_t instance, const PixelBox& box) {
    const auto [left, top, width, height] = box;
    const std::size_t rows = picture.shape(0);
    std::vector<std::size_t> lengths;
    std::size_t end = 0;  // of the last run
    for (std::size_t column = left; column < left + width; ++column) {
        for (std::size_t row = top; row < top + height; ++row) {
            if (instance_of.at(picture(row, column)) != instance) continue;
            const std::size_t place = column * rows + row;
            if (lengths.empty() || place > end) lengths.insert(lengths.end(), {place - end, 0});
            ++lengths.back();
            end = place + 1;
        }
    }
    if (end < picture.size()) lengths.push_back(picture.size() - end);
    return lengths;
}

/// As JSON.
auto all_run_lengths(const IdPicture& picture, const std::vector<std::uint32_t>& instance_of,
                     const std::map<std::uint32_t, PixelBox>& boxes) {
    std::vector<std::string> all;
    all.reserve(boxes.size());
    for (const auto& [instance, box] : boxes)
        all.push_back(fmt::format("[{}]", fmt::join(run_lengths(picture, instance_of, instance, box), ",")));
    return all;
}

/// Returns a matrix as JSON, row by row. Python is to read each entry as a float.
std::string matrix_text(const Matrix& matrix) {
    std::string text = "[";
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        const std::string entry = fmt::to_string(matrix[i % 4 * 4 + i / 4]);
        text += (i == 0       ? "["
                 : i % 4 == 0 ? "],["
                              : ",") +
                entry + (entry.find_first_of(".e") == entry.npos ? ".0" : "");
    }
    return text + "]]";
}

/// Unlike `SceneObject::class_owner`, this ignores the scene's own settings, which a call may override.
Entity class_owner_of(const Entity& entity) {
    for (std::optional<Entity> owner = entity; owner; owner = owner->parent()) {
        if (owner->class_id() != 0) return *owner;
    }
    return entity;
}

nb::bytes encode_mask(const nb::ndarray<const std::uint8_t, nb::ndim<2>, nb::c_contig, nb::device::cpu>& levels) {
    const std::vector<std::uint8_t> file = [&] {
        const ReleasedGil released;
        return encode_grey_png({levels.data(), levels.size()},
                               {std::uint32_t(levels.shape(1)), std::uint32_t(levels.shape(0))});
    }();
    return nb::bytes(file.data(), file.size());
}

/// True if all the instances of an entity's scatter share one id.
bool is_crowd(const Entity& entity) {
    return Scatter::of(entity) && entity.get("scatter.own_ids") != "true";
}

/// The fields of an object in a sample's record, in their order, and then whether it is a crowd.
using DescribedObject = std::tuple<std::string, std::string, std::uint32_t, std::uint32_t, std::size_t, std::uint32_t,
                                   std::string, std::string, bool>;

/// An instance is one copy of an entity, or of a node that has a class of its own. The descendants that inherit its
/// class belong to its first copy.
std::vector<DescribedObject> describe_objects(const Scene& scene, const std::vector<std::uint32_t>& ids,
                                              bool inherits_classes) {
    std::unordered_map<Entity, std::map<std::pair<std::uint32_t, std::string>, std::size_t>> instances;
    std::size_t instance_count = 0;
    std::vector<DescribedObject> objects;
    for (const std::uint32_t id : ids) {
        const std::optional<SceneObject> found = scene.object(id);
        if (!found) throw Error("the scene has changed while it was drawn");
        const Entity& entity = found->owner;
        const bool is_classed_node = !found->class_node.empty();
        const Entity owner = inherits_classes && !is_classed_node ? class_owner_of(entity) : entity;
        std::size_t& instance = instances[owner][{owner == entity ? found->copy : 0, found->class_node}];
        if (instance == 0) instance = ++instance_count;
        objects.emplace_back(found->entity, found->node, found->copy, found->node_copy, instance,
                             is_classed_node ? found->class_id : owner.class_id(), matrix_text(entity.world_matrix()),
                             matrix_text(found->copy_matrix), is_crowd(entity));
    }
    return objects;
}

/// True if a copy of the scene is quickly made and uploaded.
bool is_light_to_copy(const Scene& scene) {
    constexpr std::size_t most_instances = 2048;
    if (scene.entity_count() > most_instances || scene.summary().instances > most_instances) return false;
    for (std::vector<Entity> left = scene.roots(); !left.empty();) {
        const Entity entity = left.back();
        left.pop_back();
        if (Terrain::of(entity) || Scatter::of(entity)) return false;
        std::ranges::copy(entity.children(), std::back_inserter(left));
    }
    return true;
}

}  // namespace

void bind_labels(nb::module_& module) {
    module.def("renumber_ids", renumber_ids, without_gil);
    module.def("run_lengths", all_run_lengths, without_gil);
    module.def("encode_grey_png", encode_mask);
    module.def("describe_objects", describe_objects, in_long_turn);
    module.def("is_light_to_copy", is_light_to_copy, in_turn);
}

}  // namespace oriel::python
