jostle_tool(jostle_compat json-repr-probe
  dialect.cpp
  main.cpp
  numbers.cpp
  options.cpp
  presentation.cpp
  probe.cpp
  report.cpp
)

if(WIN32)
  target_sources(jostle_compat PRIVATE ../os/windows/sha256.cpp)
  target_link_libraries(jostle_compat PRIVATE bcrypt)
else()
  target_sources(jostle_compat PRIVATE ../os/posix/sha256.cpp)
  # The archive comes first: loading the shared libcrypto would take longer than several runs of a small program.
  find_library(JOSTLE_CRYPTO_LIBRARY NAMES libcrypto.a crypto REQUIRED)
  find_path(JOSTLE_CRYPTO_INCLUDE_DIR openssl/sha.h REQUIRED)
  target_include_directories(jostle_compat SYSTEM PRIVATE ${JOSTLE_CRYPTO_INCLUDE_DIR})
  target_link_libraries(jostle_compat PRIVATE ${JOSTLE_CRYPTO_LIBRARY})
endif()
