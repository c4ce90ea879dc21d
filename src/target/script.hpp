#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/fresh_value.hpp"
#include "target/reply.hpp"

// The requests that one case of a service takes: those that make what it needs, its own, and those that read and use
// what it has written. Each case gets resources of its own, so to the engine the service has no memory.
namespace jostle::target {

/// A value that is known only when the script runs, such as an id.
struct Fill {
  enum class From : std::uint8_t {
    reply,     ///< At `pointer` in an earlier step's reply,
    request,   ///< or in its body.
    location,  ///< The last segment of its Location header.
    etag,      ///< Its ETag header, or else `*`.
    fill,      ///< Its own fill, whose index is `pointer`.
    fresh,     ///< A new value like the stand-in, in this `form`.
  };

  From from = From::reply;
  std::size_t step = 0;
  std::string pointer;

  /// The string or number that the body has in its place, as JSON. A short one counts only as the value of `member`.
  std::string stand_in;
  std::string member;
  json::FreshForm form = json::FreshForm::same_length;

  bool is_fresh() const { return from == From::fresh; }
};

struct Step {
  std::string operation;
  std::string method;
  std::string target;  ///< The path and the query. Here and in the headers, `{0}` is the first fill.
  std::vector<std::string> headers;
  std::optional<std::string> body;  ///< For the tested step, the case takes its place.
  std::vector<Fill> fills;

  // For a step after the tested one.
  ReadBack read_back = ReadBack::nothing;
  bool is_shared = false;          ///< It also reads what other cases have written, as a list does.
  std::optional<std::size_t> key;  ///< The fill by which the case's own elements of such a list are known.

  /// Then the operation is a tool of an MCP server, and the body is its arguments.
  bool is_tool_call() const { return method.empty(); }
};

/// A place in the tested body that names a resource. A case that may name somebody else's there is not sent.
struct IdPlace {
  std::string pattern;
  bool is_subject = false;   ///< That resource may be changed, and not only referred to.
  bool is_required = false;  ///< Without it, any might be.
};

struct Script {
  std::vector<Step> steps;
  std::size_t tested = 0;
  int status = 0;  ///< The tested step's usual one. After another success, nothing further is written.
  std::vector<IdPlace> id_places;
  bool skips_reset = false;  ///< It is to meet what earlier scripts have left. It is not stored.
};

/// Throws Error unless each step takes values only from earlier ones, and stays on its server and on its lines.
void check_script(const Script& script);

/// A string's value, or a number as it is written.
std::string text_of_scalar(std::string_view token);

/// Whether the stand-in is long enough to be known wherever it is.
bool is_distinct(const Fill& fill);

/// The value of a fresh fill with this number.
std::string fresh_value_of(const Fill& fill, std::uint64_t number);

/// The body, which need not be JSON, with a value for each fill's stand-in. It is spelled as the stand-in was.
std::string with_values(std::string_view body, std::span<const Fill> fills, std::span<const std::string> values);

/// Whether the case has, at one of the script's id places, what could be the id of something that we have not made.
bool may_name_foreign_resource(const Script& script, std::string_view body);

}  // namespace jostle::target
