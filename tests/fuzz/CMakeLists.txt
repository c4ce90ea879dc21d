jostle_test(fuzz text_kind_test.cpp)
