#include "scene/assets/graph_asset.h"

#include <algorithm>
#include <chrono>

#include "asset/input_limits.h"
#include "base/error.h"
#include "base/file.h"
#include "base/spelling.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

struct Watched {
    std::mutex mutex;
    std::vector<std::weak_ptr<GraphAsset>> graphs;
    std::chrono::steady_clock::time_point next_look;
    std::shared_mutex changing;
};

Watched& watched() {
    static Watched all;
    return all;
}

std::shared_ptr<GraphAsset> watch(std::shared_ptr<GraphAsset> graph) {
    Watched& all = watched();
    const std::scoped_lock lock(all.mutex);
    if (all.graphs.size() == all.graphs.capacity())
        std::erase_if(all.graphs, [](const auto& own) { return own.expired(); });
    all.graphs.push_back(graph);
    return graph;
}

template <class Item>
const Item* named(const std::vector<Item>& items, const std::string& name) {
    const auto found = std::ranges::find(items, name, &Item::name);
    return found == items.end() ? nullptr : &*found;
}

template <class Item>
std::string lacks(const std::vector<Item>& items, std::string_view kind, const std::string& name) {
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), &Item::name);
    return fmt::format("no {} of the graph is named \"{}\"; {}", kind, name, suggest(name, names));
}

/// True if a text looks like a graph. Nothing of any other file may show in a message, in an editor or in a saved
/// scene.
bool is_meant_as_graph(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    if (first == std::string_view::npos || (text[first] != '{' && text[first] != '/')) return false;
    return std::ranges::any_of(std::array{"\"nodes\"", "\"outputs\""},
                               [&](const char* key) { return text.find(key) != std::string_view::npos; });
}

}  // namespace

bool GraphVersion::reads_color(const std::string& name) const {
    const MaterialGraphData::Texture* texture = graph ? named(graph->textures, name) : nullptr;
    return texture && texture->srgb;
}

MaterialData GraphVersion::material_for(const GraphInstance& instance) const {
    if (!graph) return error_material();
    MaterialData material = instance_of(graph);
    for (std::size_t i = 0; i < graph->parameters.size(); ++i) {
        const auto own = instance.parameters.find(graph->parameters[i].name);
        if (own == instance.parameters.end() || own->second.size() != graph->parameters[i].size) continue;
        for (int part = 0; part < std::ssize(own->second); ++part) {
            material.graph_parameters[i][part] = float(own->second[part]);
        }
    }
    for (std::size_t i = 0; i < textures.size(); ++i) {
        const auto own = instance.textures.find(graph->textures[i].name);
        const TextureAsset* texture = own == instance.textures.end() ? textures[i].get() : own->second.get();
        if (!texture) continue;
        material.graph_textures[i].texture = texture->in_space(graph->textures[i].srgb);
        if (!texture->mips) material.graph_textures[i].sampler.mips = MipFilter::none;
    }
    return material;
}

std::vector<std::string> GraphVersion::remove_misfits(GraphInstance& instance) const {
    std::vector<std::string> faults;
    if (!graph) return faults;
    std::erase_if(instance.parameters, [&](const auto& entry) {
        const auto& [name, value] = entry;
        const MaterialGraphData::Parameter* parameter = named(graph->parameters, name);
        if (parameter && parameter->size == value.size()) return false;
        faults.push_back(parameter ? fmt::format("the graph's parameter \"{}\" has {} numbers, but was given {}", name,
                                                 parameter->size, value.size())
                                   : lacks(graph->parameters, "parameter", name));
        return true;
    });
    std::erase_if(instance.textures, [&](const auto& entry) {
        if (named(graph->textures, entry.first)) return false;
        faults.push_back(lacks(graph->textures, "texture", entry.first));
        return true;
    });
    return faults;
}

std::shared_ptr<GraphAsset> GraphAsset::begin(const fs::path& folder, std::shared_ptr<TextureFiles> textures) {
    auto asset = std::make_shared<GraphAsset>();
    asset->folder_ = folder.empty() ? fs::current_path() : fs::absolute(folder);
    asset->textures_ = std::move(textures);
    return asset;
}

