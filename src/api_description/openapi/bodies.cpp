#include "api_description/openapi/bodies.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "api_description/http_text.hpp"
#include "base/format.hpp"
#include "jostle/error.hpp"
#include "json/minify.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::api_description {
namespace {

constexpr std::string_view plain_json = "application/json";

enum class JsonFit : std::uint8_t { plain, named, wildcard, none };

JsonFit json_fit(const std::string& media_type, const Part& schema) {
  const std::string essence = essence_of(media_type);
  if (!is_one_line(media_type) || schema["type"].as_json() == R"("file")") return JsonFit::none;
  if (essence == plain_json) return JsonFit::plain;
  if (essence.find('*') == std::string::npos) return is_json_type(essence) ? JsonFit::named : JsonFit::none;
  // Under a wildcard, a string is the body itself and not JSON.
  const bool is_structured = schema && schema["type"].as_json() != R"("string")";
  const bool covers_json = essence == "*/*" || essence == "application/*" || is_json_type(essence);
  return is_structured && covers_json ? JsonFit::wildcard : JsonFit::none;
}

struct Medium {
  std::string type;
  Part owner;  ///< Has the schema and the examples.
  JsonFit fit = JsonFit::none;
};

/// The one that is most surely JSON, or else the first.
std::optional<Medium> best_medium(std::vector<Medium> media) {
  for (Medium& medium : media) medium.fit = json_fit(medium.type, medium.owner["schema"]);
  const auto best = std::ranges::min_element(media, {}, &Medium::fit);
  return best == media.end() ? std::nullopt : std::optional(std::move(*best));
}

std::optional<Medium> medium_in_content(OpenApiDocument& document, const Part& owner) {
  std::vector<Medium> media;
  for (const Part& each : owner["content"].members()) {
    document.spend(200, each);
    media.push_back({each.name, each});
  }
  return best_medium(std::move(media));
}

/// Swagger 2.0 lists the types apart, under `consumes` or `produces`.
Medium medium_in_list(OpenApiDocument& document, const Part& operation, std::string_view list, const Part& owner) {
  std::vector<Medium> media;
  for (const Part& each : (operation[list] ? operation[list] : document.top()[list]).elements()) {
    document.spend(200, each);
    media.push_back({each.text(), owner});
  }
  if (media.empty()) media.push_back({"*/*", owner});
  return *best_medium(std::move(media));
}

/// Documents often give an example as a string that holds the JSON.
std::string unwrapped_example(std::string example) {
  if (!example.starts_with('"')) return example;
  const json::Parsed inner = json::try_parse(json::unescape(std::string_view(example).substr(1, example.size() - 2)));
  return inner.document && (*inner.document)[json::root].is_container() ? json::minified(inner.document->source())
                                                                        : example;
}

Body body_in(OpenApiDocument& document, const Medium& medium, bool is_required) {
  Body body{.media_type = medium.type, .is_json = medium.fit != JsonFit::none, .is_required = is_required};
  if (medium.type.find('*') != std::string::npos || !is_one_line(medium.type))
    body.media_type = body.is_json ? plain_json : "application/octet-stream";
  if (!body.is_json) return body;
  if (const Part schema = medium.owner["schema"]) body.schema = document.schema_at(schema.pointer);
  for (std::string& example : document.examples_of(medium.owner))
    body.examples.push_back(unwrapped_example(std::move(example)));
  return body;
}

std::optional<Body> swagger_body(OpenApiDocument& document, const Part& operation,
                                 const std::vector<Part>& parameters) {
  std::optional<Body> form;
  for (const Part& parameter : parameters) {
    const bool is_required = parameter["required"].is_true();
    if (parameter.text_of("in") == "body")
      return body_in(document, medium_in_list(document, operation, "consumes", parameter), is_required);
    if (parameter.text_of("in") != "formData") continue;
    if (!form) form = Body{.media_type = "application/x-www-form-urlencoded"};
    if (parameter["type"].as_json() == R"("file")") form->media_type = "multipart/form-data";
    form->is_required = form->is_required || is_required;
  }
  return form;
}

}  // namespace

std::optional<Body> read_body(OpenApiDocument& document, const Part& operation, const std::vector<Part>& parameters) {
  if (document.is_swagger()) return swagger_body(document, operation, parameters);
  Part body = operation["requestBody"];
  try {
    body = document.followed(body);
  } catch (const Error&) {
    // Compiling it meets the same error, which is then about this operation alone.
    return Body{std::string(plain_json), true, true, document.schema_at(formatted("{}/content", body.pointer))};
  }
  const std::optional<Medium> medium = medium_in_content(document, body);
  return medium ? std::optional(body_in(document, *medium, body["required"].is_true())) : std::nullopt;
}

std::optional<LazySchema> read_reply_schema(OpenApiDocument& document, const Part& operation, const Part& response) {
  const std::optional<Medium> medium = document.is_swagger() ? medium_in_list(document, operation, "produces", response)
                                                             : medium_in_content(document, response);
  if (!medium || medium->fit == JsonFit::none || !medium->owner["schema"]) return std::nullopt;
  return document.schema_at(medium->owner["schema"].pointer);
}

}  // namespace jostle::api_description
