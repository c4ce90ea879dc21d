jostle_module(probe
  enrichment.cpp
  explain.cpp
  probe.cpp
  simplify.cpp
  spelling_source.cpp
  writers.cpp
)
