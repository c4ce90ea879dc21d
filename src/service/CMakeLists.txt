jostle_module(service
  budget.cpp
  choices.cpp
  notes.cpp
  selection.cpp
  service.cpp
  steady_rules.cpp
)
