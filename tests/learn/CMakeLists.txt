file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
jostle_test(learn ${sources})
