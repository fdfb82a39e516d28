#include <algorithm>

#include "base/file.h"
#include "engine/checks.h"
#include "scene/io/edit.h"

namespace oriel::inline v1 {
namespace {

std::vector<MaterialGraph> graphs_of(const std::vector<const scene::MaterialAsset*>& materials) {
    std::vector<MaterialGraph> graphs;
    for (const scene::MaterialAsset* material : materials) {
        const auto graph = Internals::wrap<MaterialGraph>(material->instance().graph);
        if (graph && std::ranges::count(graphs, graph) == 0) graphs.push_back(graph);
    }
    return graphs;
}

std::shared_ptr<const MaterialGraphData> data_of(const MaterialGraph& graph) {
    const std::shared_ptr<const scene::GraphVersion> version = Internals::asset(graph)->version();
    return version->graph ? version->graph : std::make_shared<const MaterialGraphData>();
}

std::shared_ptr<scene::TextureFiles> texture_files(const SceneOptions& options) {
    return std::make_shared<scene::TextureFiles>(load_options(options).confine_to);
}

}  // namespace

scene::GraphInstance checked_instance(const MaterialDescription& description) {
    if (!description.graph) {
        if (description.graph_parameters.empty() && description.graph_textures.empty()) return {};
        fail("graph_parameters and graph_textures need a graph");
    }
    scene::GraphInstance instance{Internals::asset(description.graph)};
    for (const auto& [name, value] : description.graph_parameters) {
        const std::string label = fmt::format("the parameter \"{}\"", name);
        checked_number(value.size(), "the size of " + label, 1, max_loose_length);
        for (const float part : value)
            instance.parameters[name].push_back(checked_number(field_detail::widen(part), label));
    }
    for (const auto& [name, texture] : description.graph_textures) instance.textures[name] = Internals::asset(texture);
    const std::vector<std::string> faults = instance.graph->version()->remove_misfits(instance);
    if (!faults.empty()) fail("{}: {}", instance.graph->source(), faults.front());
    return instance;
}

std::vector<std::string> graph_warnings(const scene::World& world) {
    std::vector<std::string> warnings;
    const auto add = [&](std::string warning) {
        if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
    };
    for (const scene::MaterialAsset* material : scene::all_replacements(world)) {
        if (!material->instance().graph) continue;
        scene::GraphInstance instance = material->instance();
        const std::shared_ptr<const scene::GraphVersion> version = instance.graph->version();
        if (!version->graph) add(version->error);
        for (const std::string& fault : version->remove_misfits(instance))
            add(fmt::format("{}: {}", instance.graph->source(), fault));
    }
    return warnings;
}

std::vector<MaterialGraph> Scene::material_graphs() const {
    return graphs_of(scene::all_replacements(*Settled(Internals::state(*this)->world)));
}

std::vector<MaterialGraph> Entity::material_graphs() const {
    return graphs_of(scene::replacements_of(*Settled(Internals::world(*this)), index_));
}

MaterialGraph MaterialGraph::load(const std::filesystem::path& file, const SceneOptions& options) {
    return Internals::wrap<MaterialGraph>(scene::GraphAsset::load(file, file.parent_path(), texture_files(options)));
}

MaterialGraph MaterialGraph::parse(std::string_view json, const std::filesystem::path& folder,
                                   const SceneOptions& options) {
    return Internals::wrap<MaterialGraph>(scene::GraphAsset::parse(std::string(json), folder, texture_files(options)));
}

std::string MaterialGraph::vocabulary() {
    return material_graph_vocabulary();
}

std::string MaterialGraph::text() const {
    return Internals::asset(*this)->version()->text;
}

void MaterialGraph::update(std::string_view json) {
    Internals::asset(*this)->update(std::string(json));
}

std::filesystem::path MaterialGraph::file() const {
    return Internals::asset(*this)->file();
}

void MaterialGraph::save(const std::filesystem::path& file) {
    if (text().empty()) fail("{}: was not saved, since the graph has no text", file.string());
    check_replaceable(file, FileRole::graph);
    write_file(file, bytes_of(text()));
    std::error_code has_no_file;
    if (std::filesystem::equivalent(file, this->file(), has_no_file)) reload();
}

std::optional<std::string> MaterialGraph::error() const {
    const std::shared_ptr<const scene::GraphVersion> version = Internals::asset(*this)->version();
    return version->graph ? std::nullopt : std::optional(version->error);
}

std::vector<GraphParameter> MaterialGraph::parameters() const {
    const std::shared_ptr<const MaterialGraphData> graph = data_of(*this);
    std::vector<GraphParameter> parameters;
    for (const auto& [name, size, value] : graph->parameters) {
        parameters.push_back({name, {value.x, value.y, value.z, value.w}});
        parameters.back().value.resize(size);
    }
    return parameters;
}

std::vector<std::string> MaterialGraph::texture_names() const {
    const std::shared_ptr<const MaterialGraphData> graph = data_of(*this);
    std::vector<std::string> names(graph->textures.size());
    std::ranges::transform(graph->textures, names.begin(), &MaterialGraphData::Texture::name);
    return names;
}

bool MaterialGraph::reload() {
    return Internals::asset(*this)->reload(true);
}

}  // namespace oriel::inline v1
