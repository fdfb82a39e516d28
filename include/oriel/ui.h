// HUDs, menus and widgets: changing their documents, and giving them input.
#pragma once

#include <oriel/frame.h>

namespace oriel::inline v1 {

/// Where an element lies in its document, in that document's pixels.
struct UiBox {
    float x = 0;       ///< From the left.
    float y = 0;       ///< From the top.
    float width = 0;   ///< With its padding.
    float height = 0;  ///< Likewise.
};

/// The elements of an entity's `ui` component, by their ids; the empty id is the root. `Entity::set` changes the
/// document's other fields. This is a handle. A function throws for an unknown id, and then changes nothing.
///
///     oriel::UiDocument hud(scene.create("hud"));
///     hud.add("", "bar", "health").set("health", "value", 0.8);
class UiDocument {
public:
    /// Adds the component, unless it is there.
    explicit UiDocument(const Entity& entity);

    /// Adds a last child of the type "box", "text", "image", "bar" or "button". Its id is new, and not empty.
    UiDocument& add(std::string_view parent, std::string_view type, std::string_view id);
    /// With its children. Throws for the root.
    UiDocument& remove(std::string_view id);

    /// Sets a field of an element, as `Settings::set` does.
    UiDocument& set(std::string_view id, std::string_view field, std::string_view value);
    /// Sets a number or a flag.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    UiDocument& set(std::string_view id, std::string_view field, Number value) {
        return set_number(id, field, static_cast<double>(value));
    }
    /// A field, as text that `set` takes.
    std::string get(std::string_view id, std::string_view field) const;
    /// Nothing if it, or an element that holds it, is not visible.
    std::optional<UiBox> box(std::string_view id) const;

private:
    UiDocument& set_number(std::string_view id, std::string_view field, double value);

    Entity entity_;
};

/// What happened to an element.
enum class UiEventType {
    enter,  ///< The pointer came over it.
    leave,  ///< The pointer left it.
    click,  ///< The pointer was pressed and released on it, or "enter" or "space" was pressed while it had the focus.
    key,    ///< Another key was pressed while it had the focus, or while its document was modal.
};

/// Something for the game to act on.
struct UiEvent {
    UiEventType type = UiEventType::click;  ///< What happened.
    Entity entity;                          ///< Whose document it is.
    std::string element;                    ///< Its id; empty only for a key that no element had the focus for.
    std::string key;                        ///< As the host named it.
};

/// One player's pointer and keys. Each function returns whether the UI took the input, which the game should then
/// ignore. While a document that is `modal` is visible, it takes all.
class UiInput {
public:
    /// For the documents of this scene.
    explicit UiInput(const Scene& scene) : scene_(scene) {}

    /// The pointer is now at this place of a view, in pixels from its top left corner. Call it again when the camera or
    /// the documents have changed under a pointer at rest.
    bool move_pointer(const Camera& camera, Size size, double x, double y);
    /// Its main button went down.
    bool press();
    /// And up. The UI takes that if it took the press.
    bool release();
    /// A key went down. "tab" and "down" move the focus to the next button, "back_tab" and "up" to the one before, and
    /// "enter" and "space" click it. Any other name becomes an event; "escape" also ends the focus, but in a modal
    /// document.
    bool key(std::string_view name);

    /// Gives a visible button the focus. Throws if there is none of this id.
    void focus(const Entity& entity, std::string_view id);
    /// Takes the focus from all.
    void clear_focus();

    /// Those since the last call, in order.
    std::vector<UiEvent> take_events();

private:
    /// An element, or with a default entity, none.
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
