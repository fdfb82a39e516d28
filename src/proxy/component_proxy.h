#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace oriel {

struct TextureData;

/// What the renderer is given of one component: an immutable value of any type. A pass asks for the type that it draws.
class ComponentProxy {
public:
    /// The renderer uploads `texture`, if there is one, and keeps it for as long as it keeps the component.
    template <class T>
    static ComponentProxy of(std::shared_ptr<const std::type_identity_t<T>> value,
                             std::shared_ptr<const TextureData> texture = nullptr) {
        ComponentProxy proxy;
        proxy.type_ = &type_tag<T>;
        proxy.value_ = std::move(value);
        proxy.texture_ = std::move(texture);
        return proxy;
    }

    /// Returns null unless the proxy was made by `of<T>`.
    template <class T>
    const T* get() const {
        return type_ == &type_tag<T> ? static_cast<const T*>(value_.get()) : nullptr;
    }

    const std::shared_ptr<const TextureData>& texture() const { return texture_; }

    /// Proxies are equal if they share their value.
    bool operator==(const ComponentProxy&) const = default;

private:
    /// Its address identifies a type. It is not const, so that no linker merges two of them.
    template <class T>
    static inline char type_tag = 0;

    const char* type_ = nullptr;
    std::shared_ptr<const void> value_;
    std::shared_ptr<const TextureData> texture_;
};

}  // namespace oriel
