jostle_module(shrink
  edit.cpp
  members.cpp
  text.cpp
)
