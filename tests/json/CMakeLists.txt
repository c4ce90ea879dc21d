find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS json)
find_package(rapidcheck REQUIRED CONFIG)

jostle_test(json edit_test.cpp fresh_value_test.cpp parse_test.cpp property_test.cpp relaxed_test.cpp value_test.cpp)
target_link_libraries(json_test PRIVATE Boost::json rapidcheck)
# Run by hand, without this, the properties draw a new seed each time.
set_tests_properties(json PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=300")

add_executable(json_suite suite.cpp)
target_link_libraries(json_suite PRIVATE jostle jostle_settings)
