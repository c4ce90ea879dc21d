#include "service/http/parameters.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/format.hpp"
#include "base/words.hpp"
#include "json/fresh_value.hpp"
#include "schema/lookup.hpp"
#include "schema/make/documents.hpp"
#include "service/inputs/ordinary.hpp"

namespace jostle::service {

std::string value_for(const api_description::Parameter& parameter) {
  const auto is_usable = [](const std::string& example) { return example != "\"\"" && example != "null"; };
  if (const auto example = std::ranges::find_if(parameter.examples, is_usable); example != parameter.examples.end())
    return *example;
  if (!parameter.schema) return "\"harbour\"";
  const std::shared_ptr<const schema::Schema> schema = parameter.schema->get();
  const schema::Documents documents(*schema);
  // An empty value is as good as none.
  for (std::uint64_t number = 0;; ++number) {
    std::string value = with_ordinary_values(*schema, documents.at(number).text, "", parameter.name);
    if (number == 8 || (is_usable(value) && value != "[]" && value != "{}")) return value;
  }
}

bool takes_listed_values(const schema::Schema& schema, const json::Pointer& place) {
  const auto has_list = [](const schema::Node* node) { return node->enumeration || node->constant; };
  return std::ranges::any_of(schema::nodes_at(schema, place), has_list);
}

bool takes_listed_values(const api_description::Parameter& parameter) {
  return parameter.schema && takes_listed_values(*parameter.schema->get(), {});
}

bool is_uuid(std::string_view value) {
  constexpr std::size_t size_of_uuid = 38;
  return value.size() == size_of_uuid && std::ranges::count(value, '-') == 4 &&
         consists_of(lower_case(value), "0123456789abcdef-\"");
}

std::string stand_in_uuid(unsigned number) {
  return formatted("\"5ca1ab1e-7e57-4000-8000-{:04}abcd1234\"", number + 1);
}

std::string stand_in_number(unsigned number) { return std::to_string(2'000'001'000 + (1000 * number)); }

std::optional<target::Fill> fresh_fill_like(const std::string& value,
                                            const std::function<bool(const std::string&)>& suits) {
  constexpr unsigned unlike_other_stand_ins = 99;
  const bool is_text = value.starts_with('"');
  std::vector<target::Fill> fills;
  if (is_uuid(value)) {
    fills = {{.from = target::Fill::From::fresh, .stand_in = stand_in_uuid(unlike_other_stand_ins)}};
  } else if (consists_of(is_text ? target::text_of_scalar(value) : value, "0123456789")) {
    const std::string number = stand_in_number(unlike_other_stand_ins);
    fills = {{.from = target::Fill::From::fresh, .stand_in = is_text ? formatted("\"{}\"", number) : number}};
  }
  using enum json::FreshForm;
  for (const json::FreshForm form : {longer, same_length, last_digits}) {
    if (is_text) fills.push_back({.from = target::Fill::From::fresh, .stand_in = value, .form = form});
  }
  const auto works = [&](const target::Fill& fill) {
    const std::string fresh = fresh_value_of(fill, 123'456'789);
    return fresh != fill.stand_in && suits(fresh);
  };
  const auto found = std::ranges::find_if(fills, works);
  return found == fills.end() ? std::nullopt : std::optional(*found);
}

std::optional<target::Fill> unused_values_for(const api_description::Parameter& parameter) {
  const std::optional<target::Fill> fill = fresh_fill_like(value_for(parameter), [&](const std::string& value) {
    return !parameter.schema || is_valid_input(*parameter.schema->get(), value);
  });
  return fill && may_be_taken(*fill) ? std::nullopt : fill;
}

bool may_be_taken(const target::Fill& fresh) {
  const std::optional<json::FreshValue> value = json::fresh_value(fresh.stand_in, fresh.form, 0);
  return !value || value->is_scarce;
}

}  // namespace jostle::service
