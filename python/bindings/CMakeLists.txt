file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# NO_EXTRAS: link-time optimisation takes long, and has nothing to gain in glue code.
pybind11_add_module(_core MODULE NO_EXTRAS ${sources})
heapsnap_target_options(_core)
target_link_libraries(_core PRIVATE heapsnap_internals)
if(NOT MSVC)
  target_compile_options(_core PRIVATE -O1)
endif()
# Most of the time that a file takes goes on pybind11 itself.
set_target_properties(_core PROPERTIES UNITY_BUILD ON)

# _released.py serves the modules' lasting paths as they are imported, which a type checker cannot
# see. So a wheel has a stub for each.
if(SKBUILD_STATE STREQUAL "wheel")
  set(entry "^ +\"([a-z][a-z_]*)\": \"(.*)\",$")
  file(STRINGS ${PROJECT_SOURCE_DIR}/python/heapsnap/_released.py lines REGEX ${entry})
  foreach(line IN LISTS lines)
    string(REGEX MATCH ${entry} line ${line})
    set(stub ${CMAKE_CURRENT_BINARY_DIR}/stubs/${CMAKE_MATCH_1}.pyi)
    file(WRITE ${stub} "from heapsnap.${CMAKE_MATCH_2} import *\n")
    install(FILES ${stub} DESTINATION heapsnap COMPONENT python)
  endforeach()
endif()

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION heapsnap COMPONENT python)
else()
  # A development build puts the extension into the package, which is then used where it is.
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/python/heapsnap)
endif()
