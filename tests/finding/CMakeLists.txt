jostle_test(finding same_cause_test.cpp scale_test.cpp)
