jostle_module(shrink
  edit.cpp
  members.cpp
  order.cpp
  text.cpp
)
