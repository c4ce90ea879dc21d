#include "api_description/parameters.hpp"

#include <map>
#include <string_view>
#include <utility>

#include "api_description/http_text.hpp"
#include "base/format.hpp"
#include "base/percent.hpp"
#include "base/text.hpp"
#include "json/minify.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::api_description {
namespace {

/// A scalar, the elements of an array, or the names and values of an object in turn.
struct ValueParts {
  std::vector<std::string> texts;
  bool is_object = false;
};

ValueParts value_parts(const Parameter& parameter, const std::string& value) {
  const json::Document document = json::parse(value, parameter.name, {.allow_ambiguous = true});
  ValueParts parts;
  const auto add = [&](json::TokenId id) {
    std::string text;
    if (document[id].is_text() && parameter.style != Style::json) {
      text = json::unescape(document.content(id));
    } else if (document.kind(id) != json::Kind::null) {
      text = json::minified(document.text(id));
    }
    parts.texts.push_back(parameter.place == Place::header && is_one_line(text) ? text : percent_encoded(text));
  };
  if (parameter.style == Style::json || !document[json::root].is_container()) {
    add(json::root);
    return parts;
  }
  parts.is_object = document.kind(json::root) == json::Kind::object;
  for (const json::TokenId child : document.children(json::root)) {
    if (parts.is_object) add(child - 1);
    add(child);
  }
  return parts;
}

std::string_view delimiter_of(Style style) {
  switch (style) {
    case Style::space_delimited: return "%20";
    case Style::pipe_delimited: return "%7C";
    case Style::tab_delimited: return "%09";
    default: return ",";
  }
}

/// What a style puts its separator between. With a name, each piece starts with one.
std::vector<std::string> value_pieces(const Parameter& parameter, const std::string& value, bool is_named) {
  const ValueParts parts = value_parts(parameter, value);
  const std::string name = percent_encoded(parameter.name, "$");
  const std::string prefix = is_named ? formatted("{}=", name) : "";
  const bool is_deep = parameter.style == Style::deep_object;
  if (!parameter.explodes && !is_deep) return {prefix + joined(parts.texts, delimiter_of(parameter.style))};
  std::vector<std::string> pieces;
  for (std::size_t at = 0; at < parts.texts.size(); at += parts.is_object ? 2 : 1) {
    const std::string& text = parts.texts[at];
    if (parts.is_object) {
      pieces.push_back(formatted("{}={}", is_deep ? formatted("{}%5B{}%5D", name, text) : text, parts.texts[at + 1]));
    } else {
      pieces.push_back(prefix + text);
    }
  }
  return pieces;
}

std::string path_value(const Parameter& parameter, const std::string& value) {
  const std::vector<std::string> pieces = value_pieces(parameter, value, parameter.style == Style::matrix);
  if (parameter.style == Style::matrix) return formatted(";{}", joined(pieces, ";"));
  return parameter.style == Style::label ? formatted(".{}", joined(pieces, ".")) : joined(pieces, ",");
}

std::string filled_path(const Operation& operation, const std::map<std::string, std::string>& values) {
  std::string path = filled_template(operation.path, [&](const std::string& name) {
    const auto value = values.find(name);
    if (value == values.end() || value->second.empty())
      fail("{} has no value for {{{}}}", visible(operation.name()), visible(name));
    return value->second;
  });
  if (has_dot_segment(path)) fail("{} would lead out of its path, as {}", visible(operation.name()), visible(path));
  return path;
}

}  // namespace

WrittenArguments write_arguments(const Operation& operation, std::span<const Argument> arguments) {
  WrittenArguments written;
  std::map<std::string, std::string> in_path;
  std::vector<std::string> query;
  std::vector<std::string> cookies;
  for (const Argument& argument : arguments) {
    const Parameter& parameter = operation.parameters.at(argument.parameter);
    if (parameter.place == Place::path) {
      in_path[parameter.name] = path_value(parameter, argument.value);
    } else if (parameter.place == Place::header) {
      const std::string value = joined(value_pieces(parameter, argument.value, false), ",");
      written.headers.push_back(formatted("{}: {}", parameter.name, value));
    } else {
      for (std::string& piece : value_pieces(parameter, argument.value, true))
        (parameter.place == Place::query ? query : cookies).push_back(std::move(piece));
    }
  }
  written.target = filled_path(operation, in_path);
  if (!query.empty()) written.target += formatted("?{}", joined(query, "&"));
  if (!cookies.empty()) written.headers.push_back(formatted("Cookie: {}", joined(cookies, "; ")));
  return written;
}

}  // namespace jostle::api_description
