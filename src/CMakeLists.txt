# The layers, each of which uses only those before it.
set(layers base io graph engines formats analysis/figures analysis/heap analysis sources profile api
           leaks waste report commands c cli)
set(libraries Threads::Threads ZLIB::ZLIB simdjson::simdjson heapsnap::zstd)

# What the library's own code, its tests and its benchmarks are compiled with.
add_library(heapsnap_private INTERFACE)
target_include_directories(heapsnap_private INTERFACE ${PROJECT_SOURCE_DIR}/include
                                                      ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(heapsnap_private INTERFACE ${libraries} Boost::headers heapsnap::json)

file(GLOB_RECURSE unplaced CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)

# Each file in commands/table is a command of that name.
set(names ${unplaced})
list(FILTER names INCLUDE REGEX "^commands/table/")
list(TRANSFORM names REPLACE ".*/(.*)\\.cpp" "HEAPSNAP_COMMAND(\\1)\n")
string(JOIN "" names ${names})
file(CONFIGURE OUTPUT generated/command_names.inc CONTENT "${names}")

# Boost.Graph's overloads of get() would hide those that other Boost headers rely on.
set_source_files_properties(analysis/release/minimum_cut.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Only the kernel gets an instruction set's flags; the processor is asked at run time.
set(kernel formats/json/number_kernel)
list(REMOVE_ITEM unplaced ${kernel}_avx2.cpp ${kernel}_neon.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT MSVC)
  list(APPEND unplaced ${kernel}_avx2.cpp)
  set_source_files_properties(${kernel}_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mpopcnt"
                                                            SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(heapsnap_private INTERFACE HEAPSNAP_HAVE_AVX2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" AND NOT MSVC)
  list(APPEND unplaced ${kernel}_neon.cpp)
  target_compile_definitions(heapsnap_private INTERFACE HEAPSNAP_HAVE_NEON)
endif()

# The target heapsnap_layers links each layer with only those before it, so a call upward fails.
add_custom_target(heapsnap_layers)
set(objects "")
foreach(layer IN LISTS layers)
  set(sources ${unplaced})
  list(FILTER sources INCLUDE REGEX "^${layer}/")
  list(FILTER unplaced EXCLUDE REGEX "^${layer}/")
  if(NOT sources)
    continue()
  endif()
  string(MAKE_C_IDENTIFIER heapsnap_${layer} target)
  add_library(${target} OBJECT ${sources})
  heapsnap_target_options(${target})
  target_link_libraries(${target} PRIVATE heapsnap_private)
  list(APPEND objects $<TARGET_OBJECTS:${target}>)
  if(HEAPSNAP_BUILD_TESTS AND LINUX)
    add_library(${target}_alone MODULE EXCLUDE_FROM_ALL ${objects})
    target_link_libraries(${target}_alone PRIVATE heapsnap_private)
    target_link_options(${target}_alone PRIVATE LINKER:--no-undefined)
    add_dependencies(heapsnap_layers ${target}_alone)
  endif()
endforeach()

target_include_directories(heapsnap_commands PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The explorer's page is part of the library.
file(GLOB web_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/generated/web_files.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/web -DOUTPUT=${embedded} -P
          ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${web_files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(heapsnap_commands PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT MSVC)
  # These only present results, and would take longer to optimise than all the analyses.
  foreach(target heapsnap_report heapsnap_commands heapsnap_cli)
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  endforeach()
endif()

# The program, the Python extension and the tests link this, and so reach what the library hides.
add_library(heapsnap_internals STATIC EXCLUDE_FROM_ALL ${objects})
heapsnap_target_options(heapsnap_internals)
target_link_libraries(heapsnap_internals PUBLIC heapsnap_private)

add_executable(heapsnap_program program/main.cpp)
heapsnap_target_options(heapsnap_program)
target_link_libraries(heapsnap_program PRIVATE heapsnap_internals)
set_target_properties(heapsnap_program PROPERTIES OUTPUT_NAME heapsnap
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(HEAPSNAP_INSTALL)
  install(TARGETS heapsnap_program)
else()
  set_target_properties(heapsnap_program PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

list(REMOVE_ITEM objects $<TARGET_OBJECTS:heapsnap_cli>)
# Static or shared, as BUILD_SHARED_LIBS says. Before 1.0, each minor version has its own ABI.
add_library(heapsnap ${objects})
add_library(heapsnap::heapsnap ALIAS heapsnap)
# Ninja takes `--target heapsnap` for the program's file name, and it must build the library too.
add_dependencies(heapsnap_program heapsnap)
heapsnap_target_options(heapsnap)
set_target_properties(heapsnap PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(heapsnap PUBLIC cxx_std_20)
target_include_directories(heapsnap PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# What an installed library needs is for cmake/install.cmake to say.
target_link_libraries(heapsnap PRIVATE "$<BUILD_INTERFACE:${libraries}>")

if(BUILD_SHARED_LIBS AND WIN32)
  target_compile_definitions(heapsnap_private INTERFACE HEAPSNAP_SHARED HEAPSNAP_BUILDING)
  target_compile_definitions(heapsnap INTERFACE HEAPSNAP_SHARED)
elseif(BUILD_SHARED_LIBS AND NOT APPLE)
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  target_link_options(heapsnap PRIVATE LINKER:--version-script=${exports})
  set_target_properties(heapsnap PROPERTIES LINK_DEPENDS ${exports})
endif()
