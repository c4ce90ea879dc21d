# The folders of src/, and those whose headers each may include, besides its own and base/. A folder uses only folders
# above it here. The build fails on any other include; see cmake/CheckLayers.cmake.

set(uses_base     "")
set(uses_json     "")
set(uses_os       "")
set(uses_spell    json)
set(uses_mutate   json)
set(uses_generate "")
set(uses_schema   json mutate)
set(uses_api_description json mutate/relations/names.hpp schema)
set(uses_learn    json mutate)
set(uses_target   json os)
set(uses_compare  json)
set(uses_crash    json target/reply.hpp)
set(uses_oracle   json target/reply.hpp target/rpc.hpp schema learn/difference.hpp compare crash)
set(uses_shrink   json)
set(uses_finding  json target/spec.hpp schema/choice.hpp schema/standing.hpp compare crash oracle)
set(uses_engine   json os/stop.hpp target/programs.hpp target/reply.hpp target/rpc.hpp schema oracle shrink finding)
set(uses_probe    json spell mutate/safety.hpp schema shrink finding engine)
set(uses_fuzz     json mutate schema learn oracle/altered.hpp shrink finding engine)
set(uses_service  json os/stop.hpp spell mutate schema api_description learn/refusals/repairs.hpp target compare
                  oracle finding engine probe fuzz)
set(uses_store    json os/system.hpp schema/standing.hpp target finding)
set(uses_report   json finding store)
set(uses_api      json spell mutate schema target probe fuzz report)

set(jostle_library_folders
  base json os spell mutate generate schema api_description learn target compare crash oracle shrink finding engine
  probe fuzz service store report api
)

# The executables.
set(uses_cli      ${jostle_library_folders})
set(uses_manual   cli)
set(uses_compat   json os target)
