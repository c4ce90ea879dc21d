# Not a list, so that a new oracle takes only its file and its row in oracles.cpp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
jostle_module(oracle ${sources})
