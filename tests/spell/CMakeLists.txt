jostle_test(spell enrich_test.cpp excerpt_test.cpp spell_test.cpp)
target_compile_definitions(spell_test PRIVATE JOSTLE_SPELLINGS_PAGE="${PROJECT_SOURCE_DIR}/docs/spellings.md")
