jostle_test(base text_test.cpp words_test.cpp)
