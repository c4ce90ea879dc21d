#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace jostle::schema {
struct Schema;
}

// The operations of an HTTP service, whether an OpenAPI document or recorded traffic tells of them. It names no host.
namespace jostle::api_description {

/// A schema that is compiled when it is needed, so that a large document costs only what is tested.
struct LazySchema {
  std::string location;  ///< `FILE#POINTER`. Given it as `--schema` or `--output-schema`, Choice compiles the same.

  /// Compiles it on the first call, which copies share. Threads may call it. Throws Error with the place if the schema
  /// is malformed, which spoils no other operation.
  std::function<std::shared_ptr<const schema::Schema>()> get;
};

enum class Place : std::uint8_t { path, query, header, cookie };

/// How an array or object is written. All but the first four are for the query.
enum class Style : std::uint8_t {
  simple,
  label,
  matrix,
  form,
  space_delimited,
  pipe_delimited,
  tab_delimited,
  deep_object,
  json
};

struct Parameter {
  std::string name;
  Place place = Place::query;
  bool is_required = false;
  Style style = Style::form;
  bool explodes = true;
  std::optional<LazySchema> schema;   ///< Recorded traffic has none.
  std::vector<std::string> examples;  ///< JSON texts: its own or the recorded ones, and not those of its schema.
};

struct Body {
  std::string media_type;  ///< What to send as Content-Type. It has no wildcard.
  bool is_json = false;    ///< Another kind of body has neither schema nor examples.
  bool is_required = false;
  std::optional<LazySchema> schema;  ///< In it, a `readOnly` member is never required.
  /// JSON texts, without repeats, and not those of its schema. They may be invalid.
  std::vector<std::string> examples;
};

/// Says that a reply, or its request, has values for another operation.
struct Link {
  struct Value {
    /// The name of a parameter, or empty for the body. `place` is set if the document says.
    std::string parameter;
    std::optional<Place> place;
    std::string pointer;     ///< Where it goes in the body.
    std::string expression;  ///< OpenAPI's, such as `$response.body#/id`, or else a constant as JSON text.
  };

  std::size_t operation = 0;  ///< An index of Description::operations.
  std::vector<Value> values;
};

struct Response {
  std::string status;                ///< `201`, `2XX` or `default`.
  std::optional<LazySchema> schema;  ///< Of its JSON. In it, a `writeOnly` member is never required.
  std::vector<Link> links;
};

struct Operation {
  std::string method;     ///< In capitals.
  std::string path;       ///< `/orders/{id}`, percent-encoded. Each name in braces has a parameter.
  std::string base_path;  ///< What the document puts before it: empty, or such as `/api/v2`. Recordings have none.
  std::string id;         ///< `operationId`, or empty.
  std::vector<Parameter> parameters;
  std::optional<Body> body;
  std::vector<Response> responses;  ///< Recorded traffic has none.

  /// `POST /orders/{id}`, as `--operation` and reports have it. No two operations share one.
  std::string name() const { return method + ' ' + path; }
};

struct Argument {
  std::size_t parameter = 0;  ///< An index of Operation::parameters.
  std::string value;          ///< A JSON text: a string, or an array of them where a query repeats the name.
};

/// One recorded request, without its credentials, and the reply to it.
struct Exchange {
  std::size_t operation = 0;  ///< An index of Description::operations.
  std::vector<Argument> arguments;
  std::string body;   ///< Empty unless it is JSON.
  int status = 0;     ///< 0 if no reply was recorded.
  std::string reply;  ///< Empty unless it is JSON.
};

enum class Format : std::uint8_t { openapi, har, curl };

struct Description {
  Format format = Format::openapi;
  std::vector<std::string> files;     ///< Those that were read for the operations. The one that was named is first.
  std::vector<Operation> operations;  ///< In the order of the file.
  std::vector<Exchange> exchanges;    ///< In the order in which they were sent.
  std::vector<std::string> notes;     ///< What was left out and why, in sentences that are safe to print.
};

}  // namespace jostle::api_description
