#pragma once

#include "window/screen.h"

// Last, since its macros have common names.
#include <X11/extensions/XTest.h>
#include <X11/keysym.h>

namespace oriel::test {

/// A real mouse and keyboard, as far as a window can tell.
class Hands {
public:
    void point(const Vec3& place) {
        XTestFakeMotionEvent(display(), -1, int(place.x), int(place.y), 0);
        XSync(display(), False);
    }
    void hold_button(bool down, unsigned button = Button1) {
        XTestFakeButtonEvent(display(), button, down, 0);
        XSync(display(), False);
    }
    void click(const Vec3& place) {
        point(place);
        for (const bool down : {true, false}) hold_button(down);
    }
    void drag(const Vec3& from, const Vec3& to) {
        point(from);
        hold_button(true);
        point(to);
        hold_button(false);
    }
    void hold(KeySym key, bool down) {
        XTestFakeKeyEvent(display(), XKeysymToKeycode(display(), key), down, 0);
        XSync(display(), False);
    }
    void type(KeySym key) {
        for (const bool down : {true, false}) hold(key, down);
        // GLFW takes two presses in the same millisecond for one.
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
    }
    void type_with_control(KeySym key) {
        hold(XK_Control_L, true);
        type(key);
        hold(XK_Control_L, false);
    }

    /// Of the only window; empty while there is none.
    std::string title() {
        char* name = nullptr;
        if (const Window found = window()) XFetchName(display(), found, &name);
        const std::unique_ptr<char, int (*)(void*)> owned(name, XFree);
        return name ? name : "";
    }
    void resize(Size size) {
        XMoveResizeWindow(display(), window(), 0, 0, size.width, size.height);
        XSync(display(), False);
    }

    /// The text on the system's clipboard, as another program would paste it.
    std::string clipboard() {
        const Window asker = XCreateSimpleWindow(display(), DefaultRootWindow(display()), 0, 0, 1, 1, 0, 0, 0);
        const Atom selection = XInternAtom(display(), "CLIPBOARD", False);
        XConvertSelection(display(), selection, XInternAtom(display(), "UTF8_STRING", False), selection, asker,
                          CurrentTime);
        XEvent event{};
        while (event.type != SelectionNotify) XNextEvent(display(), &event);
        Atom type = 0;
        int format = 0;
        unsigned long size = 0;
        unsigned long left = 0;
        unsigned char* bytes = nullptr;
        XGetWindowProperty(display(), asker, selection, 0, 1 << 20, False, AnyPropertyType, &type, &format, &size,
                           &left, &bytes);
        const std::unique_ptr<unsigned char, int (*)(void*)> owned(bytes, XFree);
        XDestroyWindow(display(), asker);
        return {bytes, bytes + size};
    }

    /// As a file manager does, by the XDND protocol.
    void drop(const std::filesystem::path& file, const Vec3& place) {
        const Window target = window();
        const Window source = XCreateSimpleWindow(display(), DefaultRootWindow(display()), 0, 0, 1, 1, 0, 0, 0);
        const auto atom = [&](const char* name) { return XInternAtom(display(), name, False); };
        const auto send = [&](const char* message, long second, long third) {
            XEvent event{.xclient = {.type = ClientMessage,
                                     .window = target,
                                     .message_type = atom(message),
                                     .format = 32,
                                     .data = {.l = {long(source), second, third}}}};
            XSendEvent(display(), target, False, 0, &event);
        };
        constexpr long version = 5L << 24;
        XSetSelectionOwner(display(), atom("XdndSelection"), source, CurrentTime);
        send("XdndEnter", version, long(atom("text/uri-list")));
        send("XdndPosition", 0, long(place.x) << 16 | long(place.y));
        send("XdndDrop", 0, CurrentTime);

        XEvent event{};
        while (event.type != SelectionRequest) XNextEvent(display(), &event);
        const XSelectionRequestEvent request = event.xselectionrequest;
        const std::string address = "file://" + file.string() + "\r\n";
        XChangeProperty(display(), target, request.property, request.target, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(address.data()), int(address.size()));
        event.xselection = {.type = SelectionNotify,
                            .requestor = target,
                            .selection = request.selection,
                            .target = request.target,
                            .property = request.property};
        XSendEvent(display(), target, False, 0, &event);
        while (event.type != ClientMessage || event.xclient.message_type != atom("XdndFinished"))
            XNextEvent(display(), &event);
        XDestroyWindow(display(), source);
    }

private:
    Display* display() const { return display_.get(); }

    Window window() const {
        Window ignored = 0;
        Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(display(), DefaultRootWindow(display()), &ignored, &ignored, &children, &count);
        const std::unique_ptr<Window, int (*)(void*)> owned(children, XFree);
        for (unsigned i = 0; i < count; ++i) {
            XWindowAttributes attributes{};
            if (XGetWindowAttributes(display(), children[i], &attributes) && attributes.map_state == IsViewable)
                return children[i];
        }
        return 0;
    }

    std::unique_ptr<Display, int (*)(Display*)> display_{XOpenDisplay(nullptr), XCloseDisplay};
    // A window may go at any moment.
    XErrorHandler earlier_handler_ = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
};

}  // namespace oriel::test
