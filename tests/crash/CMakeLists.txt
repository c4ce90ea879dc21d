jostle_test(crash crash_test.cpp error_line_test.cpp formats_test.cpp former_test.cpp quoted_test.cpp suspicion_test.cpp)
target_compile_definitions(crash_test PRIVATE JOSTLE_RECORDINGS="${CMAKE_CURRENT_SOURCE_DIR}/recordings")
