// HUDs, menus and widgets: changing their documents, and giving them input.
#pragma once

#include <oriel/frame.h>

namespace oriel::inline v1 {

/// Where an element lies in its document, in that document's pixels.
struct UiBox {
    float x = 0;       ///< The left edge, from the document's left.
    float y = 0;       ///< The top edge, from the document's top.
    float width = 0;   ///< The width, including padding.
    float height = 0;  ///< The height, including padding.
};

/// A handle to the elements of an entity's `ui` component. Elements are named by their ids, and the empty id is the
/// root. `Entity::set` changes the document's other fields. For an unknown id, a function throws and changes nothing.
///
///     oriel::UiDocument hud(scene.create("hud"));
///     hud.add("", "bar", "health").set("health", "value", 0.8);
class UiDocument {
public:
    /// Names the entity's document, and adds a `ui` component if the entity has none.
    explicit UiDocument(const Entity& entity);

    /// Appends a child of the type "box", "text", "image", "bar" or "button". Its id must be new and not empty.
    UiDocument& add(std::string_view parent, std::string_view type, std::string_view id);
    /// Removes an element and its children. Throws for the root.
    UiDocument& remove(std::string_view id);

    /// Sets a field of an element, as `Settings::set` does.
    UiDocument& set(std::string_view id, std::string_view field, std::string_view value);
    /// Sets a numeric or boolean field of an element.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    UiDocument& set(std::string_view id, std::string_view field, Number value) {
        return set_number(id, field, static_cast<double>(value));
    }
    /// Returns a field of an element, as text that `set` accepts.
    std::string get(std::string_view id, std::string_view field) const;
    /// The rectangle of an element, or nothing if the element or one of its ancestors is hidden.
    std::optional<UiBox> box(std::string_view id) const;

private:
    UiDocument& set_number(std::string_view id, std::string_view field, double value);

    Entity entity_;
};

/// What happened to an element.
enum class UiEventType {
    enter,  ///< The pointer moved onto the element.
    leave,  ///< The pointer left the element.
    /// The pointer was pressed and released on the element, or "enter" or "space" was pressed while it had the focus.
    click,
    key,  ///< Another key was pressed while the element had the focus, or while its document was modal.
};

/// Something for the game to act on.
struct UiEvent {
    UiEventType type = UiEventType::click;  ///< What happened.
    Entity entity;                          ///< The entity that owns the document.
    std::string element;                    ///< The element's id. It is empty for a key while nothing had the focus.
    std::string key;                        ///< The key's name, as the host gave it.
};

/// Passes one player's pointer and keys to the UI. Each input function returns whether the UI consumed the input, in
/// which case the game should ignore it. While a `modal` document is visible, the UI consumes all input.
class UiInput {
public:
    /// Makes the input for the documents of a scene.
    explicit UiInput(const Scene& scene) : scene_(scene) {}

    /// Reports the pointer's position in a view, in pixels from the top left corner. Call it again when the camera or
    /// the documents change, even if the pointer has not moved.
    bool move_pointer(const Camera& camera, Size size, double x, double y);
    /// Reports that the pointer's main button went down.
    bool press();
    /// Reports that the pointer's main button went up. The UI consumes the release if it consumed the press.
    bool release();
    /// Reports that a key went down. "tab" and "down" move the focus to the next button, and "back_tab" and "up" to the
    /// previous one. "enter" and "space" click the focused button. Any other name becomes an event. "escape" also
    /// clears the focus, except in a modal document.
    bool key(std::string_view name);

    /// Gives the focus to a visible button. Throws if the entity has no visible button with this id.
    void focus(const Entity& entity, std::string_view id);
    /// Clears the focus, so that no button has it.
    void clear_focus();

    /// Returns the events since the last call, in order.
    std::vector<UiEvent> take_events();

private:
    /// Names an element. A default entity means no element.
    struct Target {
        Entity entity;
        std::string id;

        bool operator==(const Target&) const = default;
    };

    void change(Target& held, const Target& next);
    void drop_unreachable();
    void report(UiEventType type, const Target& target, std::string_view key = {});

    Scene scene_;
    Target hovered_;
    Target pressed_;
    Target focused_;
    bool took_press_ = false;
    std::vector<UiEvent> events_;
};

}  // namespace oriel::inline v1
