jostle_module(schema
  choice.cpp
  compile.cpp
  number.cpp
  pattern.cpp
  pcre_syntax.cpp
  schema.cpp
  validate.cpp
  load/keywords.cpp
  load/loops.cpp
  load/meta_schemas.cpp
  load/node_reader.cpp
  load/resources.cpp
  load/uri.cpp
  load/yaml.cpp
)

jostle_embed_library(schema pcre2-8 pcre2.h)
jostle_embed_library(schema yaml yaml.h)
