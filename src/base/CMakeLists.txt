jostle_module(base
  file.cpp
  format.cpp
  hash.cpp
  percent.cpp
  quantity.cpp
  rarity.cpp
  shell_words.cpp
  text.cpp
  words.cpp
)
find_path(JOSTLE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(jostle_base SYSTEM PRIVATE ${JOSTLE_XXHASH_INCLUDE_DIR})
