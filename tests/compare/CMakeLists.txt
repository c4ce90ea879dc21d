jostle_test(compare comparison_test.cpp)
