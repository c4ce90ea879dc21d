jostle_module(api
  checks.cpp
  custom_mutation.cpp
  schemas.cpp
)
