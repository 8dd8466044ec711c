// Raises the exceptions of heapsnap/errors.py for the library's.
#include <exception>
#include <new>
#include <utility>

#include "common.hpp"

namespace heapsnap::python {
namespace {

template <class... Details>
void raise(const char* type_name, const char* message, const Details&... details) {
  const py::object type = py::module_::import("heapsnap.errors").attr(type_name);
  py::set_error(type, call_python(type, path_to_python(message), details...));
}

void translate(std::exception_ptr exception) {
  try {
    std::rethrow_exception(std::move(exception));
  } catch (const InputError& error) {
    raise("InputError", error.what(), to_string(error.kind()), path_to_python(error.file()),
          path_to_python(error.section()), error.offset(), path_to_python(error.cause()));
  } catch (const OutputError& error) {
    raise("OutputError", error.what());
  } catch (const NotFoundError& error) {
    raise("NotFoundError", error.what());
  } catch (const UsageError& error) {
    raise("UsageError", error.what());
  } catch (const Error& error) {
    raise("HeapsnapError", error.what());
  } catch (const std::bad_alloc&) {
    raise("OutOfMemoryError", "out of memory: a snapshot needs about as much as its file's size");
  }
}

}  // namespace

void bind_errors() { py::register_local_exception_translator(translate); }

}  // namespace heapsnap::python
