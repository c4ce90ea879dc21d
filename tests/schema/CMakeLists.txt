jostle_test(schema load_test.cpp make_test.cpp validate_test.cpp)

add_executable(schema_suite suite.cpp)
target_link_libraries(schema_suite PRIVATE jostle jostle_settings)
