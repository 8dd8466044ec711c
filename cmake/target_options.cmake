# How every target of this project is compiled. None of it reaches a project that uses the library,
# except the sanitizers, whose runtime must be linked.
function(heapsnap_target_options target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(
    ${target}
    PROPERTIES CXX_EXTENSIONS OFF
               CXX_SCAN_FOR_MODULES OFF
               CXX_VISIBILITY_PRESET hidden
               VISIBILITY_INLINES_HIDDEN ON
               UNITY_BUILD_BATCH_SIZE 24
               POSITION_INDEPENDENT_CODE ON
               COMPILE_WARNING_AS_ERROR ${HEAPSNAP_WARNINGS_AS_ERRORS})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports overlaps in std::string's own operator+ (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # With GCC 12's library, it reports a call within std::stable_sort.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  if(HEAPSNAP_SANITIZERS)
    target_compile_definitions(${target} PRIVATE HEAPSNAP_SANITIZED _GLIBCXX_ASSERTIONS)
    target_compile_options(${target} PRIVATE -fsanitize=${HEAPSNAP_SANITIZERS}
                                             -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${HEAPSNAP_SANITIZERS})
  endif()
endfunction()
