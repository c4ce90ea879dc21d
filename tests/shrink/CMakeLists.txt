jostle_test(shrink order_test.cpp search_test.cpp)
