#include "asset/image/transfer_table.h"

#include <cmath>

namespace oriel {

TransferTable::TransferTable(bool srgb) {
    for (std::size_t i = 0; i < decoded.size(); ++i) {
        const double x = double(i) / 255;
        decoded[i] = float(!srgb ? x : x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4));
    }
    for (std::size_t i = 0; i < encoded.size(); ++i) {
        const double x = double(i) / encode_steps;
        const double y = !srgb ? x : x <= 0.0031308 ? x * 12.92 : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
        encoded[i] = std::uint8_t(std::lround(y * 255));
    }
}

const TransferTable& transfer_table(bool srgb) {
    static const TransferTable linear(false), curved(true);
    return srgb ? curved : linear;
}

}  // namespace oriel
