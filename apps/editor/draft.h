#pragma once

#include "editor/document.h"
#include "editor/json.h"

namespace oriel::editor {

/// The JSON behind a form. What the library refuses stays here beside its error, so that the user can go on to mend it.
/// The valid changes are applied meanwhile.
class Draft {
public:
    Json json;

    /// Reads the JSON again if the document has changed. The subject is an entity, or with a default handle, the
    /// settings. Refused values stay for as long as the subject is the same, and nothing else edits its fields.
    void follow(const Document& document, const Entity& subject);
    /// Has the next write give the subject's value of a field to the other selected entities.
    void give_to_all(const Json::json_pointer& field);
    /// Writes a change at once, but for typing and for slow writes, which wait until the user lets go. Call it in every
    /// frame.
    void settle(Document& document, bool changed);

    const Entity& subject() const { return subject_; }
    /// The subject, and then the entities that are selected with it. `json` holds the keys that they have in common.
    const std::vector<Entity>& entities() const { return entities_; }
    const std::set<std::string>& mixed() const { return mixed_; }
    const std::string& error() const { return error_; }
    /// Drops the refused values.
    void discard();

private:
    bool is_of_settings() const { return subject_ == Entity(); }
    /// The JSON of the settings, or of each entity.
    std::vector<Json> read(const Document& document) const;
    void apply(Document& document, const Json& value) const;
    void write(Document& document);

    std::uint64_t document_id_ = 0;
    Entity subject_;
    std::vector<Entity> entities_;
    std::uint64_t selection_revision_ = 0;
    double seconds_ = 0;
    // What each entity held when it was read, and `json` as it was then.
    std::vector<Json> originals_;
    Json common_;
    std::set<std::string> mixed_;
    std::uint64_t revision_ = 0;
    std::size_t allowed_count_ = 0;  ///< How many folders were allowed at the last write.
    Json accepted_;                  ///< `json` without what is refused.
    std::vector<Json> written_;      ///< What `read` gave once that was applied, without the transforms.
    std::string error_;
    std::string left_out_;  ///< Names what is refused, for the message of a save.
    bool is_waiting_ = false;
    bool is_slow_ = false;
};

}  // namespace oriel::editor
