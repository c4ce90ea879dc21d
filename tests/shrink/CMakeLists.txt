jostle_test(shrink search_test.cpp)
