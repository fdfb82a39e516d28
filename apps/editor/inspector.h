// The panels for the selected entities and for the scene's settings.
#pragma once

#include "editor/document.h"
#include "editor/draft.h"
#include "editor/form.h"
#include "editor/space.h"

namespace oriel::editor {

class Inspector {
public:
    explicit Inspector(Dialogs& dialogs) : dialogs_(dialogs), form_(dialogs) {}

    void draw(Document& document);
    /// Writes what has been changed. Call it in every frame, also while the panel is hidden.
    void settle(Document& document);

private:
    void draw_name();
    FieldState state_of(const std::string& pointer, FieldState state = {}) const;
    void take_choice(const std::string& pointer, LabelChoice choice);
    glm::bvec3 vector_row(const char* key, const char* help, dvec3& vector, double speed, const char* format);
    void draw_transform(Document& document);
    void draw_load_error(Document& document, const Entity& placeholder);
    void prepare_form(Document& document, const Entity& entity);

    Dialogs& dialogs_;
    Form form_;
    Draft draft_;
    bool changed_ = false;
    /// What a button or a label's menu has asked for, which waits until the panel is drawn.
    std::function<void(Document&)> asked_;
    std::optional<Json::json_pointer> given_to_all_;
    // Angles are kept as they were typed for as long as they give the entity's rotation.
    dvec3 degrees_{0};
    dquat rotation_ = dquat::wxyz(1, 0, 0, 0);
};

class SettingsPanel {
public:
    explicit SettingsPanel(Dialogs& dialogs) : form_(dialogs) {}

    void draw(Document& document);
    void settle(Document& document);

private:
    Json schema_;
    std::uint64_t schema_document_ = 0;  ///< A scene may declare settings, so each document gets its own schema.
    Form form_;
    Draft draft_;
    bool changed_ = false;
};

}  // namespace oriel::editor
