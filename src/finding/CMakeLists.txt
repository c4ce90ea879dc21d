jostle_module(finding
  change.cpp
  finding.cpp
  ledger.cpp
  merge.cpp
  replies.cpp
  scale.cpp
)
