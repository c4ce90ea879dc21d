jostle_test(compare comparison_test.cpp incidental_test.cpp)
