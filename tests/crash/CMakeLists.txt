jostle_test(crash crash_test.cpp)
target_compile_definitions(crash_test PRIVATE JOSTLE_RECORDINGS="${CMAKE_CURRENT_SOURCE_DIR}/recordings")
