# Builds for 64-bit Windows on Debian or Ubuntu. The "posix" compiler is the one that has std::thread.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# Of most dependencies we use only the headers, and those are the same for every system, so the host's serve. The
# compiler sees them through links: in /usr/include itself, libstdc++ would also find glibc's, and use them.
execute_process(COMMAND g++ -print-multiarch OUTPUT_VARIABLE host OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/borrowed)
foreach(header CLI fmt toml++ xxhash.h ${host}/curl)
  cmake_path(GET header FILENAME link)
  file(CREATE_LINK /usr/include/${header} ${CMAKE_BINARY_DIR}/borrowed/${link} SYMBOLIC)
endforeach()
set(CMAKE_INCLUDE_PATH ${CMAKE_BINARY_DIR}/borrowed)
set(CMAKE_PREFIX_PATH /usr/lib/${host}/cmake /usr/share/cmake)
set(JOSTLE_HIDDEN_INCLUDE_DIRECTORIES /usr/include)

# The others are built by scripts/windows-libraries.
foreach(name pcre2-8 yaml)
  set(JOSTLE_${name}_INCLUDE_DIR ${CMAKE_CURRENT_LIST_DIR}/../build/windows-libraries/include)
  set(JOSTLE_${name}_ARCHIVE ${CMAKE_CURRENT_LIST_DIR}/../build/windows-libraries/lib/lib${name}.a)
endforeach()
