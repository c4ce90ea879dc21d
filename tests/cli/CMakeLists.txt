# Each test_*.py runs the built executables as a user would.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE "test_" "cli_" name ${name})
  jostle_pytest(${name} ${script})
endforeach()
