// Surviving fork(). A forked child has none of its parent's threads, and shares the state of its GPU driver. It must
// neither use nor destroy the objects that own those, since that would wait for ever.
#pragma once

#include <unistd.h>

#include <memory>

namespace oriel {

/// Remembers the process that made it.
class OwningProcess {
public:
    bool is_this_one() const { return getpid() == id_; }

private:
    pid_t id_ = getpid();
};

/// A deleter that does nothing in a forked child.
struct DeleteUnlessInherited {
    OwningProcess owner;

    template <class T>
    void operator()(T* object) const {
        if (owner.is_this_one()) delete object;
    }
};

template <class T, class... Arguments>
std::shared_ptr<T> make_shared_in_process(Arguments&&... arguments) {
    return {new T(std::forward<Arguments>(arguments)...), DeleteUnlessInherited{}};
}

}  // namespace oriel
