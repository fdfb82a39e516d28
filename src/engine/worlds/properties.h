// What each WorldProperty means for the state of replicas.
#pragma once

#include <oriel/worlds.h>

#include "base/error.h"
#include "render/worlds/replica_state.h"

namespace oriel::inline v1 {

using ArrayShape = std::vector<std::int64_t>;

template <class Kind = ArrayError, class... Arguments>
[[noreturn]] void refuse_array(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw Kind(printable(fmt::format(format, std::forward<Arguments>(arguments)...)));
}

/// Returns a shape as Python writes a tuple.
std::string shape_text(std::span<const std::int64_t> shape);

/// How a property is written.
struct PropertyRule {
    enum class Numbers { real, whole };

    StateWrite write{};              // for a value of the first shape
    std::vector<ArrayShape> shapes;  // that a value may have
    Numbers numbers = Numbers::real;
};

/// Throws unless the rows of this table have the property.
const PropertyRule& rule_of(WorldProperty property, StateTable table);

/// Completes a rule's write for values of one of its shapes.
StateWrite write_of(const PropertyRule& rule, const ArrayShape& value_shape, const WorldUpdate& update,
                    StateTable table);

}  // namespace oriel::inline v1
