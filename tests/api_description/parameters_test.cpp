#include "api_description/parameters.hpp"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "jostle/error.hpp"

namespace jostle::api_description {
namespace {

WrittenArguments written(Place place, Style style, bool explodes, const std::string& value) {
  const Operation operation{.method = "GET",
                            .path = place == Place::path ? "/a/{c}" : "/a",
                            .parameters = {Parameter{"c", place, true, style, explodes}}};
  return write_arguments(operation, std::vector{Argument{0, value}});
}

TEST(Parameters, EachStyleWritesScalarsArraysAndObjects) {
  struct Row {
    Place place;
    Style style;
    bool explodes;
    std::vector<std::string> targets;
  };
  const std::vector<std::string> values = {"5", R"(["x","y"])", R"({"r":1,"g":true})"};
  for (const Row& row : std::vector<Row>{
           {Place::path, Style::simple, false, {"/a/5", "/a/x,y", "/a/r,1,g,true"}},
           {Place::path, Style::simple, true, {"/a/5", "/a/x,y", "/a/r=1,g=true"}},
           {Place::path, Style::label, false, {"/a/.5", "/a/.x,y", "/a/.r,1,g,true"}},
           {Place::path, Style::label, true, {"/a/.5", "/a/.x.y", "/a/.r=1.g=true"}},
           {Place::path, Style::matrix, false, {"/a/;c=5", "/a/;c=x,y", "/a/;c=r,1,g,true"}},
           {Place::path, Style::matrix, true, {"/a/;c=5", "/a/;c=x;c=y", "/a/;r=1;g=true"}},
           {Place::query, Style::form, false, {"/a?c=5", "/a?c=x,y", "/a?c=r,1,g,true"}},
           {Place::query, Style::form, true, {"/a?c=5", "/a?c=x&c=y", "/a?r=1&g=true"}},
           {Place::query, Style::pipe_delimited, false, {"/a?c=5", "/a?c=x%7Cy", "/a?c=r%7C1%7Cg%7Ctrue"}},
           {Place::query, Style::deep_object, false, {"/a?c=5", "/a?c=x&c=y", "/a?c%5Br%5D=1&c%5Bg%5D=true"}}}) {
    for (std::size_t at = 0; at < values.size(); ++at)
      EXPECT_EQ(written(row.place, row.style, row.explodes, values[at]).target, row.targets[at]);
  }
  EXPECT_EQ(written(Place::query, Style::json, true, R"({"a": "b"})").target, "/a?c=%7B%22a%22%3A%22b%22%7D");
}

TEST(Parameters, AValueStaysInItsPlace) {
  EXPECT_EQ(written(Place::path, Style::simple, false, R"("b/c?d#é")").target, "/a/b%2Fc%3Fd%23%C3%A9");
  EXPECT_EQ(written(Place::query, Style::form, true, R"("1&d=2")").target, "/a?c=1%26d%3D2");
  EXPECT_THAT(written(Place::header, Style::simple, false, R"("a b")").headers, testing::ElementsAre("c: a b"));
  EXPECT_THAT(written(Place::header, Style::simple, false, R"("a\r\nX: b")").headers,
              testing::ElementsAre("c: a%0D%0AX%3A%20b"));
  EXPECT_THAT(written(Place::cookie, Style::form, true, R"("a;b")").headers, testing::ElementsAre("Cookie: c=a%3Bb"));
  for (const char* const value : {R"("")", R"(".")", R"("..")", R"("../b")", "null", "[]"})
    EXPECT_THROW(written(Place::path, Style::simple, false, value), Error) << value;
}

}  // namespace
}  // namespace jostle::api_description
