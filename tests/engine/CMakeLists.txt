jostle_test(engine late_death_test.cpp scripted.cpp time_test.cpp trust_test.cpp)
