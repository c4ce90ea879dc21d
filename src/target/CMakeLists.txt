jostle_module(target
  executors.cpp
  header.cpp
  mask.cpp
  masked_target.cpp
  programs.cpp
  reply.cpp
  reset.cpp
  rpc.cpp
  spec.cpp
  function/function.cpp
  http/client.cpp
  http/connections.cpp
  http/curl.cpp
  http/endpoint.cpp
  http/http.cpp
  http/log.cpp
  http/running_server.cpp
  http/server.cpp
  http/service.cpp
  process/files.cpp
  process/process.cpp
  process/run.cpp
  process/run_folder.cpp
  stream/conversation.cpp
  stream/framing.cpp
  stream/opening.cpp
  stream/stream.cpp
)

# Only libcurl's headers: the library is loaded on first use (see http/curl.hpp).
find_path(JOSTLE_CURL_INCLUDE_DIR curl/curl.h REQUIRED)
target_include_directories(jostle_target SYSTEM PRIVATE ${JOSTLE_CURL_INCLUDE_DIR})
