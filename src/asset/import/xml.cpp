#include "asset/import/xml.h"

#include "base/error.h"

namespace oriel::xml {

Element& parse(tinyxml2::XMLDocument& document, std::string_view text, std::string_view root_name) {
    if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS) {
        fail("is truncated, or is not XML in UTF-8: {} in line {}", document.ErrorName(), document.ErrorLineNum());
    }
    Element* root = document.RootElement();
    if (root == nullptr || root->Name() != root_name) fail("has no <{}> element at its root", root_name);
    return *root;
}

std::string print(const tinyxml2::XMLDocument& document) {
    tinyxml2::XMLPrinter printer(nullptr, true);
    document.RootElement()->Accept(&printer);
    return printer.CStr();
}

std::vector<Element*> children(Element& parent, const char* name) {
    std::vector<Element*> found;
    for (Element* child = parent.FirstChildElement(name); child != nullptr; child = child->NextSiblingElement(name)) {
        found.push_back(child);
    }
    return found;
}

std::vector<Element*> descendants(Element& ancestor) {
    std::vector<Element*> found = children(ancestor);
    for (std::size_t index = 0; index < found.size(); ++index) {
        for (Element* child : children(*found[index])) found.push_back(child);
    }
    return found;
}

std::string_view attribute(const Element& element, const char* name) {
    const char* value = element.Attribute(name);
    return value != nullptr ? value : "";
}

std::string_view text(const Element* element) {
    return element != nullptr && element->GetText() != nullptr ? element->GetText() : "";
}

std::string target_of(const Element& element, const char* name) {
    const std::string_view url = attribute(element, name);
    return std::string(url.starts_with('#') ? url.substr(1) : url);
}

std::string place(const Element& element) {
    return fmt::format("<{:.40}> in line {}", element.Name(), element.GetLineNum());
}

}  // namespace oriel::xml
