#include "api_description/openapi/request_parameters.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "api_description/http_text.hpp"
#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace jostle::api_description {
namespace {

constexpr std::string_view headers_of_http =
    "accept content-type host content-length content-encoding transfer-encoding connection upgrade expect";

/// What it takes in memory, with the means to compile its schema later.
constexpr std::size_t bytes_of_a_parameter = 200;

constexpr auto place_names = std::to_array<std::string_view>({"path", "query", "header", "cookie"});

struct StyleRow {
  std::string_view name;
  Style style;
};

/// With Swagger's `collectionFormat`, apart from `csv`, which is the usual style of each place.
constexpr auto style_rows = std::to_array<StyleRow>({{"simple", Style::simple},
                                                     {"label", Style::label},
                                                     {"matrix", Style::matrix},
                                                     {"form", Style::form},
                                                     {"multi", Style::form},
                                                     {"spaceDelimited", Style::space_delimited},
                                                     {"ssv", Style::space_delimited},
                                                     {"pipeDelimited", Style::pipe_delimited},
                                                     {"pipes", Style::pipe_delimited},
                                                     {"tsv", Style::tab_delimited},
                                                     {"deepObject", Style::deep_object}});

ParameterKey parameter_key(const Part& parameter) {
  std::string place = parameter.text_of("in");
  std::string name = place == "header" ? lower_case(parameter.text_of("name")) : parameter.text_of("name");
  return {std::move(place), std::move(name)};
}

void read_style(const Part& declared, bool is_swagger, Parameter& parameter) {
  const std::string name = declared.text_of(is_swagger ? "collectionFormat" : "style");
  const auto* const row = std::ranges::find(style_rows, name, &StyleRow::name);
  const bool is_named = parameter.place == Place::query || parameter.place == Place::cookie;
  const Style usual = is_named ? Style::form : Style::simple;
  parameter.style = row == style_rows.end() ? usual : row->style;
  const bool explodes_unless_told = is_swagger ? name == "multi" : parameter.style == Style::form;
  parameter.explodes = declared["explode"] ? declared["explode"].is_true() : explodes_unless_told;
}

Parameter read_parameter(OpenApiDocument& document, const Part& declared, Place place) {
  Parameter parameter{.name = declared.text_of("name"), .place = place};
  if (place == Place::header && !is_http_token(parameter.name)) declared.refuse("this cannot be the name of a header");
  document.spend(bytes_of_a_parameter + parameter.name.size(), declared);
  parameter.is_required = place == Place::path || declared["required"].is_true();
  read_style(declared, document.is_swagger(), parameter);
  const std::vector<Part> media = declared["content"].members();
  if (!media.empty() && is_json_type(media.front().name)) parameter.style = Style::json;
  const Part& owner = media.empty() ? declared : media.front();
  // In Swagger 2.0, a parameter has the keywords of a schema itself.
  const Part schema = document.is_swagger() && !owner["schema"] ? declared : owner["schema"];
  if (schema) parameter.schema = document.schema_at(schema.pointer);
  parameter.examples = document.examples_of(declared);
  if (parameter.examples.empty() && !media.empty()) parameter.examples = document.examples_of(owner);
  return parameter;
}

}  // namespace

std::vector<Part> declared_parameters(OpenApiDocument& document, const Part& path_item, const Part& operation) {
  std::vector<Part> parameters;
  std::map<ParameterKey, std::size_t> positions;
  for (const Part* owner : {&path_item, &operation}) {
    for (Part& each : (*owner)["parameters"].elements()) {
      Part parameter = document.followed(std::move(each));
      const ParameterKey key = parameter_key(parameter);
      if (key.first.empty() || (key.second.empty() && key.first != "body"))
        parameter.refuse("a parameter needs 'name' and 'in'");
      const auto [position, is_new] = positions.emplace(key, parameters.size());
      if (is_new) parameters.emplace_back();
      parameters[position->second] = std::move(parameter);
    }
  }
  return parameters;
}

std::set<ParameterKey> api_key_places(OpenApiDocument& document) {
  std::set<ParameterKey> places = {{"header", "authorization"}};
  const Part& top = document.top();
  for (const Part& each :
       (document.is_swagger() ? top["securityDefinitions"] : top["components"]["securitySchemes"]).members()) {
    const Part scheme = document.followed(each);
    if (scheme.text_of("type") == "apiKey") places.insert(parameter_key(scheme));
  }
  return places;
}

void add_parameters(OpenApiDocument& document, const std::vector<Part>& declared,
                    const std::set<ParameterKey>& api_keys, Operation& operation) {
  const std::vector<std::string> in_path = names_in_template(operation.path);
  std::set<std::string> undeclared(in_path.begin(), in_path.end());
  for (const Part& each : declared) {
    const ParameterKey key = parameter_key(each);
    if (key.first == "body" || key.first == "formData") continue;
    const auto* const name = std::ranges::find(place_names, key.first);
    if (name == place_names.end())
      each["in"].refuse(formatted("expected path, query, header or cookie, not '{}'", excerpt(key.first, 0, 40)));
    const auto place = static_cast<Place>(name - place_names.begin());
    if (place == Place::path && undeclared.erase(key.second) == 0) continue;
    if (api_keys.contains(key) || (place == Place::header && among(key.second, headers_of_http))) continue;
    operation.parameters.push_back(read_parameter(document, each, place));
  }
  for (const std::string& name : undeclared)
    operation.parameters.push_back({name, Place::path, true, Style::simple, false});
}

}  // namespace jostle::api_description
