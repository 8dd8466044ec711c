# The program as WebAssembly. scripts/build-wasm configures this, with SOURCES as the folder that
# has the source of the libraries which Emscripten would otherwise download.
cmake_minimum_required(VERSION 3.25)
# A trial link would first build debugging copies of Emscripten's own libraries, for minutes.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(heapsnap_wasm LANGUAGES C CXX)

add_compile_options(-w "$<$<COMPILE_LANGUAGE:CXX>:-include${PROJECT_SOURCE_DIR}/as_on_linux.hpp>")

add_library(simdjson STATIC ${SOURCES}/simdjson/singleheader/simdjson.cpp)
target_compile_features(simdjson PUBLIC cxx_std_20)
target_include_directories(simdjson SYSTEM PUBLIC ${SOURCES}/simdjson/singleheader)
add_library(simdjson::simdjson ALIAS simdjson)

file(GLOB zlib_files ${SOURCES}/zlib/*.c)
list(FILTER zlib_files EXCLUDE REGEX "/gz[a-z]*\\.c$")
add_library(zlib STATIC ${zlib_files})
target_include_directories(zlib SYSTEM PUBLIC ${SOURCES}/zlib)
add_library(ZLIB::ZLIB ALIAS zlib)

file(GLOB zstd_files ${SOURCES}/libzstd/lib/common/*.c ${SOURCES}/libzstd/lib/decompress/*.c)
add_library(zstd STATIC ${zstd_files})
set_target_properties(zlib zstd PROPERTIES UNITY_BUILD OFF)
set(HEAPSNAP_ZSTD_INCLUDE_DIR ${SOURCES}/libzstd/lib)
set(HEAPSNAP_ZSTD_LIBRARY zstd)

# The system's own folder would bring its C library's headers along.
foreach(library boost nlohmann)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
  file(CREATE_LINK /usr/include/${library} ${PROJECT_BINARY_DIR}/include/${library} SYMBOLIC)
endforeach()
set(HEAPSNAP_JSON_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
add_library(Boost::headers INTERFACE IMPORTED)
target_include_directories(Boost::headers INTERFACE ${PROJECT_BINARY_DIR}/include)

set(root ${PROJECT_SOURCE_DIR}/../..)
add_subdirectory(${root} heapsnap EXCLUDE_FROM_ALL)
get_directory_property(targets DIRECTORY ${root}/src BUILDSYSTEM_TARGETS)
set_target_properties(${targets} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
# Node does the listening.
set_source_files_properties(${root}/src/cli/http_server.cpp ${root}/src/cli/browser.cpp
                            DIRECTORY ${root}/src PROPERTIES HEADER_FILE_ONLY ON)

add_executable(program main.cpp)
target_compile_features(program PRIVATE cxx_std_20)
target_link_libraries(program PRIVATE heapsnap_internals)
set_target_properties(program PROPERTIES OUTPUT_NAME heapsnap)
# Without -O2, Binaryen 121 refuses to lower the 64-bit offsets that Clang leaves in dead code.
target_link_options(
  program PRIVATE -O2 -sASSERTIONS=0 -sENVIRONMENT=node -sNODERAWFS -sMODULARIZE -sINVOKE_RUN=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB --no-entry)
