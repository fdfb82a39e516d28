#include <nlohmann/json.hpp>

#include "asset/material_graph/material_graph.h"
#include "asset/material_graph/nodes.h"

namespace oriel {

std::string material_graph_vocabulary() {
    using Json = nlohmann::ordered_json;
    Json words;
    for (const graph::NodeType& type : graph::node_types()) {
        Json& node = words["nodes"][type.name];
        node["size"] = type.size;
        for (const graph::Socket& socket : type.inputs) {
            Json& input = node["inputs"][socket.name];
            input["size"] = socket.size;
            if (!socket.otherwise.empty()) input["default"] = Json::parse(socket.otherwise);
        }
    }
    for (const graph::NodeType& value : graph::built_in_values()) words["values"][value.name]["size"] = value.size;
    for (const graph::OutputType& output : graph::output_types()) words["outputs"][output.name]["size"] = output.size;
    return words.dump(2);
}

}  // namespace oriel
