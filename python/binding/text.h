// Strings between C++ and Python, in place of nanobind's own casters. A name may come from a file's name, and so hold
// any bytes. Those that are not UTF-8 become lone surrogates and back, as they do in Python's own paths.
#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <string_view>

namespace nanobind::detail {

template <class Text>
struct TextCaster {
    NB_TYPE_CASTER(Text, const_name("str"))

    bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
        if (!PyUnicode_Check(source.ptr())) return false;
        encoded = steal(PyUnicode_AsEncodedString(source.ptr(), "utf-8", "surrogateescape"));
        if (!encoded.is_valid()) {
            PyErr_Clear();
            return false;
        }
        value = Text(PyBytes_AS_STRING(encoded.ptr()), std::size_t(PyBytes_GET_SIZE(encoded.ptr())));
        return true;
    }

    static handle from_cpp(std::string_view text, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
        return PyUnicode_DecodeUTF8(text.data(), Py_ssize_t(text.size()), "surrogateescape");
    }

    object encoded;  ///< What a string_view points into.
};

template <>
struct type_caster<std::string> : TextCaster<std::string> {};
template <>
struct type_caster<std::string_view> : TextCaster<std::string_view> {};

}  // namespace nanobind::detail
