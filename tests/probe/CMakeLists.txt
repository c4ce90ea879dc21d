jostle_test(probe spelling_source_test.cpp)
