jostle_module(schema
)
