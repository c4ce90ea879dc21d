#include "service/inputs/states.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

#include "base/letters.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"
#include "schema/lookup.hpp"
#include "service/inputs/additions.hpp"
#include "service/names.hpp"

namespace jostle::service {
namespace {

constexpr std::size_t most_states = 8;

bool names_a_state(std::string_view name) {
  const NameWords words = words_in_name(name);
  return !words.empty() && among(words.back(), "action decision phase stage state status to transition");
}

/// The first member that names a state, and its values as JSON.
struct StateMember {
  std::string name;
  std::vector<std::string> values;

  void add(const std::string& member, json::Value value) {
    if (value.document->kind(value.id) != json::Kind::string || !names_a_state(member)) return;
    if (values.empty()) name = member;
    if (member == name && values.size() < most_states) add_once(values, std::string(value.document->text(value.id)));
  }

  void add_listed(const schema::Schema& schema) {
    for (const schema::Node* root : schema::nodes_at(schema, {})) {
      for (const schema::Property& property : root->properties) {
        for (const schema::Node* node : schema::nodes_at(schema, {property.name})) {
          for (const json::Value value : node->enumeration.value_or(std::vector<json::Value>()))
            add(property.name, value);
        }
      }
    }
  }

  void add_shown(const std::string& example) {
    const std::optional<json::Document> document = json::try_parse(example).document;
    if (!document || document->kind(json::root) != json::Kind::object) return;
    for (const json::TokenId id : document->children(json::root))
      add(json::unescape(document->content(id - 1)), {&*document, id});
  }
};

}  // namespace

std::vector<std::string> with_each_state(const std::string& input, const schema::Schema* schema,
                                         const std::vector<std::string>& examples) {
  const json::Document document = json::parse(input, "an input");
  if (document.kind(json::root) != json::Kind::object) return {};
  StateMember member;
  if (schema != nullptr) member.add_listed(*schema);
  for (const std::string& example : examples) member.add_shown(example);
  const std::optional<json::TokenId> own = document.member(json::root, member.name);
  const std::string without = own ? without_member(document, *own) : input;
  std::vector<std::string> inputs;
  inputs.reserve(member.values.size());
  for (const std::string& value : member.values)
    inputs.push_back(with_entry(without, {.name = member.name, .value = value}).value_or(input));
  return inputs;
}

}  // namespace jostle::service
