jostle_test(engine
  chance_test.cpp coverage_test.cpp enrichment_test.cpp hint_test.cpp late_death_test.cpp learning_test.cpp
  order_test.cpp rarity_test.cpp
  redirect_test.cpp scripted.cpp sequence_test.cpp time_test.cpp trust_test.cpp unique_members_test.cpp
)
