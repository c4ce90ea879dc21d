#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api_description/description.hpp"
#include "schema/load/resources.hpp"

namespace jostle::api_description {

/// A value in an OpenAPI document or in a file that it refers to. It may be absent, and then so are its members.
struct Part {
  std::optional<schema::Location> location;
  std::string pointer;  ///< From the top of the document, through any references.
  std::string name;     ///< Of the member, or the index of the element.

  explicit operator bool() const { return location.has_value(); }
  bool is(json::Kind kind) const { return location && location->document().kind(location->token) == kind; }
  bool is_true() const { return is(json::Kind::boolean) && as_json() == "true"; }

  Part operator[](std::string_view member) const;

  /// Both throw Error with the place for another kind of value. Null has none.
  std::vector<Part> members() const;
  std::vector<Part> elements() const;

  /// Empty if it is absent. YAML makes numbers of names such as 200, so those count. Throws Error for a container.
  std::string text() const;

  /// The same for a member, without the cost of its pointer.
  std::string text_of(std::string_view member) const;

  /// On one line. Empty if it is absent.
  std::string as_json() const;

  [[noreturn]] void refuse(std::string_view cause) const;
};

/// The files of one document, which its lazy schemas keep open.
class OpenApiDocument {
 public:
  /// Throws Error for a version that is not known.
  OpenApiDocument(schema::File file, const std::vector<std::string>& refs);

  const Part& top() const { return top_; }
  bool is_swagger() const { return is_swagger_; }
  std::vector<std::string> files() const;

  /// What it refers to, if it is a reference. Throws Error with the place if that leads nowhere.
  Part followed(Part part);

  /// It need not exist: then it is an error to compile it.
  LazySchema schema_at(const std::string& pointer);

  /// The values of `example` and `examples`, and of Swagger's extensions for them.
  std::vector<std::string> examples_of(const Part& owner);

  /// References let a small file describe much. Throws Error once that is too much.
  void spend(std::size_t bytes, const Part& where);

  /// Records what was left out.
  void note(std::string_view cause);
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  struct Files;

  std::shared_ptr<Files> files_;
  Part top_;
  bool is_swagger_;
  std::size_t spent_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace jostle::api_description
