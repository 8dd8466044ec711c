# Installs the library and its headers, with packages for CMake and pkg-config. These find the
# prefix from their own place, so it can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A static library leaves its dependencies for the program to link, and these say how.
set(needed_packages "") # for find_dependency()
set(needed_flags "") # for pkg-config
set(needs_zstd FALSE)

# One that was built here will not be on the user's machine, so it goes into the archive.
function(heapsnap_absorb target)
  target_sources(heapsnap PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

function(heapsnap_need target file link_name)
  target_link_libraries(heapsnap INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:${target}>>)
  cmake_path(GET file PARENT_PATH folder)
  if(folder AND NOT folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    list(APPEND needed_flags -L${folder})
  endif()
  set(needed_flags ${needed_flags} -l${link_name} PARENT_SCOPE)
endfunction()

macro(heapsnap_need_package package target link_name)
  get_target_property(is_imported ${target} IMPORTED)
  if(is_imported)
    get_target_property(file ${target} LOCATION)
    heapsnap_need(${target} ${file} ${link_name})
    list(APPEND needed_packages ${package})
  else()
    heapsnap_absorb(${target})
  endif()
endmacro()

if(NOT BUILD_SHARED_LIBS)
  heapsnap_need_package(simdjson simdjson::simdjson simdjson)
  heapsnap_need_package(ZLIB ZLIB::ZLIB z)

  get_target_property(zstd heapsnap::zstd INTERFACE_LINK_LIBRARIES)
  if(TARGET ${zstd})
    heapsnap_absorb(${zstd})
  elseif(zstd MATCHES "\\.so\\.1$")
    heapsnap_need(heapsnap::zstd ${zstd} :libzstd.so.1)
    set(needs_zstd TRUE)
  else()
    heapsnap_need(heapsnap::zstd ${zstd} zstd)
    set(needs_zstd TRUE)
  endif()

  # A C program's linker does not add the C++ runtime by itself.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  list(REMOVE_DUPLICATES runtime)
  foreach(name IN LISTS runtime)
    target_link_libraries(heapsnap INTERFACE $<INSTALL_INTERFACE:$<$<LINK_LANGUAGE:C>:${name}>>)
    list(APPEND needed_flags -l${name})
  endforeach()

  target_link_libraries(heapsnap INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:Threads::Threads>>)
  list(APPEND needed_packages Threads)
  list(APPEND needed_flags -pthread)
elseif(WIN32)
  set(needed_definitions -DHEAPSNAP_SHARED)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/heapsnap)
install(TARGETS heapsnap EXPORT heapsnap INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/heapsnap TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/heapsnap)
install(EXPORT heapsnap NAMESPACE heapsnap:: FILE heapsnap-targets.cmake DESTINATION ${package_folder})

configure_package_config_file(cmake/heapsnap-config.cmake.in heapsnap-config.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(heapsnap-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/heapsnap-config.cmake
              ${PROJECT_BINARY_DIR}/heapsnap-config-version.cmake DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
           OUTPUT_VARIABLE headers_from_libraries)
list(JOIN needed_flags " " needed_flags)
configure_file(cmake/heapsnap.pc.in heapsnap.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/heapsnap.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
