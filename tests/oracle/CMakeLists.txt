jostle_test(oracle judge_test.cpp suspect_test.cpp)
