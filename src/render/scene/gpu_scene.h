#pragma once

#include <span>

#include "gpu/graph.h"
#include "render/scene/clocks.h"
#include "render/scene/decal_store.h"
#include "render/scene/deform/poses.h"
#include "render/scene/effect_store.h"
#include "render/scene/graph/graph_shaders.h"
#include "render/scene/instances.h"
#include "render/scene/replica_buffers.h"
#include "render/scene/scatter/scatter_store.h"
#include "render/scene/terrain/strokes.h"

namespace oriel {

/// The scene as one frame's graph sees it.
struct SceneHandles {
    gpu::Buffer instances;
    gpu::Buffer cells;
    gpu::Buffer meshes;  // stands for the mesh blocks too, and `materials` for the textures: neither ever changes
    gpu::Buffer materials;
    gpu::Buffer tints;
    gpu::Buffer previous;       // PreviousTransforms; absent if nothing has ever moved
    gpu::Buffer posed;          // deformed vertices; absent without posed meshes
    gpu::Buffer scatter;        // ScatterCells; absent without any
    gpu::Buffer object_frames;  // see ReplicaBuffers
    gpu::Buffer caster_boxes;   // by instance slot
    ChangeRing changes;
    uint scatter_cell_count = 0;
    uint step = 0;
    uint cell_count = 0;
    uint tree_depth = 0;
    uint first_replica_instance = 0;  // see ReplicaBuffers
    uint replica_instance_count = 0;
    std::span<const MasterInUse> masters;  // in their order; it holds while the frame is declared
    DecalStore* decals = nullptr;
    GraphShaders* graph_shaders = nullptr;
    const Clocks* clocks = nullptr;
    const EffectStore* effects = nullptr;
    bool any_programmed = false;  // whether anything opaque has an alpha test or a vertex offset
    bool any_translucent = false;
    bool any_spreads = false;
    uint unused_textures = 0;  // see GpuScene
    bool any_single_sided = false;
    bool any_double_sided = false;

    SceneTables read(gpu::Pass& pass) const {
        return {pass.read(instances), pass.read(cells), pass.read(meshes), pass.read(materials),
                pass.read(posed),     pass.read(tints), pass.read(scatter)};
    }

    /// A shader that fetches vertices, as it must be to run the material graphs in use.
    const gpu::Shader& with_graphs(const gpu::Shader& shader, GraphCode code) const {
        return graph_shaders->get(shader, code, masters);
    }

    /// The constant `scene_features` of every shader that fetches instances.
    uint features() const {
        return (posed ? scene_has_poses : 0) | (scatter ? scene_has_scatter : 0) |
               (any_spreads ? 0 : scene_lacks_spreads);
    }
    /// The same for a shader that evaluates materials.
    uint shading_features() const { return features() | unused_textures; }
};

/// The GPU's persistent copy of every world's geometry.
class GpuScene {
public:
    explicit GpuScene(gpu::Device& device) : device_(device), uploader_(device) {}

    /// Ignores the commands that are not about geometry.
    void apply(const Command& command);

    /// Declares the passes that bring the GPU up to date. Each graph gets them until `sent` is called. The handles
    /// describe the scene as though it also had instances with the flags of `more_kinds`.
    SceneHandles prepare(gpu::Graph& graph, std::span<const uint> more_kinds = {});

    /// Says that the graph of the last `prepare` has been submitted.
    void sent() {
        instances_.sent();
        changes_.sent();
        poses_.sent();
        strokes_.sent();
    }

    /// The image that materials show for a texture; for a captured one, what a view draws into.
    gpu::SharedImage image_of(const std::shared_ptr<const TextureData>& texture) {
        return materials_.image_of(texture, device_, uploader_);
    }

    std::uint64_t triangle_count(WorldId world) {
        return instances_.triangle_count(world) + scatter_.triangle_count(world);
    }

    /// While this is set, every graph sees these tables in place of the scene's own.
    const ReplicaBuffers* replicas = nullptr;
    /// The bits of `scene_features` for the textures that no view of the next graphs can show.
    uint unused_textures = 0;

    /// True if any instance of any world is translucent.
    bool any_translucent() const;
    const DecalStore& decals() const { return decals_; }
    Materials& materials() { return materials_; }
    GraphShaders& graph_shaders() { return graph_shaders_; }
    Meshes& meshes() { return meshes_; }
    InstanceStore& instances() { return instances_; }
    const ScatterStore& scatter() const { return scatter_; }
    const Clocks& clocks() const { return clocks_; }
    const EffectStore& effects() const { return effects_; }
    gpu::Uploader& uploader() { return uploader_; }

private:
    gpu::Device& device_;
    gpu::Uploader uploader_;
    Meshes meshes_;
    Poses poses_{meshes_};
    Materials materials_;
    ChangedBoxes changes_;
    InstanceStore instances_{meshes_, materials_};
    ScatterStore scatter_{device_, uploader_, meshes_, materials_, changes_};
    Strokes strokes_;
    DecalStore decals_{materials_};
    std::vector<MasterInUse> masters_;
    GraphShaders graph_shaders_{device_};
    Clocks clocks_;
    EffectStore effects_;
};

}  // namespace oriel
