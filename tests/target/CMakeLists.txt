jostle_test(target cpu_quota_test.cpp process_test.cpp)
jostle_test(target_kinds driver_test.cpp http_test.cpp rpc_test.cpp spec_test.cpp stream_test.cpp with_cold_runs_test.cpp)
target_compile_definitions(target_kinds_test PRIVATE JOSTLE_HTTP_SERVER="${CMAKE_CURRENT_SOURCE_DIR}/http_server.py")
