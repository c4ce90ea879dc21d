find_package(CLI11 2.1 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)

# All but main(), because src/manual reads the commands too.
add_library(jostle_commands OBJECT
  acceptances.cpp
  api.cpp
  check_options.cpp
  command.cpp
  command_line.cpp
  compare_options.cpp
  config.cpp
  config_toml.cpp
  console.cpp
  files/old_reports.cpp
  files/overwriting.cpp
  files/report_signature.cpp
  fuzz.cpp
  fuzz_options.cpp
  generate.cpp
  mcp.cpp
  mutant_writer.cpp
  mutate.cpp
  output.cpp
  probe.cpp
  progress.cpp
  project.cpp
  report.cpp
  respell.cpp
  run.cpp
  run_check.cpp
  saved/accept.cpp
  saved/address.cpp
  saved/lookup.cpp
  saved/replay.cpp
  saved/run_saver.cpp
  schema_options.cpp
  service_options.cpp
  target_options.cpp
  wildcards.cpp
)
target_link_libraries(jostle_commands PRIVATE jostle jostle_settings CLI11::CLI11)
# Only toml++'s headers are used, so that the executable does not depend on its shared library.
target_include_directories(jostle_commands SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>
)

jostle_tool(jostle_cli jostle main.cpp)
target_link_libraries(jostle_cli PRIVATE jostle_commands)
