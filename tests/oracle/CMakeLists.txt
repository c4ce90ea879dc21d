jostle_test(oracle judge_test.cpp)
