#pragma once

#include <tinyxml2.h>

#include <string>
#include <string_view>
#include <vector>

namespace oriel::xml {

using Element = tinyxml2::XMLElement;

/// Parses a text into `document`, and returns its root. Throws unless it is XML whose root has that name.
Element& parse(tinyxml2::XMLDocument& document, std::string_view text, std::string_view root_name);
std::string print(const tinyxml2::XMLDocument& document);

/// Returns the children that have a name, or all of them.
std::vector<Element*> children(Element& parent, const char* name = nullptr);
/// Returns all the elements below one, each before its children.
std::vector<Element*> descendants(Element& ancestor);

// These are empty if the element has none.
std::string_view attribute(const Element& element, const char* name);
std::string_view text(const Element* element);

/// Returns the id that an attribute such as source="#id" refers to.
std::string target_of(const Element& element, const char* name);

/// Returns the words by which messages name an element, such as "<mesh> in line 12".
std::string place(const Element& element);

}  // namespace oriel::xml
