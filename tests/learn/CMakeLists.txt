file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
jostle_test(learn ${sources})
target_compile_definitions(learn_test PRIVATE JOSTLE_REFUSALS="${CMAKE_CURRENT_SOURCE_DIR}/refusals")
