#include "service/http/made_by_actions.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/http_status.hpp"
#include "base/letters.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/pointer.hpp"
#include "schema/lookup.hpp"
#include "service/http/offers.hpp"
#include "service/names.hpp"
#include "target/script.hpp"

namespace jostle::service {
namespace {

using api_description::Description;
using api_description::Exchange;

std::set<std::string> nouns_without_post(const Description& description, std::span<const PathShape> shapes) {
  std::set<std::string> nouns;
  for (const PathShape& shape : shapes) {
    for (const std::size_t depth : shape.depths) nouns.insert(shape.noun_before(depth));
  }
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    if (description.operations[index].method == "POST" && shapes[index].effect == Effect::creates)
      nouns.erase(shapes[index].noun);
  }
  nouns.erase("");
  return nouns;
}

bool is_action(const api_description::Operation& operation, const PathShape& shape) {
  if (operation.method != "POST" || shape.segments.empty()) return false;
  if (!shape.parameters.empty()) return shape.effect == Effect::changes && !shape.segments.back().ends_with('}');
  return shape.effect == Effect::creates && !shape.segments.back().ends_with('s');
}

/// `Order`, `OrderOut` and `schemas.OrderResponse` are about orders, and `OrderLine` is not.
std::string noun_of_schema_name(const std::string& name) {
  NameWords words = words_in_name(name.substr(name.rfind('.') + 1));
  std::erase_if(words, [](const std::string& word) {
    return among(word, "created detail details dto envelope model out public read reply response result schema view");
  });
  return stems_in_name(joined(words, " "));
}

/// From the names of the schemas of the reply and of its members.
std::vector<std::string> nouns_in_schema(const schema::Schema& schema) {
  std::vector<std::string> nouns;
  std::vector<const schema::Node*> nodes = schema::nodes_at(schema, {});
  std::ranges::copy(schema::nodes_at(schema, {"data"}), std::back_inserter(nodes));
  for (const schema::Node* node : nodes) {
    if (node->source.document == nullptr) continue;
    const std::string pointer = json::pointer_to(*node->source.document, node->source.id);
    nouns.push_back(noun_of_schema_name(pointer.substr(pointer.rfind('/') + 1)));
  }
  // A reply with an id of its own only refers to the others.
  if (std::ranges::any_of(nodes, [](const schema::Node* node) { return node->property("id").has_value(); }))
    return nouns;
  for (const schema::Node* node : nodes) {
    for (const schema::Property& property : node->properties) nouns.push_back(noun_in_name(property.name));
  }
  return nouns;
}

std::vector<std::string> described_nouns(const api_description::Operation& action) {
  const auto success = std::ranges::find_if(action.responses, [](const api_description::Response& response) {
    return response.status.starts_with('2') && response.schema;
  });
  try {
    if (success != action.responses.end() && success->schema) return nouns_in_schema(*success->schema->get());
  } catch (const Error&) {
    return {};  // A note says so when its replies are to be checked.
  }
  return {};
}

/// What the next request's path says about the id that a 201 has given.
std::vector<std::string> recorded_nouns(const Description& description, std::span<const PathShape> shapes,
                                        std::size_t action) {
  std::vector<std::string> nouns;
  const auto is_creation = [&](const Exchange& some) {
    return some.operation == action && some.status == http_status::created;
  };
  const auto creation = std::ranges::find_if(description.exchanges, is_creation);
  if (creation == description.exchanges.end() || std::next(creation) == description.exchanges.end()) return nouns;
  const Exchange& next = *std::next(creation);
  const PathShape& shape = shapes[next.operation];
  for (std::size_t position = 0; position < shape.parameters.size(); ++position) {
    const std::string noun = shape.noun_before(shape.depths[position]);
    const std::string id = target::text_of_scalar(id_in(creation->reply, noun));
    const auto is_id = [&](const api_description::Argument& argument) {
      return argument.parameter == shape.parameters[position] && target::text_of_scalar(argument.value) == id;
    };
    if (std::ranges::any_of(next.arguments, is_id)) nouns.push_back(noun);
  }
  return nouns;
}

}  // namespace

void name_what_actions_make(const Description& description, std::span<PathShape> shapes) {
  const std::set<std::string> wanted = nouns_without_post(description, shapes);
  for (std::size_t index = 0; index < shapes.size() && !wanted.empty(); ++index) {
    PathShape& shape = shapes[index];
    if (!is_action(description.operations[index], shape)) continue;
    const std::vector<std::string> nouns = description.exchanges.empty()
                                               ? described_nouns(description.operations[index])
                                               : recorded_nouns(description, shapes, index);
    const auto is_made = [&](const std::string& noun) {
      const auto is_acted_on = [&](std::size_t depth) { return shape.noun_before(depth) == noun; };
      return wanted.contains(noun) && std::ranges::none_of(shape.depths, is_acted_on);
    };
    if (const auto noun = std::ranges::find_if(nouns, is_made); noun != nouns.end()) shape.noun = *noun;
  }
}

}  // namespace jostle::service
