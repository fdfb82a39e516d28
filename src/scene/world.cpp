#include "scene/world.h"

#include <algorithm>

#include "base/error.h"
#include "base/spelling.h"

namespace oriel::scene {

FlatModel::FlatModel(ModelData source) : model(std::move(source)) {
    for (uint index = 0; index < model.nodes.size(); ++index) {
        const ModelData::Node& node = model.nodes[index];
        const dmat4 transform = (node.parent ? model_from_node[*node.parent] : dmat4(1)) * node.parent_from_node;
        model_from_node.push_back(transform);
        if (!node.mesh) continue;
        if (node.copies.empty()) pieces.push_back({index, 0, transform});
        for (uint copy = 0; copy < node.copies.size(); ++copy) {
            pieces.push_back({index, copy, transform * node.copies[copy]});
        }
    }
    for (const Piece& piece : pieces) {
        // A mesh scaled to a point draws nothing, and must not draw the framing toward itself.
        const bool has_extent = dmat3(piece.model_from_piece) != dmat3(0);
        for (const ModelData::Primitive& primitive : primitives(piece)) {
            ++instance_count;
            triangle_count += primitive.mesh->triangle_count;
            if (has_extent) bounds.add(transformed(primitive.mesh->bounds, piece.model_from_piece));
        }
    }
}

std::optional<WorldObject> find_object(const World& world, uint id) {
    if (id == 0 || id > world.object_count) return std::nullopt;
    const Placement& placement = *(std::ranges::upper_bound(world.placements, id, {}, &Placement::first_id) - 1);
    const std::vector<Piece>& pieces = placement.model->pieces;
    const uint offset = id - placement.first_id;
    return WorldObject{&placement, &pieces[offset % pieces.size()], uint(offset / pieces.size())};
}

const PlacedCamera& find_camera(const World& world, std::string_view name) {
    std::vector<std::string> names;
    for (const PlacedCamera& camera : world.cameras) {
        if (!name.empty() && (camera.name == name || camera.alias == name)) return camera;
        names.push_back(camera.name);
    }
    for (std::size_t index = 0; index < world.cameras.size(); ++index) {
        if (std::to_string(index) == name) return world.cameras[index];
    }
    fail("{}: no camera is named \"{}\"; {}", world.source, name, suggest(name, names));
}

}  // namespace oriel::scene
