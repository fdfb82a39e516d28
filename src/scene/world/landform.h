// What an entity may have in place of a model, and is made piece by piece around the views: a terrain or a scatter.
// It stands at its entity's position in the world, and is neither turned nor scaled.
#pragma once

#include "scene/sync/streaming.h"

namespace oriel::scene {

class World;
class SavedFiles;
struct Channel;
struct Entity;

/// What one renderer has been sent of one entity's landform.
class Streamer {
public:
    virtual ~Streamer() = default;

    /// The world is settled and held. The entity is shown, and has a landform of the kind that made this, though
    /// perhaps another one than before. Adds a box to `disturbed` wherever a shadow may have changed.
    virtual void update(World& world, uint entity, StreamingStep& step, std::vector<Box>& disturbed) = 0;

    /// Takes back all that it has sent. It is the last call, and comes before the world's own removal.
    virtual void remove() = 0;
};

/// Nothing changes one: an edit gives the entity another.
class Landform {
public:
    virtual ~Landform() = default;

    /// From the entity's position. Framing and clip planes go by it; it may be empty.
    virtual Box bounds() const = 0;

    virtual std::unique_ptr<Streamer> make_streamer(WorldId world, Channel& channel) const = 0;

    /// Fills in its key of a scene file's entity.
    virtual void describe(Entity& entry, SavedFiles& files) const = 0;
};

}  // namespace oriel::scene
