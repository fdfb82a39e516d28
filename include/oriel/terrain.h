// Terrain: ground from a heightmap or from noise, which streams around the views, and can be sculpted and painted.
#pragma once

#include <oriel/entity.h>
#include <oriel/loading.h>

#include <span>

namespace oriel::inline v1 {

/// One round stamp of a brush on a terrain.
struct Brush {
    double x = 0;         ///< The world-space X of the centre.
    double z = 0;         ///< The world-space Z of the centre.
    double radius = 1;    ///< The radius in metres.
    double hardness = 0;  ///< The fraction of the radius that has full strength, from 0 to 1.
    double strength = 1;  ///< How far the stamp moves values toward their target, from 0 to 1.
};

/// A point of a terrain.
struct Ground {
    double height = 0;  ///< The world-space height, on the triangles of the finest level of detail.
    Vec3 normal;        ///< The smooth normal that shading uses.
};

/// The terrain of an entity. It is centred on the entity's position, and is neither turned nor scaled with it. All
/// positions here are in the world. Using it throws once the entity, or its terrain, is gone.
///
/// `json` is what a scene file holds under "terrain", and its files are relative to `folder`.
class Terrain {
public:
    /// Gives a terrain to an entity that has no model, and replaces any terrain or scatter that it had.
    static Terrain create(Entity entity, std::string_view json, const std::filesystem::path& folder = {},
                          const SceneOptions& options = {});
    /// Returns an entity's terrain, or nothing if it has none.
    static std::optional<Terrain> of(const Entity& entity);

    /// Replaces the terrain's description, and keeps its sculpting and paint. If those edits would be lost, it throws
    /// and leaves the terrain as it was.
    void update(std::string_view json, const std::filesystem::path& folder = {}, const SceneOptions& options = {});
    /// The terrain's description as JSON, with absolute paths and without its edits.
    std::string to_json() const;
    /// Removes the terrain from its entity.
    void remove();

    /// The height and normal at a point, or nothing beyond the terrain's edge.
    std::optional<Ground> ground_at(double x, double z) const;
    /// The value of a mask at a point, or the share that a layer has there by its rules and paint. It is from 0 to 1.
    double paint_at(std::string_view name, double x, double z) const;

    /// The number of height samples along X and along Z.
    Size resolution() const;
    /// Replaces all heights, in metres above the entity, row by row from the lowest Z.
    void set_heights(std::span<const float> heights);

    /// Raises the ground under the brush. Negative metres lower it.
    void raise(const Brush& brush, double metres);
    /// Moves the ground under the brush toward a height.
    void flatten(const Brush& brush, double height);
    /// Averages each sample under the brush with its neighbours.
    void smooth(const Brush& brush);
    /// Moves a mask, or the painted weight of a layer, toward a value from 0 to 1. A painted layer covers the layers
    /// that the rules put there, and painting it with 0 uncovers them again.
    void paint(std::string_view name, const Brush& brush, double value = 1);

private:
    explicit Terrain(Entity entity) : entity_(std::move(entity)) {}

    Entity entity_;
};

}  // namespace oriel::inline v1
