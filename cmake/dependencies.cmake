# Each dependency is found where it is installed, and otherwise fetched at a pinned release.
include(FetchContent)

if(SKBUILD)
  include(${CMAKE_CURRENT_LIST_DIR}/pypi_dependencies.cmake)
endif()

macro(heapsnap_fetch name url)
  FetchContent_Declare(${name} URL ${url} SYSTEM ${ARGN})
  block()
  set(BUILD_SHARED_LIBS OFF)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  FetchContent_MakeAvailable(${name})
  endblock()
  FetchContent_GetProperties(${name})
endmacro()

find_package(Threads REQUIRED)

if(NOT TARGET simdjson::simdjson)
  find_package(simdjson QUIET)
endif()
if(NOT TARGET simdjson::simdjson)
  heapsnap_fetch(simdjson https://github.com/simdjson/simdjson/archive/refs/tags/v3.13.0.tar.gz)
endif()

find_package(ZLIB QUIET)
if(NOT TARGET ZLIB::ZLIB)
  enable_language(C)
  set(ZLIB_BUILD_EXAMPLES OFF)
  heapsnap_fetch(zlib https://github.com/madler/zlib/archive/refs/tags/v1.3.1.tar.gz)
  add_library(ZLIB::ZLIB ALIAS zlibstatic)
endif()

# heapsnap::zstd is whichever zstd there is: its CMake package differs from release to release.
add_library(heapsnap::zstd INTERFACE IMPORTED GLOBAL)
find_path(HEAPSNAP_ZSTD_INCLUDE_DIR zstd.h)
find_library(HEAPSNAP_ZSTD_LIBRARY zstd)
find_library(HEAPSNAP_ZSTD_RUNTIME NAMES libzstd.so.1 libzstd.1.dylib)
if(HEAPSNAP_ZSTD_INCLUDE_DIR AND HEAPSNAP_ZSTD_LIBRARY)
  target_include_directories(heapsnap::zstd INTERFACE ${HEAPSNAP_ZSTD_INCLUDE_DIR})
  target_link_libraries(heapsnap::zstd INTERFACE ${HEAPSNAP_ZSTD_LIBRARY})
elseif(HEAPSNAP_ZSTD_RUNTIME)
  # PyPI has no zstd to build against, but the compilers and package managers of Linux all bring
  # the shared library. src/io/zstd_api.hpp stands in for its header.
  target_compile_definitions(heapsnap::zstd INTERFACE HEAPSNAP_NO_ZSTD_HEADER)
  target_link_libraries(heapsnap::zstd INTERFACE ${HEAPSNAP_ZSTD_RUNTIME})
else()
  enable_language(C)
  set(ZSTD_BUILD_PROGRAMS OFF)
  set(ZSTD_BUILD_SHARED OFF)
  set(ZSTD_BUILD_TESTS OFF)
  heapsnap_fetch(zstd https://github.com/facebook/zstd/archive/refs/tags/v1.5.7.tar.gz
                 SOURCE_SUBDIR build/cmake)
  target_include_directories(heapsnap::zstd INTERFACE ${zstd_SOURCE_DIR}/lib)
  target_link_libraries(heapsnap::zstd INTERFACE libzstd_static)
endif()

# Only Boost's headers are needed.
find_package(Boost 1.74 CONFIG QUIET)
if(NOT TARGET Boost::headers)
  heapsnap_fetch(boost https://archives.boost.io/release/1.86.0/source/boost_1_86_0.tar.bz2
                 SOURCE_SUBDIR no-cmake-project)
  add_library(Boost::headers INTERFACE IMPORTED)
  target_include_directories(Boost::headers INTERFACE ${boost_SOURCE_DIR})
endif()

add_library(heapsnap::json INTERFACE IMPORTED)
find_path(HEAPSNAP_JSON_INCLUDE_DIR nlohmann/json.hpp HINTS ${python_path}
          PATH_SUFFIXES nlohmann_json/include)
if(NOT HEAPSNAP_JSON_INCLUDE_DIR)
  heapsnap_fetch(json https://github.com/nlohmann/json/releases/download/v3.12.0/json.tar.xz
                 SOURCE_SUBDIR no-cmake-project)
  set(HEAPSNAP_JSON_INCLUDE_DIR ${json_SOURCE_DIR}/include)
endif()
target_include_directories(heapsnap::json INTERFACE ${HEAPSNAP_JSON_INCLUDE_DIR})

if(HEAPSNAP_BUILD_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir OUTPUT_VARIABLE pybind11_hint
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  find_package(pybind11 3 CONFIG QUIET HINTS ${pybind11_hint})
  if(NOT TARGET pybind11::module)
    heapsnap_fetch(pybind11 https://github.com/pybind/pybind11/archive/refs/tags/v3.0.1.tar.gz)
  endif()
endif()

if(HEAPSNAP_BUILD_TESTS)
  find_package(GTest CONFIG QUIET)
  if(NOT TARGET GTest::gmock_main)
    set(INSTALL_GTEST OFF)
    heapsnap_fetch(googletest https://github.com/google/googletest/archive/refs/tags/v1.15.2.tar.gz)
  endif()
endif()

if(HEAPSNAP_BUILD_BENCHMARKS)
  find_package(benchmark QUIET)
  if(NOT TARGET benchmark::benchmark)
    set(BENCHMARK_ENABLE_TESTING OFF)
    set(BENCHMARK_ENABLE_INSTALL OFF)
    heapsnap_fetch(benchmark https://github.com/google/benchmark/archive/refs/tags/v1.9.1.tar.gz)
  endif()
endif()
