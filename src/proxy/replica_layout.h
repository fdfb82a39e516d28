// What the replicas of a world have of their own. See replica_data.h.
#pragma once

#include <optional>
#include <vector>

#include "proxy/lens_data.h"
#include "proxy/object_frame_data.h"
#include "proxy/view.h"

namespace oriel {

/// A camera that every replica has.
struct ReplicaCamera {
    uint parent = no_parent;  // the node that it rides on
    Lens lens;                // a clip plane that is to be fitted lies at 0 or at infinity
    ViewProxy view;           // as it stands at first, in the world
    std::optional<LensShape> distortion;
};

/// The entities that differ between replicas are hidden in their world. Their instances there are the prototypes of
/// those of each replica, so that meshes, materials and animation reach the renderer as they always do.
struct ReplicaLayout {
    /// An entity that differs, an ancestor of one or of a camera's mount, or a link of a robot among those. Each has a
    /// NodeState in every replica.
    struct Node {
        uint parent = no_parent;
        uint shape = no_choice;  // its own geometry, if it differs and has any
        uint slot_count = 0;     // the parts of the largest shape that it may show
        uint object_id = 0;      // of a shape that it chooses
        InstanceState state;     // for its traits, and whether it casts shadows
    };
    struct Part {
        InstanceId prototype{};
        dmat4 node_from_part{1};
        dmat4 earlier_node_from_part{1};  // in the step before
        uint link = no_parent;            // if the part moves with a robot's link, the node that those two lead into
        // The space of its object positions, and the node that this moves with. A chosen shape has its node's first
        // part's.
        uint owner = 0;
        dmat4 owner_from_space{1};
    };
    /// The parts of an entity, or of a mesh or model that entities may choose.
    struct Shape {
        uint first_part = 0;
        uint part_count = 0;
        bool takes_material = false;  // that of the first part of the node's own shape
        float size = 1;               // see Traits::shape_size
    };
    struct Light {
        uint node = 0;
        bool follows_state = false;  // false for the lamp of a model
        LightData light;
        dmat4 node_from_light{1};
        std::optional<Box> housing;  // see command::SetLight; in the light's own space
    };

    std::vector<Node> nodes;
    std::vector<Part> parts;
    std::vector<Shape> shapes;  // those that can be chosen come first
    std::vector<Light> lights;
    std::vector<std::shared_ptr<const TextureData>> textures;
    std::shared_ptr<const std::vector<ObjectFrame>> object_frames;  // of what is shared; see ViewExtras
    Box shared_bounds;
    bool varies_materials = false;  // so that each instance needs a material of its own
    bool varies_environment = false;
    bool is_animated = false;  // the clock has been set
    // What any material of the world may have.
    bool has_base_textures = false;
    bool has_other_textures = false;
};

}  // namespace oriel
