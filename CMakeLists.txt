cmake_minimum_required(VERSION 3.25)
project(jostle VERSION 0.1.0 DESCRIPTION "Finds bugs in programs that read JSON" LANGUAGES CXX)

option(JOSTLE_BUILD_TOOLS "Build the jostle and json-repr-probe executables" ${PROJECT_IS_TOP_LEVEL})
option(JOSTLE_INSTALL "Install the library, its headers and its CMake package" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  option(JOSTLE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL AND CMAKE_HOST_UNIX AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  find_program(JOSTLE_CCACHE ccache)
  if(JOSTLE_CCACHE)
    # With paths relative to the checkout, another checkout can use the same cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${JOSTLE_CCACHE})
  endif()
endif()

# GNU ar has written the index already, and with unoptimized COFF objects ranlib takes minutes to write it again.
if(MINGW)
  set(CMAKE_CXX_ARCHIVE_FINISH "")
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)

add_subdirectory(src)
if(JOSTLE_INSTALL)
  include(cmake/Install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(JOSTLE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
