jostle_module(store
  abridge.cpp
  accepted.cpp
  fields.cpp
  finding_json.cpp
  saved.cpp
  spec_json.cpp
)
