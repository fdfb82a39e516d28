#include <oriel/painting.h>

#include "binding.h"

namespace oriel::python {

void bind_painting(nb::module_& module) {
    module.def(
        "paint",
        [](const Entity& entity, const Triple& position, double radius, double hardness, double strength,
           const std::array<float, 4>& color, const std::string& channels, const std::string& texture,
           const std::string& material, std::uint32_t resolution) {
            return paint(entity, {to_vector(position),
                                  radius,
                                  hardness,
                                  strength,
                                  {color[0], color[1], color[2], color[3]},
                                  channels,
                                  texture,
                                  material,
                                  resolution});
        },
        in_long_turn);
}

}  // namespace oriel::python
