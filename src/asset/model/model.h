#pragma once

#include <map>
#include <numbers>
#include <optional>
#include <string>

#include "asset/model/animation.h"
#include "asset/model/joint.h"
#include "asset/model/material.h"
#include "asset/model/mesh.h"

namespace oriel {

/// A bit for each of the visibility layers, on which entities lie and which masks select.
constexpr uint all_layers = (1u << 24) - 1;

/// A light, shining down its -Z axis.
struct LightData {
    LightType type = LightType::point;
    vec3 color{1};
    float intensity = 1;  // lux for a directional light, else candela
    float range = 0;      // metres; 0 is unlimited
    float inner_cone_radians = 0;
    float outer_cone_radians = std::numbers::pi_v<float> / 4;

    // Model files do not store the rest.
    bool casts_shadows = true;
    float radius = 0;                   // of a point or spot light, in metres
    float angle_radians = 0;            // the angular diameter of a directional light
    vec2 size{1};                       // of a rectangle, in metres
    uint visibility_mask = all_layers;  // the layers that it lights

    bool operator==(const LightData&) const = default;
};

/// A camera's projection. It looks down -Z, and the aspect ratio of the image sets its width.
struct Lens {
    bool orthographic = false;
    double vertical_fov_radians = std::numbers::pi / 4;
    double height = 2;  // the height of an orthographic view, in metres
    double near = 0.01;
    double far = std::numeric_limits<double>::infinity();  // finite in an orthographic view
    double aspect_ratio = 0;  // a narrower image widens its view to show a frame of this shape; 0 is none
};

/// A cooked model, ready to draw, with the nodes of its default scene in one list.
struct ModelData {
    struct Primitive {
        std::shared_ptr<const ClusterMesh> mesh;
        std::shared_ptr<const MaterialData> material;  // never null
        /// By index into `variants`. A variant that is not listed uses `material`.
        std::map<uint, std::shared_ptr<const MaterialData>> variant_materials;
    };
    struct Mesh {
        std::vector<Primitive> primitives;
    };
    struct Node {
        std::string name;
        std::optional<uint> parent;  // always an earlier node
        dmat4 parent_from_node{1};
        std::optional<uint> mesh;
        std::vector<dmat4> copies;  // node_from_copy of each GPU instance; empty draws the mesh once
        std::optional<LightData> light;
        std::optional<Lens> camera;
        std::string camera_name;
        std::optional<uint> skin;          // if set, the joints alone position the mesh
        std::vector<float> morph_weights;  // the rest weight of each morph target of the mesh
        std::optional<NodeTrs> trs;        // parent_from_node, decomposed; set if a clip animates the node
    };

    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<std::string> warnings;
    std::vector<SkinData> skins;
    std::vector<ClipData> clips;
    std::vector<std::vector<float>> tracks;  // the times and values that channels share
    std::vector<std::string> variants;       // the names of the model's material variants
    std::vector<JointData> joints;
    /// True if the model's +Y is meant to point up. False if its format names no up axis.
    bool has_up_axis = true;
};

}  // namespace oriel
