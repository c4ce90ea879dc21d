jostle_test(api custom_mutation_test.cpp fuzz_test.cpp probe_test.cpp report_test.cpp schema_test.cpp)

# Each public header compiles alone, with nothing of src/ in reach.
file(GLOB headers RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/jostle/*.hpp)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
endforeach()
list(TRANSFORM headers APPEND .cpp OUTPUT_VARIABLE sources)
add_test(NAME api_headers COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -Wall -Wextra -Wpedantic -Werror
  -I${PROJECT_SOURCE_DIR}/include ${sources}
)