std::shared_ptr<GraphAsset> GraphAsset::load(const fs::path& file, const fs::path& folder,
                                             std::shared_ptr<TextureFiles> textures, Parser parser) {
    if (file.empty()) fail("the name of the material graph's file is empty");
    const std::shared_ptr<GraphAsset> asset = begin(folder, std::move(textures));
    asset->file_ = fs::absolute(file);
    asset->source_ = file.string();
    asset->parser_ = parser;
    asset->version_ = std::make_shared<const GraphVersion>(asset->build(asset->read_text()));
    return watch(asset);
}

std::shared_ptr<GraphAsset> GraphAsset::parse(std::string text, const fs::path& folder,
                                              std::shared_ptr<TextureFiles> textures) {
    const std::shared_ptr<GraphAsset> asset = begin(folder, std::move(textures));
    asset->version_ = std::make_shared<const GraphVersion>(asset->build(std::move(text)));
    return watch(asset);
}

// A file is stamped before it is read, so a save in between is seen at the next look.
std::string GraphAsset::read_text() {
    stamps_.emplace(file_, FileStamp(file_));
    const InputFile file(file_, textures_->confine_to(), FileRole::graph);
    return file_text_ = text_of(file.read(limits::graph_file_bytes, "a material graph"));
}

GraphVersion GraphAsset::build(std::string text) {
    GraphVersion version{.text = std::move(text)};
    version.edited = !file_.empty() && version.text != file_text_;
    std::string place;
    try {
        auto graph = std::make_shared<const MaterialGraphData>(parser_(version.text, source_));
        for (const MaterialGraphData::Texture& texture : graph->textures) {
            version.textures.emplace_back();
            if (texture.file.empty()) continue;
            place = fmt::format("{}: the texture \"{}\": ", source_, texture.name);
            const fs::path image = resolve(folder_, texture.file, textures_->confine_to());
            stamps_.emplace(image, FileStamp(image));
            version.textures.back() = textures_->load(image, texture.srgb);
        }
        version.graph = std::move(graph);
    } catch (const Error& error) {
        version.error = printable(place) + error.what();
        if (!file_.empty() && !version.edited && place.empty() && !is_meant_as_graph(version.text)) {
            version = {
                .error = printable(source_ + ": is not a material graph, which is JSON with \"nodes\" or \"outputs\"")};
        }
    }
    return version;
}

std::shared_ptr<const GraphVersion> GraphAsset::version() const {
    const std::scoped_lock lock(mutex_);
    return version_;
}

bool GraphAsset::reload(bool surely) {
    const std::scoped_lock reading(reading_);
    const auto is_unchanged = [](const auto& entry) { return FileStamp(entry.first) == entry.second; };
    if (!surely && std::ranges::all_of(stamps_, is_unchanged)) return false;
    stamps_.clear();
    const std::shared_ptr<const GraphVersion> old = version();
    const bool keeps_edits = old->edited && !surely;
    if (keeps_edits) stamps_.emplace(file_, FileStamp(file_));
    GraphVersion fresh;
    try {
        fresh = build(file_.empty() || keeps_edits ? old->text : read_text());
    } catch (const Error& error) {
        fresh.error = error.what();
    }
    return publish(std::move(fresh));
}

void GraphAsset::update(std::string text) {
    const std::scoped_lock reading(reading_);
    publish(build(std::move(text)));
}

bool GraphAsset::publish(GraphVersion fresh) {
    const auto contents = [](const GraphVersion& one) {
        return std::tie(one.text, one.textures, one.error, one.edited);
    };
    if (contents(fresh) == contents(*version())) return false;
    const std::scoped_lock changing(watched().changing);
    {
        const std::scoped_lock lock(mutex_);
        version_ = std::make_shared<const GraphVersion>(std::move(fresh));
    }
    users.announce();
    return true;
}

void poll_graphs() {
    constexpr std::chrono::milliseconds interval(250);
    Watched& all = watched();
    std::vector<std::weak_ptr<GraphAsset>> graphs;
    {
        const std::scoped_lock lock(all.mutex);
        const auto now = std::chrono::steady_clock::now();
        if (now < all.next_look) return;
        all.next_look = now + interval;
        graphs = all.graphs;
    }
    for (const std::weak_ptr<GraphAsset>& held : graphs) {
        if (const std::shared_ptr<GraphAsset> graph = held.lock()) graph->reload(false);
    }
}

std::shared_lock<std::shared_mutex> hold_graphs() {
    return std::shared_lock(watched().changing);
}

}  // namespace oriel::scene
