find_package(GTest REQUIRED)
find_program(JOSTLE_PYTEST NAMES pytest-3 pytest REQUIRED)

# The C++ tests of one folder of src/, from the folder of the same name here.
function(jostle_test name)
  add_executable(${name}_test ${ARGN})
  target_link_libraries(${name}_test PRIVATE jostle jostle_settings GTest::gmock_main)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  # Test code is compiled far more often than its speed matters.
  target_compile_options(${name}_test PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()

# A script for pytest that runs the built executables. Further arguments are for its environment.
function(jostle_pytest name script)
  add_test(NAME ${name} COMMAND ${JOSTLE_PYTEST} --tb=short -q -p no:cacheprovider ${script}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  )
  set_property(TEST ${name} PROPERTY ENVIRONMENT JOSTLE_BIN=${PROJECT_BINARY_DIR}/bin PYTHONDONTWRITEBYTECODE=1 ${ARGN})
endfunction()

add_subdirectory(api)
add_subdirectory(base)
add_subdirectory(cli)
add_subdirectory(compare)
add_subdirectory(crash)
add_subdirectory(docs)
add_subdirectory(engine)
add_subdirectory(finding)
add_subdirectory(fuzz)
add_subdirectory(generate)
add_subdirectory(golden)
add_subdirectory(json)
add_subdirectory(layers)
add_subdirectory(learn)
add_subdirectory(libfuzzer)
add_subdirectory(mutate)
add_subdirectory(oracle)
add_subdirectory(package)
add_subdirectory(probe)
add_subdirectory(shrink)
add_subdirectory(spell)
add_subdirectory(store)
add_subdirectory(target)
