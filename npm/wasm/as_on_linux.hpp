// Comes before every C++ file. Only Linux is compiled in CI, so the types in which Emscripten
// differs are made Linux's: what compiles there then compiles here. No layout changes.
#pragma once

// std::uint64_t is std::size_t.
using int64_t = long;
using uint64_t = unsigned long;
#define __DEFINED_int64_t
#define __DEFINED_uint64_t

// The iterators of std::array and std::string_view are pointers.
#include <__config>
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW

// Boost 1.74 does not know that libc++ has dropped std::unary_function.
#define BOOST_NO_CXX98_FUNCTION_BASE
