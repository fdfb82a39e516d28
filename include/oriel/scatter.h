#pragma once

#include <oriel/entity.h>
#include <oriel/loading.h>
#include <oriel/scatter_modifiers.h>
#include <oriel/surface_maps.h>

namespace oriel::inline v1 {

/// One plant or rock of a scatter.
struct ScatteredInstance {
    Transform transform;          ///< The transform from its model's space to world space.
    std::uint32_t genus = 0;      ///< The index of its genus in the scatter's list.
    Color tint;                   ///< Multiplies its base colour.
    std::array<float, 4> data{};  ///< The values that material graphs read as `instance_data`.
    std::uint32_t id = 0;  ///< Its value in the id picture, which all instances share unless the scatter has `own_ids`.
};

/// The result of `Scatter::measure`.
struct ScatterTiming {
    std::uint64_t candidates = 0;  ///< How many candidates went into the modifiers.
    std::uint64_t instances = 0;   ///< How many instances came out of them.
    double seconds = 0;            ///< The time on one thread, until the cells were ready to upload.
};

/// The rules by which an entity places plants and rocks around itself: see docs/reference/scatter.md.
///
///     oriel::Scatter::create(scene.create("meadow"), R"({"size": [500, 500], "density": 8,
///         "genera": [{"nature": {"type": "grass"}}], "modifiers": [{"offset": {}}, {"sample": {}}]})");
///
/// This is a handle. Every function throws once the entity is gone or has no scatter. A function that throws changes
/// nothing.
class Scatter {
public:
    /// The most candidates that one call of `instances` looks at.
    static constexpr std::uint64_t max_listed = 1 << 24;

    /// Gives a scatter to an entity that has no model, and replaces any terrain or scatter that it had. `json` is what
    /// a scene file has under "scatter", with paths relative to `folder`.
    static Scatter create(Entity entity, std::string_view json, const std::filesystem::path& folder = {},
                          const SceneOptions& options = {});
    /// Returns an entity's scatter, even if a scene file created it, or nothing if the entity has none.
    static std::optional<Scatter> of(const Entity& entity);

    /// Replaces the scatter's rules. Only the cells that the change can affect are rebuilt, and files that the scatter
    /// already uses are not read again.
    void update(std::string_view json, const std::filesystem::path& folder = {}, const SceneOptions& options = {});
    /// The scatter's rules as JSON, with absolute paths.
    std::string to_json() const;
    /// Removes the scatter from its entity.
    void remove();

    /// Returns the instances whose origins lie in a world-space region, whether or not a view is near. The region
    /// includes its `min` faces but not its `max` faces, so adjacent regions share no instance.
    std::vector<ScatteredInstance> instances(const Bounds& region) const;
    /// Times the building of the cells under a region, on this thread, and then discards them.
    ScatterTiming measure(const Bounds& region) const;

private:
    explicit Scatter(Entity entity) : entity_(std::move(entity)) {}

    Entity entity_;
};

}  // namespace oriel::inline v1
