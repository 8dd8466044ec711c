// Giving up and taking the GIL. Use these rather than pybind11's guards.
//
// Before 3.14, an exiting Python ends any daemon thread that asks for the GIL by unwinding its
// stack, which C++ frames turn into an abort. Here such a thread sleeps instead, as in 3.14.
#pragma once

#include <chrono>
#include <thread>
#include <utility>

#include <pybind11/pybind11.h>

namespace heapsnap::python {

[[noreturn]] inline void sleep_forever() {
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

/// `step` calls only Python's C interface, so nothing else can unwind it.
template <class Step>
auto or_sleep_forever(const Step& step) {
  try {
    return step();
  } catch (...) {
    sleep_forever();
  }
}

class GilReleased {
 public:
  GilReleased() = default;
  GilReleased(const GilReleased&) = delete;
  GilReleased& operator=(const GilReleased&) = delete;
  ~GilReleased() {
    or_sleep_forever([&] { PyEval_RestoreThread(state_); });
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

class GilHeld {
 public:
  GilHeld() = default;
  GilHeld(const GilHeld&) = delete;
  GilHeld& operator=(const GilHeld&) = delete;
  ~GilHeld() { PyGILState_Release(state_); }

 private:
  static PyGILState_STATE take() {
    // An exiting Python forgets its threads, but for the one that is taking it apart.
    if (Py_IsInitialized() == 0 && PyGILState_GetThisThreadState() == nullptr) sleep_forever();
    return or_sleep_forever(PyGILState_Ensure);
  }

  PyGILState_STATE state_ = take();
};

/// Python code gives up the GIL, and asks for it again, as it runs.
template <class... Arguments>
pybind11::object call_python(pybind11::handle function, Arguments&&... arguments) {
  const pybind11::tuple packed = pybind11::make_tuple(std::forward<Arguments>(arguments)...);
  PyObject* const result =
      or_sleep_forever([&] { return PyObject_CallObject(function.ptr(), packed.ptr()); });
  if (result == nullptr) throw pybind11::error_already_set();
  return pybind11::reinterpret_steal<pybind11::object>(result);
}

}  // namespace heapsnap::python
