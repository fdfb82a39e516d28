// The one life cycle of all that passes keep from frame to frame.
#pragma once

#include <memory>
#include <span>
#include <typeindex>
#include <vector>
#include "render/core/view_group.h"

namespace oriel {

/// The frame that is being drawn.
struct FrameInfo {
    std::span<const ViewGroup* const> groups;
    bool is_still = false;
    bool is_checked = false;  // true if it is drawn again when a queue overflows; known only when it is committed
};

/// A cache or a history. It overrides the events that it needs. A frame is `begin_frame`, any number of graphs, and
/// then either `commit` or `discard`.
class Persistent {
public:
    Persistent() = default;
    Persistent(const Persistent&) = delete;
    Persistent& operator=(const Persistent&) = delete;
    virtual ~Persistent() = default;

    virtual void begin_frame(const FrameInfo&) {}
    /// A graph has been submitted, so what its passes write will be there for the next.
    virtual void submitted() {}
    /// A queue of some graph overflowed, so what that graph drew may be incomplete.
    virtual void overflowed() {}
    /// The frame is final.
    virtual void commit(const FrameInfo&) {}
    /// The frame failed, and its last graph may not have been submitted.
    virtual void discard() {}
    /// A world is gone, and a new one may take its id.
    virtual void forget(WorldId) {}
};

/// Holds one Persistent of each type, and tells each of them of every event. Nothing lists the types.
class PersistentState {
public:
    /// The one of its type, which the first call makes from `arguments`.
    template <class State, class... Arguments>
    State& get(Arguments&&... arguments) {
        for (const auto& [type, state] : states_) {
            if (type == typeid(State)) return static_cast<State&>(*state);
        }
        auto made = std::make_unique<State>(std::forward<Arguments>(arguments)...);
        return static_cast<State&>(*states_.emplace_back(typeid(State), std::move(made)).second);
    }

    /// Hands those of some types that it has to another, which has none of them.
    template <class... States>
    void move_to(PersistentState& other) {
        for (auto& [type, state] : states_) {
            if (((type == typeid(States)) || ...)) other.states_.emplace_back(type, std::move(state));
        }
        std::erase_if(states_, [](const auto& entry) { return entry.second == nullptr; });
    }

    /// For example, `tell(&Persistent::forget, world)`.
    template <class Event, class... Arguments>
    void tell(Event event, const Arguments&... arguments) {
        for (const auto& [type, state] : states_) (*state.*event)(arguments...);
    }

private:
    std::vector<std::pair<std::type_index, std::unique_ptr<Persistent>>> states_;
};

}  // namespace oriel
