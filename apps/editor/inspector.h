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
    void draw_transform(Document& document);
    void draw_load_error(Document& document, const Entity& placeholder);
    void prepare_form(Document& document, const Entity& entity);

    Dialogs& dialogs_;
    Form form_;
    Draft draft_;
    bool changed_ = false;
    /// What a placeholder's buttons have asked for, which waits until the panel is drawn.
    std::function<void(Document&)> repair_;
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
