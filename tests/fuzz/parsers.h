// The parsers that Oriel has written itself, each as a function of bytes.
#pragma once

#include <functional>

#include "base/file.h"

namespace oriel::test {

struct Parser {
    std::string name;
    /// Valid inputs.
    std::function<std::vector<std::string>()> seeds;
    /// Reads one, and uses what it has read. The only exception that it may throw is Error.
    std::function<void(std::string_view input)> read;
};

const std::vector<Parser>& all_parsers();

}  // namespace oriel::test
