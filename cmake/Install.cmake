# The component `library` is what C++ projects use. The component `tools` is the executables and their manual.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/jostle)

install(TARGETS jostle jostle_randomjson EXPORT jostle-targets
  ARCHIVE COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE COMPONENT library)
install(EXPORT jostle-targets NAMESPACE jostle:: DESTINATION ${package_folder} COMPONENT library)

# The public headers only ever grow, so any later version of the same major one will do.
write_basic_package_version_file(jostle-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/jostle-config.cmake ${PROJECT_BINARY_DIR}/jostle-config-version.cmake
  DESTINATION ${package_folder} COMPONENT library
)

# Its paths are relative to itself, so that an installed copy can be moved.
set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${pc_folder} OUTPUT_VARIABLE pc_to_headers)
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE pc_libraries)
configure_file(${CMAKE_CURRENT_LIST_DIR}/jostle.pc.in jostle.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/jostle.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)

if(JOSTLE_BUILD_TOOLS)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC USE_SOURCE_PERMISSIONS
    COMPONENT tools PATTERN __pycache__ EXCLUDE
  )
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC COMPONENT tools)
endif()
