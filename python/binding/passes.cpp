#include <oriel/vulkan.h>

#include <algorithm>

#include "shared_engine.h"

namespace oriel::python {
namespace {

using Words = Array<std::uint32_t, -1>;

std::vector<std::uint32_t> words_of(const Words& array) {
    return {array.data(), array.data() + array.size()};
}

void change_engine(SharedEngine& shared, const std::function<void(Engine&)>& change) {
    shared.use([&](Engine& engine) -> const PendingFrame* {
        change(engine);
        return nullptr;
    });
}

void add_pass(SharedEngine& shared, const std::string& name, const Words& spirv, bool is_ldr, const Words& parameters,
              const std::vector<std::string>& inputs, const std::optional<std::vector<Entity>>& chosen) {
    const auto reads = [&](std::string_view input) { return std::ranges::count(inputs, input) > 0; };
    CustomPass pass{.name = name,
                    .point = is_ldr ? PassPoint::ldr : PassPoint::hdr,
                    .spirv = words_of(spirv),
                    .parameters = [words = words_of(parameters)](const Settings&) { return PassParameters(words); },
                    .writes_color = true,
                    .reads_depth = reads("depth"),
                    .reads_normals = reads("normal"),
                    .reads_motion = reads("motion"),
                    .reads_ids = reads("ids"),
                    .reads_surfaces = reads("surface")};
    if (chosen) pass.chosen_entities = [entities = *chosen] { return entities; };
    change_engine(shared, [&](Engine& engine) { engine.add_pass(pass); });
}

}  // namespace

void bind_passes(nb::module_& module) {
    const auto given = nb::arg();
    module.def("add_pass", add_pass, given, given, given, given, given, given, nb::arg().none());
    module.def("remove_pass", [](SharedEngine& shared, const std::string& name) {
        change_engine(shared, [&](Engine& engine) { engine.remove_pass(name); });
    });
}

}  // namespace oriel::python
