jostle_module(finding
  finding.cpp
  ledger.cpp
  merge.cpp
)
