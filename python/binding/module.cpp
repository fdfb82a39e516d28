#include "binding.h"

std::mutex& oriel::python::scene_mutex() {
    static std::mutex mutex;
    return mutex;
}

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
    using namespace oriel;
    // Arrays that other libraries hold may outlive the interpreter's last collection.
    nanobind::set_leak_warnings(false);
    const nanobind::exception<Error> error(module, "Error", PyExc_RuntimeError);
    error.attr("__doc__") = "What Oriel raises for a bad file or value, or a failure of the device.";
    module.def("version", version);
    module.def("schema", Scene::schema);
    python::bind_assets(module);
    python::bind_scene(module);
    python::bind_rendering(module);
}
