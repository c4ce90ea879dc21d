#include "api_description/read.hpp"

#include <algorithm>
#include <new>
#include <string_view>
#include <utility>

#include "api_description/openapi/operations.hpp"
#include "api_description/recording/curl.hpp"
#include "api_description/recording/har.hpp"
#include "api_description/recording/recording.hpp"
#include "base/file.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "schema/load/resources.hpp"

namespace jostle::api_description {
namespace {

/// An OpenAPI document may show a command in a description.
bool holds_curl_commands(std::string_view text) {
  if (trimmed(text).starts_with('{')) return false;
  bool has_command = false;
  // A list of the lines can take sixteen times the memory of the file.
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.find_first_not_of('\n', line.size()), text.size()));
    const std::string_view key = trimmed(line.substr(0, line.find(':')), " \"'");
    if (key == "openapi" || key == "swagger") return false;
    has_command = has_command || starts_curl_command(line);
  }
  return has_command;
}

Description describe_file(std::string&& text, const std::string& path, const ReadOptions& options) {
  drop_byte_order_mark(text);
  if (has_wide_characters(text) && !path.ends_with(".yaml") && !path.ends_with(".yml"))
    fail("{} is in UTF-16 or UTF-32; save it as UTF-8", visible(path));
  if (holds_curl_commands(text)) return describe_recording(read_curl_commands(text, path), options.url);
  schema::File file = schema::parse_schema_file(std::move(text), path);
  const auto has = [&](std::string_view name) {
    return file.document.kind(json::root) == json::Kind::object && file.document.member(json::root, name);
  };
  if (has("openapi") || has("swagger")) return read_openapi(std::move(file), options.refs);
  if (has("log")) return describe_recording(read_har(file), options.url);
  fail(
      "{} is neither an OpenAPI document, a HAR nor curl commands: it has no 'openapi', 'swagger' or 'log', and no "
      "line starts with 'curl'",
      visible(path));
}

}  // namespace

Description parse_description(std::string text, const std::string& path, const ReadOptions& options) {
  Description description = describe_file(std::move(text), path, options);
  if (description.files.empty()) description.files = {path};
  if (description.operations.empty()) {
    fail("{} has no {}{}", visible(path), description.format == Format::openapi ? "operation" : "request to an API",
         description.notes.empty() ? "" : formatted(": {}", description.notes.front()));
  }
  return description;
}

Description read_description(const std::string& path, const ReadOptions& options) {
  std::string text = read_file(path);
  const std::size_t size = text.size();
  try {
    return parse_description(std::move(text), path, options);
  } catch (const std::bad_alloc&) {
    fail_for_memory(path, size);
  }
}

}  // namespace jostle::api_description
