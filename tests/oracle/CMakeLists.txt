jostle_test(oracle altered_test.cpp judge_test.cpp suspect_test.cpp)
