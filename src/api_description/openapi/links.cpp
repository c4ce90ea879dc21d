#include "api_description/openapi/links.hpp"

#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "base/format.hpp"
#include "jostle/error.hpp"
#include "schema/load/uri.hpp"

namespace jostle::api_description {
namespace {

bool is_runtime_expression(const Part& value) {
  if (!value.is(json::Kind::string)) return false;
  const std::string text = value.text();
  return text.starts_with('$') || text.find("{$") != std::string::npos;
}

std::string link_expression(const Part& value) {
  if (!is_runtime_expression(value)) return value.as_json();
  const std::string text = value.text();
  const bool is_only_embedded = text.starts_with("{$") && text.find('}') == text.size() - 1;
  return is_only_embedded ? text.substr(1, text.size() - 2) : text;
}

Link::Value link_parameter(const Part& parameter) {
  static constexpr auto prefixes = std::to_array<std::string_view>({"path.", "query.", "header.", "cookie."});
  Link::Value value{.parameter = parameter.name, .expression = link_expression(parameter)};
  for (std::size_t place = 0; place < prefixes.size(); ++place) {
    if (!parameter.name.starts_with(prefixes[place])) continue;
    value.parameter.erase(0, prefixes[place].size());
    value.place = static_cast<Place>(place);
  }
  return value;
}

/// A body may be one expression, or have them among its constants.
void add_body_values(const Part& value, std::size_t prefix, std::vector<Link::Value>& values) {
  if (value.is(json::Kind::object) || value.is(json::Kind::array)) {
    for (const Part& inner : value.is(json::Kind::object) ? value.members() : value.elements())
      add_body_values(inner, prefix, values);
  } else if (value) {
    values.push_back({.pointer = value.pointer.substr(prefix), .expression = link_expression(value)});
  }
}

Link read_link(OpenApiDocument& document, const Part& declared, const LinkTargets& targets) {
  const bool has_id = static_cast<bool>(declared["operationId"]);
  const auto& known = has_id ? targets.by_id : targets.by_pointer;
  const std::string reference = declared["operationRef"].text();
  const auto target = known.find(has_id ? declared["operationId"].text() : schema::fragment_of(reference));
  if (target == known.end() || (!has_id && !reference.starts_with('#')))
    declared.refuse("it leads to no operation of this document");
  Link link{target->second};
  for (const Part& parameter : declared["parameters"].members()) link.values.push_back(link_parameter(parameter));
  const Part body = declared["requestBody"];
  add_body_values(body, body.pointer.size(), link.values);
  for (const Link::Value& value : link.values)
    document.spend(200 + value.parameter.size() + value.pointer.size() + value.expression.size(), declared);
  return link;
}

}  // namespace

std::vector<Link> read_links(OpenApiDocument& document, const Part& response, const LinkTargets& targets) {
  std::vector<Link> links;
  for (const Part& each : response[document.is_swagger() ? "x-links" : "links"].members()) {
    try {
      links.push_back(read_link(document, document.followed(each), targets));
    } catch (const Error& error) {
      document.note(formatted("a link is left out: {}", error.what()));
      document.spend(0, each);
    }
  }
  return links;
}

}  // namespace jostle::api_description
