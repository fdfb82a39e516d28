// Posed copies of a model on a Stage, driven as a scene would drive them.
#pragma once

#include "asset/import/model_file.h"
#include "scene/animation/rig.h"
#include "support/gltf/builder.h"
#include "support/stage.h"

namespace oriel::test {

/// Copies of the first primitive of a model's first node.
class Puppets {
public:
    struct Copy {
        MeshId mesh{};
        InstanceId instance{};
        dmat4 world_from_model{1};
    };

    Puppets(Stage& stage, const Gltf& file)
        : stage_(stage),
          model_(load_model(file.write(ScratchFolder().path()))),
          material_(stage.add(*model_.meshes[0].primitives[0].material)) {
        stage.apply(command::AddMesh{source, model_.meshes[0].primitives[0].mesh});
    }

    Copy add(double seconds, const dmat4& world_from_model = dmat4(1)) {
        uint id = uint(source) + 1;
        while (!taken_.insert(id).second) ++id;
        Copy copy{.mesh = MeshId(id), .world_from_model = world_from_model};
        stage_.apply(command::AddPosedMesh{copy.mesh, source});
        copy.instance = stage_.place(copy.mesh, material_, send_pose(copy, seconds));
        return copy;
    }
    void pose(const Copy& copy, double seconds) { stage_.move(copy.instance, send_pose(copy, seconds)); }
    void remove(const Copy& copy) {
        stage_.apply(command::RemoveInstances{{copy.instance}});
        stage_.apply(command::RemoveMesh{copy.mesh});
        taken_.erase(uint(copy.mesh));
    }

    MaterialId material() const { return material_; }

    /// Clear of the ids that the stage hands out.
    static constexpr MeshId source{100};

private:
    /// Returns where its instance stands.
    dmat4 send_pose(const Copy& copy, double seconds) {
        const scene::ClipSample sample{0, seconds};
        rig_.evaluate({&sample, 1}, {}, pose_);
        const auto batch = std::make_shared<PoseBatch>();
        rig_.deform(pose_, 0, batch->values);
        batch->entries.push_back({copy.mesh, 0, rig_.deformed_bounds(0, 0, batch->values)});
        stage_.apply(command::PoseMeshes{batch});
        return copy.world_from_model * rig_.model_from_mesh(pose_, 0);
    }

    Stage& stage_;
    ModelData model_;
    scene::Rig rig_{model_};
    scene::Pose pose_;
    std::set<uint> taken_;
    MaterialId material_;
};

}  // namespace oriel::test
