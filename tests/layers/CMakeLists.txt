jostle_pytest(layers test_layers.py)
set_property(TEST layers APPEND PROPERTY ENVIRONMENT CMAKE=${CMAKE_COMMAND})
