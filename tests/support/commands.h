#pragma once

#include "proxy/commands.h"

namespace oriel::test {

template <class Kind>
std::vector<Kind> only(const std::vector<Command>& commands) {
    std::vector<Kind> result;
    for (const Command& command : commands) {
        if (const Kind* wanted = std::get_if<Kind>(&command)) result.push_back(*wanted);
    }
    return result;
}

}  // namespace oriel::test
