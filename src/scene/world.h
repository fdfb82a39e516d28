// A loaded scene: its models and where they stand.
#pragma once

#include "proxy/commands.h"
#include "proxy/settings.h"

namespace oriel::scene {

/// The most lights in a scene. Every pixel considers every light.
constexpr std::uint64_t max_lights = 4096;

/// One drawn mesh of a model: a node, or one of a node's GPU instances.
struct Piece {
    uint node = 0;
    uint node_copy = 0;
    dmat4 model_from_piece{1};
};

/// A model with its hierarchy multiplied out.
struct FlatModel {
    explicit FlatModel(ModelData source);

    const std::vector<ModelData::Primitive>& primitives(const Piece& piece) const {
        return model.meshes[*model.nodes[piece.node].mesh].primitives;
    }

    ModelData model;
    std::vector<dmat4> model_from_node;
    std::vector<Piece> pieces;
    std::uint64_t instance_count = 0;  // primitives of all pieces
    std::uint64_t triangle_count = 0;
    Box bounds;
};

/// An entity's model, in one place or many. Each piece of each copy has an id: copy by copy, from `first_id`.
struct Placement {
    std::string entity;
    std::shared_ptr<const FlatModel> model;
    std::shared_ptr<const MaterialData> material;  // unless null, replaces all of the model's
    std::vector<dmat4> world_from_copy;
    uint first_id = 0;
};

struct PlacedLight {
    LightData light;
    dmat4 world_from_light{1};
};

struct PlacedCamera {
    std::string name;
    std::string alias;  // in glTF, the node and the camera each have a name
    bool from_model = false;
    dvec3 eye{0};
    dmat3 world_from_view{1};
    Lens lens;  // `fit_clip_planes` chooses a near plane of 0, and an orthographic far plane at infinity
};

struct World {
    std::string source;  // what errors call it
    RenderSettings settings;
    Environment environment;
    std::vector<Placement> placements;  // in the order of their ids
    std::vector<PlacedLight> lights;
    std::vector<PlacedCamera> cameras;
    std::vector<std::string> warnings;
    std::uint64_t instance_count = 0;
    std::uint64_t triangle_count = 0;
    uint object_count = 0;  // the ids run from 1 to this
    Box bounds;
};

/// What an id names.
struct WorldObject {
    const Placement* placement = nullptr;
    const Piece* piece = nullptr;
    uint copy = 0;
};

std::optional<WorldObject> find_object(const World& world, uint id);

/// The camera with this name, or else with this index.
const PlacedCamera& find_camera(const World& world, std::string_view name);

}  // namespace oriel::scene
