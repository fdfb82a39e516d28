// Material graphs as assets: their files, their textures, their errors, and reloading them.
#pragma once

#include <shared_mutex>

#include "asset/material_graph/material_graph.h"
#include "scene/assets/texture_files.h"

namespace oriel::scene {

/// A graph as it was read at one time.
struct GraphVersion {
    std::string text;
    std::shared_ptr<const MaterialGraphData> graph;             // null if there is an error
    std::vector<std::shared_ptr<const TextureAsset>> textures;  // one for each of the graph's; null is white
    std::string error;
    bool edited = false;  // the text differs from that of the graph's file

    /// True if the graph has a texture of this name that it reads as sRGB.
    bool reads_color(const std::string& name) const;

    /// Makes an instance's material, or the error material if the graph has an error. Values that do not fit the graph
    /// are ignored.
    MaterialData material_for(const GraphInstance& instance) const;

    /// Removes an instance's values that name nothing in the graph or have the wrong size, and returns a message for
    /// each. Everything fits a graph that has an error.
    std::vector<std::string> remove_misfits(GraphInstance& instance) const;
};

class GraphAsset {
public:
    using Parser = MaterialGraphData (*)(std::string_view json, std::string_view source);

    /// Loads a graph, whose textures are looked for in `folder`. Throws if the file cannot be read; any other error
    /// goes into GraphVersion::error.
    static std::shared_ptr<GraphAsset> load(const std::filesystem::path& file, const std::filesystem::path& folder,
                                            std::shared_ptr<TextureFiles> textures,
                                            Parser parser = parse_material_graph);
    static std::shared_ptr<GraphAsset> parse(std::string text, const std::filesystem::path& folder,
                                             std::shared_ptr<TextureFiles> textures);

    std::shared_ptr<const GraphVersion> version() const;

    /// Reads the graph's files again, and announces its users if it has changed. Unless `surely`, it reads them only if
    /// one of their stamps has changed. Any thread may call it.
    bool reload(bool surely);

    /// Replaces the graph's text, and announces its users if the text has changed.
    void update(std::string text);

    /// The graph's file, which is empty if the graph was given as text.
    const std::filesystem::path& file() const { return file_; }
    const std::filesystem::path& folder() const { return folder_; }
    /// The name that messages give the graph.
    const std::string& source() const { return source_; }

    Users users;

private:
    static std::shared_ptr<GraphAsset> begin(const std::filesystem::path& folder,
                                             std::shared_ptr<TextureFiles> textures);
    std::string read_text();
    GraphVersion build(std::string text);
    bool publish(GraphVersion fresh);

    std::filesystem::path file_;
    std::filesystem::path folder_;
    std::string source_ = "the material graph";
    std::shared_ptr<TextureFiles> textures_;
    Parser parser_ = parse_material_graph;

    std::mutex reading_;  // guards the next two
    std::string file_text_;
    std::map<std::filesystem::path, FileStamp> stamps_;
    mutable std::mutex mutex_;
    std::shared_ptr<const GraphVersion> version_;
};

/// Reloads every living graph whose files have changed. It looks at most four times a second.
void poll_graphs();

/// No graph changes while the returned lock is held, so a material keeps its kind from the settling of a world to its
/// sending.
std::shared_lock<std::shared_mutex> hold_graphs();

}  // namespace oriel::scene
