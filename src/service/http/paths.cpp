#include "service/http/paths.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/http_status.hpp"
#include "base/words.hpp"
#include "service/names.hpp"

namespace jostle::service {
namespace {

bool names_things(std::string_view segment) {
  return segment.find('{') == std::string_view::npos && !names_a_change(segment) &&
         !has_any_word(words_in_name(segment), {"add", "batch", "bulk", "create", "list", "new"});
}

bool is_said_to_create(const api_description::Description& description, std::size_t index) {
  const auto is_created = [&](const api_description::Exchange& exchange) {
    return exchange.operation == index && exchange.status == http_status::created;
  };
  return std::ranges::count(description.operations[index].responses, "201", &api_description::Response::status) > 0 ||
         std::ranges::any_of(description.exchanges, is_created);
}

Effect effect_of(const api_description::Description& description, std::size_t index, const PathShape& shape) {
  const api_description::Operation& operation = description.operations[index];
  if (operation.method == "GET") return Effect::reads;
  const std::string last = shape.segments.empty() ? "" : shape.segments.back();
  const NameWords id = words_in_name(operation.id);
  if (operation.method != "POST" || names_a_change(last) || (!id.empty() && names_a_change(id.front())))
    return Effect::changes;
  if (shape.parameters.empty() && operation.body) return Effect::creates;
  // Under a resource, `/return` or `/pay` changes that, whatever its status.
  const bool is_plural = last.ends_with('s') && !last.ends_with("ss") && !last.ends_with("us");
  return is_plural || (shape.parameters.empty() && is_said_to_create(description, index)) ? Effect::creates
                                                                                          : Effect::changes;
}

}  // namespace

std::string PathShape::noun_before(std::size_t depth) const {
  while (depth > 0 && !names_things(segments[depth - 1])) --depth;
  return depth == 0 ? "" : stems_in_name(segments[depth - 1]);
}

bool PathShape::starts_with(const PathShape& other) const {
  return std::ranges::mismatch(other.segments, segments).in1 == other.segments.end();
}

PathShape shape_of_path(const api_description::Description& description, std::size_t operation) {
  const std::vector<api_description::Parameter>& parameters = description.operations[operation].parameters;
  PathShape shape;
  for (std::string& segment : split(description.operations[operation].path, "/")) {
    for (std::size_t open = segment.find('{'); open != std::string::npos; open = segment.find('{', open + 1)) {
      const std::string name = segment.substr(open + 1, segment.find('}', open) - open - 1);
      const auto parameter = std::ranges::find_if(parameters, [&](const api_description::Parameter& some) {
        return some.place == api_description::Place::path && some.name == name;
      });
      segment.erase(open + 1, name.size());
      if (parameter == parameters.end()) continue;
      shape.parameters.push_back(static_cast<std::size_t>(parameter - parameters.begin()));
      shape.depths.push_back(shape.segments.size());
    }
    if (!segment.empty()) shape.segments.push_back(std::move(segment));
  }
  shape.noun = shape.noun_before(shape.segments.size());
  shape.effect = effect_of(description, operation, shape);
  shape.may_end_resource = !shape.segments.empty() && has_any_word(words_in_name(shape.segments.back()),
                                                                   {"archive", "cancel", "close", "deactivate",
                                                                    "delete", "disable", "reject", "revoke", "void"});
  return shape;
}

}  // namespace jostle::service
