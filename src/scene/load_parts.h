#pragma once

#include "asset/load_options.h"
#include "scene/load_materials.h"
#include "scene/parts.h"
#include "scene/scene_file.h"

namespace oriel::scene {

/// Makes entities of the entries of one scene file, whose paths are relative to `folder`.
class PartsLoader {
public:
    /// An entity before an update. What its keys still say is not made again.
    struct Earlier {
        Entity entry;
        Parts parts;
    };

    PartsLoader(std::filesystem::path folder, LoadOptions options, std::vector<std::string>& warnings);

    /// Errors begin with `place`.
    Parts load(const Entity& entry, const std::string& place, const dmat4& world_from_parent,
               const Earlier& earlier = nothing());

    std::shared_ptr<const ModelAsset> model_at(const std::filesystem::path& path);

    /// Counts parts against the limits of a scene file, and checks how far they reach.
    void admit(const Parts& parts, const std::string& place, const dmat4& world_from_entity);

    LoadedAssets& loaded() { return loaded_; }

private:
    static const Earlier& nothing();

    std::shared_ptr<const ModelAsset> load_geometry(const Entity& entry, const std::string& place,
                                                    const Earlier& earlier);
    void load_look(const Entity& entry, const std::string& place, const Earlier& earlier, Parts& parts);
    std::shared_ptr<const Landform> load_landform(const Entity& entry, const std::string& place, const dvec3& origin,
                                                  const Earlier& earlier);
    Projector load_decal(const DecalComponent& decal, const std::string& place);
    std::shared_ptr<const Copies> load_copies(const CopiesComponent& entry, const std::string& place);

    std::filesystem::path folder_;
    LoadOptions options_;
    std::vector<std::string>& warnings_;
    LoadedAssets loaded_;
    MaterialLoader materials_;
    std::uint64_t instance_count_ = 0;
    std::uint64_t light_count_ = 0;
    std::map<std::tuple<ShapeType, uint, float, float, float>, std::shared_ptr<const ModelAsset>> shapes_;
};

}  // namespace oriel::scene
