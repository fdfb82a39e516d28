// A landform is a terrain or a scatter: geometry that an entity has in place of a model, and that is made piece by
// piece around the views. It stands at its entity's position in the world, and is neither turned nor scaled.
#pragma once

#include "scene/sync/streaming.h"

namespace oriel::scene {

class World;
class SavedFiles;
struct Channel;
struct Entity;
struct PlacedSpline;

using PlacedSplines = std::vector<std::shared_ptr<const PlacedSpline>>;

/// Streams one entity's landform to one renderer, and remembers what that renderer has been sent.
class Streamer {
public:
    virtual ~Streamer() = default;

    /// Sends the pieces that the step's views need, and adds a box to `disturbed` wherever a shadow may have changed.
    /// The world is settled and locked. The entity is shown, and its landform is of the kind that made this streamer,
    /// though it may have been edited since.
    virtual void update(World& world, uint entity, StreamingStep& step, std::vector<Box>& disturbed) = 0;

    /// Removes all that the streamer has sent. This is the last call, and comes before the world's own removal.
    virtual void remove() = 0;
};

/// A landform is immutable: an edit gives the entity a new one.
class Landform {
public:
    virtual ~Landform() = default;

    /// The landform's box, relative to the entity's position. Framing and clip planes use it. It may be empty.
    virtual Box bounds() const = 0;

    /// How many object ids its entity takes.
    virtual uint id_count() const { return 1; }

    virtual std::unique_ptr<Streamer> make_streamer(WorldId world, Channel& channel) const = 0;

    /// Returns the landform as it is drawn at `origin` among these splines, or null if that is as it is. `earlier` is
    /// the last such result for its entity, which may be used again.
    virtual std::shared_ptr<const Landform> shaped(const PlacedSplines& /*splines*/, const dvec3& /*origin*/,
                                                   const std::shared_ptr<const Landform>& /*earlier*/) const {
        return nullptr;
    }

    /// Fills in the landform's key in a scene file's entity.
    virtual void describe(Entity& entry, SavedFiles& files) const = 0;
};

}  // namespace oriel::scene
