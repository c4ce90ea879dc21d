# How every target of this project is compiled and linked.

find_package(Threads REQUIRED)
find_package(fmt 9 REQUIRED)

# Only fmt's headers are used (see src/base/format.hpp), so that nothing we install depends on its shared library.
get_target_property(jostle_fmt_includes fmt::fmt-header-only INTERFACE_INCLUDE_DIRECTORIES)

add_library(jostle_settings INTERFACE)
target_compile_features(jostle_settings INTERFACE cxx_std_20)
target_include_directories(jostle_settings INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(jostle_settings SYSTEM INTERFACE ${jostle_fmt_includes})
target_compile_definitions(jostle_settings INTERFACE JOSTLE_VERSION="${PROJECT_VERSION}")
# Options are aggregates whose omitted fields take their defaults, so missing initializers are intended.
target_compile_options(jostle_settings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_UNITY_BUILD)
  # In a unity build, g++ takes every source file for a header.
  target_compile_options(jostle_settings INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
if(WIN32)
  enable_language(RC)
  target_compile_definitions(jostle_settings INTERFACE NOMINMAX= WIN32_LEAN_AND_MEAN)
  # CMake never names an implicit folder to the compiler. See mingw-w64.cmake.
  list(APPEND CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES ${JOSTLE_HIDDEN_INCLUDE_DIRECTORIES})
endif()

# One folder of src/: compiled on its own, and part of the library.
function(jostle_module name)
  add_library(jostle_${name} OBJECT ${ARGN})
  target_link_libraries(jostle_${name} PRIVATE jostle_settings)
  set_target_properties(jostle_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_sources(jostle PRIVATE $<TARGET_OBJECTS:jostle_${name}>)
endfunction()

# A packaged static library that one folder uses. Its objects become part of ours, so that neither the executables nor
# users of libjostle.a need another library.
function(jostle_embed_library module name header)
  find_path(JOSTLE_${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(JOSTLE_${name}_ARCHIVE lib${name}.a REQUIRED)
  target_include_directories(jostle_${module} SYSTEM PRIVATE ${JOSTLE_${name}_INCLUDE_DIR})
  set(archive ${JOSTLE_${name}_ARCHIVE})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  if(${archive} IS_NEWER_THAN ${folder})
    file(REMOVE_RECURSE ${folder})
    file(MAKE_DIRECTORY ${folder})
    execute_process(COMMAND ${CMAKE_AR} x ${archive} WORKING_DIRECTORY ${folder} COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${archive})
  file(GLOB objects ${folder}/*.o ${folder}/*.obj)
  target_sources(jostle PRIVATE ${objects})
endfunction()

# An installed executable. A release build carries its C++ runtime: it starts faster and needs only the C library.
function(jostle_tool target name)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE jostle jostle_settings)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(WIN32)
    set(windows ${PROJECT_SOURCE_DIR}/src/os/windows)
    target_sources(${target} PRIVATE ${windows}/startup.cpp ${windows}/utf8_paths.cpp ${windows}/tool.rc)
    set_source_files_properties(${windows}/tool.rc PROPERTIES OBJECT_DEPENDS ${windows}/tool.manifest)
    # As much stack as on Linux, for every thread.
    target_link_options(${target} PRIVATE -static LINKER:--stack,8388608)
    target_link_options(${target} PRIVATE LINKER:--wrap=mbrtowc)
  elseif(NOT APPLE)
    target_link_options(${target} PRIVATE $<$<CONFIG:Release>:-static-libstdc++ -static-libgcc>)
  endif()
  if(LINUX)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/os/posix/arc4random.cpp)
  endif()
  install(TARGETS ${target} COMPONENT tools)
endfunction()
