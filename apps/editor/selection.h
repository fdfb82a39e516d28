#pragma once

#include <oriel/oriel.h>

#include <set>

namespace oriel::editor {

/// The chosen entities. The last to be chosen leads: the inspector shows it, and the gizmo stands on it.
class Selection {
public:
    const std::set<Entity>& all() const { return all_; }
    std::optional<Entity> lead() const { return lead_; }
    bool contains(const Entity& entity) const { return all_.contains(entity); }
    std::uint64_t revision() const { return revision_; }

    void clear() {
        all_.clear();
        lead_.reset();
        ++revision_;
    }
    void add(const Entity& entity) {
        all_.insert(entity);
        lead_ = entity;
        ++revision_;
    }
    void set(const Entity& entity) {
        clear();
        add(entity);
    }
    void toggle(const Entity& entity) {
        if (!all_.erase(entity)) return add(entity);
        mend_lead();
    }
    void forget_the_dead() {
        if (std::erase_if(all_, [](const Entity& entity) { return !entity.alive(); }) > 0) mend_lead();
    }

    /// The selected entities that have no selected ancestor, so that none is moved or copied twice.
    std::vector<Entity> topmost() const {
        std::vector<Entity> entities;
        for (const Entity& entity : all_) {
            std::optional<Entity> above = entity.parent();
            while (above && !contains(*above)) above = above->parent();
            if (!above) entities.push_back(entity);
        }
        return entities;
    }

private:
    void mend_lead() {
        if (lead_ && !contains(*lead_)) lead_ = all_.empty() ? std::nullopt : std::optional(*all_.rbegin());
        ++revision_;
    }

    std::set<Entity> all_;
    std::optional<Entity> lead_;
    std::uint64_t revision_ = 0;
};

}  // namespace oriel::editor
