# Not a list, since its parts are added apart.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
jostle_module(learn ${sources})
