#pragma once

#include "base/file.h"

namespace oriel::test {

inline Bytes from_hexadecimal(std::string_view digits) {
    Bytes bytes;
    for (std::size_t i = 0; i < digits.size(); i += 2) {
        bytes.push_back(std::uint8_t(std::stoi(std::string(digits.substr(i, 2)), nullptr, 16)));
    }
    return bytes;
}

}  // namespace oriel::test
