jostle_test(oracle altered_test.cpp judge_test.cpp rarity_reason_test.cpp suspect_test.cpp)
