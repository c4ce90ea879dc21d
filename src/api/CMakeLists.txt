jostle_module(api
  checks.cpp
  custom_mutation.cpp
  schemas.cpp
)

if(JOSTLE_BUILD_TOOLS AND LINUX)
  add_library(jostle_afl_mutator MODULE afl_mutator.cpp)
  target_link_libraries(jostle_afl_mutator PRIVATE jostle jostle_settings)
  target_link_options(jostle_afl_mutator PRIVATE
    LINKER:--exclude-libs,ALL $<$<CONFIG:Release>:-static-libstdc++ -static-libgcc>
  )
  # Beside bin/, as it is when installed.
  set_target_properties(jostle_afl_mutator PROPERTIES
    PREFIX "" OUTPUT_NAME afl-mutator LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/jostle
  )
  install(TARGETS jostle_afl_mutator DESTINATION lib/jostle COMPONENT tools)
endif()
