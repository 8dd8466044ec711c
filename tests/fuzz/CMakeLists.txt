# A project of its own, as the whole library must be compiled for libFuzzer. See scripts/fuzz.
cmake_minimum_required(VERSION 3.25)
project(heapsnap_fuzz LANGUAGES CXX)

set(HEAPSNAP_SANITIZERS address,undefined CACHE STRING "")
add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link)
add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
add_subdirectory(../.. heapsnap EXCLUDE_FROM_ALL)

foreach(reader v8 jsc recording index)
  add_executable(fuzz_${reader} load_fuzzer.cpp)
  heapsnap_target_options(fuzz_${reader})
  target_compile_definitions(fuzz_${reader} PRIVATE HEAPSNAP_FUZZED_READER="${reader}")
  target_link_libraries(fuzz_${reader} PRIVATE heapsnap::heapsnap)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
endforeach()
target_sources(fuzz_index PRIVATE index_seeds.cpp)

foreach(target profile source_map script request)
  add_executable(fuzz_${target} ${target}_fuzzer.cpp)
  heapsnap_target_options(fuzz_${target})
  target_link_libraries(fuzz_${target} PRIVATE heapsnap_internals)
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
endforeach()
