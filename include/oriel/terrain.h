// Terrain: ground from a heightmap or from noise, which streams around the views, and can be sculpted and painted.
#pragma once

#include <oriel/entity.h>
#include <oriel/loading.h>

#include <span>

namespace oriel::inline v1 {

/// A round dab on a terrain.
struct Brush {
    double x = 0;         ///< Its centre, in the world.
    double z = 0;         ///< Likewise.
    double radius = 1;    ///< In metres.
    double hardness = 0;  ///< The share of the radius in which it has its full strength, from 0 to 1.
    double strength = 1;  ///< How far it goes toward its goal, from 0 to 1.
};

/// A point of a terrain.
struct Ground {
    double height = 0;  ///< In the world, on the triangles of the finest level of detail.
    Vec3 normal;        ///< Smooth, as it is shaded.
};

/// The terrain of an entity. It is centred on the entity's position, and is neither turned nor scaled with it. All
/// positions here are in the world. Using it throws once the entity, or its terrain, is gone.
///
/// `json` is what a scene file holds under "terrain", and its files are relative to `folder`.
class Terrain {
public:
    /// Gives a terrain to an entity that has no model, in place of any terrain or scatter.
    static Terrain create(Entity entity, std::string_view json, const std::filesystem::path& folder = {},
                          const SceneOptions& options = {});
    /// Nothing if the entity has none.
    static std::optional<Terrain> of(const Entity& entity);

    /// Replaces its description, and keeps what has been sculpted and painted. Throws if that would be lost, and then
    /// leaves the terrain as it was.
    void update(std::string_view json, const std::filesystem::path& folder = {}, const SceneOptions& options = {});
    /// Its description, with absolute paths and without its edits.
    std::string to_json() const;
    /// Takes it from its entity.
    void remove();

    /// Nothing beyond its rim.
    std::optional<Ground> ground_at(double x, double z) const;
    /// A mask's value, or a layer's share by rules and paint, from 0 to 1.
    double paint_at(std::string_view name, double x, double z) const;

    /// Its samples along X and along Z.
    Size resolution() const;
    /// Replaces all its heights, in metres above the entity, row by row from the lowest Z.
    void set_heights(std::span<const float> heights);

    /// Lifts the ground, or with negative metres, digs.
    void raise(const Brush& brush, double metres);
    /// Levels it to a height.
    void flatten(const Brush& brush, double height);
    /// Evens out each sample with its neighbours.
    void smooth(const Brush& brush);
    /// Moves a mask, or the painted weight of a layer, toward a value from 0 to 1. A painted layer covers those that
    /// the rules put there; painting it with 0 gives the place back to them.
    void paint(std::string_view name, const Brush& brush, double value = 1);

private:
    explicit Terrain(Entity entity) : entity_(std::move(entity)) {}

    Entity entity_;
};

}  // namespace oriel::inline v1
