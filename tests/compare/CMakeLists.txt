jostle_test(compare comparison_test.cpp echo_test.cpp incidental_test.cpp)
