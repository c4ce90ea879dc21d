jostle_module(target
  callee.cpp
  executors.cpp
  header.cpp
  mask.cpp
  masked_target.cpp
  operand.cpp
  programs.cpp
  reply.cpp
  reset.cpp
  rpc.cpp
  script.cpp
  seen_edges.cpp
  spec.cpp
  with_cold_runs.cpp
  driver/driven_target.cpp
  driver/driver.cpp
  driver/driver_files.cpp
  driver/frame.cpp
  driver/warm.cpp
  function/function.cpp
  function/trace.cpp
  function/watcher.cpp
  http/client.cpp
  http/connections.cpp
  http/curl.cpp
  http/endpoint.cpp
  http/http.cpp
  http/log.cpp
  http/running_server.cpp
  http/script_runner.cpp
  http/script_values.cpp
  http/server_process.cpp
  http/started_server.cpp
  mcp/mcp.cpp
  mcp/messages.cpp
  process/files.cpp
  process/locate.cpp
  process/process.cpp
  process/run.cpp
  process/run_folder.cpp
  stream/conversation.cpp
  stream/framing.cpp
  stream/opening.cpp
  stream/responses.cpp
  stream/stream.cpp
)

if(LINUX)
  target_sources(jostle_target PRIVATE
    afl/afl.cpp
    afl/build.cpp
    afl/edge_map.cpp
    afl/fork_server.cpp
    afl/handshake.cpp
    afl/workers.cpp
  )
  # Each must be a member of the library on its own, and in this order. See callbacks.cpp.
  jostle_module(callbacks function/weak_callbacks.cpp function/callbacks.cpp)
  set_target_properties(jostle_callbacks PROPERTIES UNITY_BUILD OFF)
endif()

# Only libcurl's headers: the library is loaded on first use (see http/curl.hpp).
find_path(JOSTLE_CURL_INCLUDE_DIR curl/curl.h REQUIRED)
target_include_directories(jostle_target SYSTEM PRIVATE ${JOSTLE_CURL_INCLUDE_DIR})

set(drivers ${PROJECT_SOURCE_DIR}/drivers)
file(GLOB_RECURSE driver_files CONFIGURE_DEPENDS RELATIVE ${drivers} ${drivers}/*.py ${drivers}/*.js ${drivers}/package.json)
foreach(file IN LISTS driver_files)
  file(READ ${drivers}/${file} text)
  string(APPEND driver_sources "    {\"${file}\", R\"driver(${text})driver\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${drivers}/${file})
endforeach()
configure_file(driver/sources.hpp.in ${PROJECT_BINARY_DIR}/src/target/driver/sources.hpp @ONLY)
target_include_directories(jostle_target PRIVATE ${PROJECT_BINARY_DIR}/src)
