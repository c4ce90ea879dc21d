jostle_module(oracle
  judge.cpp
  verdict.cpp
)
