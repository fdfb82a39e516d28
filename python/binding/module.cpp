#include "binding.h"

namespace oriel::python {
namespace {

/// Python refuses a message that is not UTF-8, and those of the standard library may quote any file name.
void translate(const std::exception_ptr& thrown, void* error_type) {
    try {
        std::rethrow_exception(thrown);
    } catch (const ArrayTypeError& error) {
        PyErr_SetString(PyExc_TypeError, error.what());
    } catch (const ArrayError& error) {
        PyErr_SetString(PyExc_ValueError, error.what());
    } catch (const Error& error) {
        const std::string_view text = error.what();
        const nb::object message =
            nb::steal(PyUnicode_DecodeUTF8(text.data(), Py_ssize_t(text.size()), "backslashreplace"));
        if (message.is_valid()) PyErr_SetObject(static_cast<PyObject*>(error_type), message.ptr());
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (const std::exception& error) {
        PyErr_SetString(static_cast<PyObject*>(error_type), printable(error.what()).c_str());
    }
}

}  // namespace
}  // namespace oriel::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
    using namespace oriel;
    // Arrays that other libraries hold may outlive the interpreter's last collection.
    nanobind::set_leak_warnings(false);
    const nanobind::exception<Error> error(module, "Error", PyExc_RuntimeError);
    error.attr("__doc__") = "What Oriel raises for a bad file or value, or a failure of the device.";
    nanobind::register_exception_translator(python::translate, error.ptr());
    python::install_process_hooks(python::close_engines);
    module.def("version", version);
    module.def("schema", Scene::schema);
    python::bind_assets(module);
    python::bind_scene(module);
    python::bind_results(module);
    python::bind_rendering(module);
    python::bind_worlds(module);
    python::bind_labels(module);
    python::bind_painting(module);
    python::bind_passes(module);
}
