jostle_test(mutate mutants_test.cpp relations_test.cpp space_test.cpp)
