jostle_module(report
  github.cpp
  json_report.cpp
  junit.cpp
  markup.cpp
  operations.cpp
  overview.cpp
  quoting.cpp
  redact.cpp
  rows.cpp
  sarif.cpp
  tested.cpp
  text.cpp
  title.cpp
  html/card.cpp
  html/grid.cpp
  html/listing.cpp
  html/marks.cpp
  html/matrix.cpp
  html/page.cpp
)

file(READ html/style.css style)
configure_file(html/style.hpp.in ${PROJECT_BINARY_DIR}/src/report/html/style.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html/style.css)
target_include_directories(jostle_report PRIVATE ${PROJECT_BINARY_DIR}/src)
