// Keys of a scene file that cannot stand together. The last one to be set stays.
#pragma once

#include "editor/json.h"

namespace oriel::editor {

/// Whether a key has no meaning beside those that the object holds. `properties` is from the object's schema.
bool is_ruled_out(const Json& properties, const Json& object, const std::string& key);

/// Whether `set_key` erases `other` when it sets `key`, in the object that its own parent holds as `object_key`.
bool displaces(const std::string& object_key, const std::string& key, const std::string& other);

/// Sets a key and erases its rivals, or with null, erases the key.
void set_key(const Json& properties, Json& object, const std::string& key, const Json& value);

}  // namespace oriel::editor
