jostle_module(target
  command.cpp
  connections.cpp
  conversation.cpp
  curl.cpp
  endpoint.cpp
  files.cpp
  framing.cpp
  function.cpp
  header.cpp
  http.cpp
  http_client.cpp
  mask.cpp
  masked_target.cpp
  opening.cpp
  process.cpp
  reply.cpp
  reset.cpp
  rpc.cpp
  run_folder.cpp
  server.cpp
  service.cpp
  spec.cpp
  stream.cpp
)
if(WIN32)
  target_sources(jostle_target PRIVATE
    windows/command_line.cpp
    windows/curl.cpp
    windows/feeder.cpp
    windows/handle.cpp
    windows/process.cpp
    windows/spawn.cpp
    windows/status.cpp
    windows/stop.cpp
    windows/system.cpp
  )
else()
  target_sources(jostle_target PRIVATE
    posix/curl.cpp
    posix/descriptor.cpp
    posix/exit_watch.cpp
    posix/process.cpp
    posix/spawn.cpp
    posix/stop.cpp
    posix/system.cpp
  )
endif()

# Only libcurl's headers: the library is loaded on first use (see curl.hpp).
find_path(JOSTLE_CURL_INCLUDE_DIR curl/curl.h REQUIRED)
target_include_directories(jostle_target SYSTEM PRIVATE ${JOSTLE_CURL_INCLUDE_DIR})
target_link_libraries(jostle PRIVATE ${CMAKE_DL_LIBS})
