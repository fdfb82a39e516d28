#pragma once

#include <oriel/entity.h>
#include <oriel/loading.h>
#include <oriel/scatter_modifiers.h>
#include <oriel/surface_maps.h>

namespace oriel::inline v1 {

/// One plant or rock of a scatter.
struct ScatteredInstance {
    Transform transform;          ///< From its model's space to the world.
    std::uint32_t genus = 0;      ///< Its place in the list of genera.
    Color tint;                   ///< Multiplies its base colour.
    std::array<float, 4> data{};  ///< What material graphs read.
};

/// How fast a scatter's cells are made.
struct ScatterTiming {
    std::uint64_t candidates = 0;  ///< That went into the modifiers.
    std::uint64_t instances = 0;   ///< That came out.
    double seconds = 0;            ///< On one thread, up to batches that are ready to upload.
};

/// The rules by which an entity places plants and rocks around itself, in place of a model; see docs/scatter.md.
///
///     oriel::Scatter::create(scene.create("meadow"), R"({"size": [500, 500], "density": 8,
///         "genera": [{"nature": {"type": "grass"}}], "modifiers": [{"offset": {}}, {"sample": {}}]})");
///
/// This is a handle. Once the entity is gone or has no scatter, every function throws. One that throws changes nothing.
class Scatter {
public:
    /// The most candidates that one call of `instances` looks at.
    static constexpr std::uint64_t max_listed = 1 << 24;

    /// Gives a scatter to an entity that has no model, in place of any terrain or scatter. `json` is what a scene file
    /// has under "scatter", with paths relative to `folder`.
    static Scatter create(Entity entity, std::string_view json, const std::filesystem::path& folder = {},
                          const SceneOptions& options = {});
    /// That of an entity, also one from a scene file; nothing if it has none.
    static std::optional<Scatter> of(const Entity& entity);

    /// Replaces its rules. Only the cells that the change can affect are made again, and no file that it already uses
    /// is read again.
    void update(std::string_view json, const std::filesystem::path& folder = {}, const SceneOptions& options = {});
    /// Its rules, with absolute paths.
    std::string to_json() const;
    /// Takes it from its entity.
    void remove();

    /// The instances whose origins lie in a region of the world, whether or not any view is near. One on a face of the
    /// region counts only on its `min` side, so regions side by side share none.
    std::vector<ScatteredInstance> instances(const Bounds& region) const;
    /// Makes the cells under a region on this thread, as streaming does, and drops them.
    ScatterTiming measure(const Bounds& region) const;

private:
    explicit Scatter(Entity entity) : entity_(std::move(entity)) {}

    Entity entity_;
};

}  // namespace oriel::inline v1
