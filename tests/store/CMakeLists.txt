jostle_test(store saver_test.cpp)

# They run the executables, with the helpers of tests/cli.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE "test_" "store_" name ${name})
  jostle_pytest(${name} ${script} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli PYTEST_PLUGINS=conftest)
endforeach()
