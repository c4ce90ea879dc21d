add_executable(golden_functions functions.cpp)
target_link_libraries(golden_functions PRIVATE jostle jostle_settings)
target_compile_options(golden_functions PRIVATE -O0)

foreach(kind IN ITEMS function program)
  jostle_pytest(golden_${kind}s test_golden.py::test_a_${kind} JOSTLE_GOLDEN_FUNCTIONS=$<TARGET_FILE:golden_functions>)
endforeach()
