jostle_test(mutate formats_test.cpp mutants_test.cpp relations_test.cpp safety_test.cpp space_test.cpp)
