jostle_module(finding
  change.cpp
  finding.cpp
  ledger.cpp
  merge.cpp
  same_cause.cpp
)
