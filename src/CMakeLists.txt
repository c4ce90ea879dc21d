add_library(jostle STATIC)
add_library(jostle::jostle ALIAS jostle)
target_include_directories(jostle PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(jostle PUBLIC cxx_std_20)
target_link_libraries(jostle PRIVATE Threads::Threads)

# The same library for users of <randomjson.h>, without raising their C++ standard.
add_library(jostle_randomjson INTERFACE)
add_library(jostle::randomjson ALIAS jostle_randomjson)
set_target_properties(jostle_randomjson PROPERTIES EXPORT_NAME randomjson)
target_include_directories(jostle_randomjson INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(jostle_randomjson INTERFACE $<LINK_ONLY:jostle>)

include(layers.cmake)
foreach(folder IN LISTS jostle_library_folders)
  add_subdirectory(${folder})
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
add_custom_command(OUTPUT layers.checked
  COMMAND ${CMAKE_COMMAND} -DSOURCES=${CMAKE_CURRENT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch layers.checked
  DEPENDS ${sources} layers.cmake ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake
  COMMENT "Checking what each folder includes"
  VERBATIM
)
target_sources(jostle PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/layers.checked)

if(JOSTLE_BUILD_TOOLS)
  add_subdirectory(cli)
  add_subdirectory(compat)
  if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(manual)
  endif()
endif()
