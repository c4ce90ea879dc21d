#include "service/http/links.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>

#include "base/text.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "service/http/offers.hpp"

namespace jostle::service {
namespace {

using api_description::Description;
using api_description::Exchange;

constexpr std::size_t most_links_of_a_value = 3;
constexpr json::TokenId most_tokens_to_link = 2000;

void add_link(std::vector<KnownLink>& links, const KnownLink& link) {
  const auto is_same = [&](const KnownLink& other) {
    return other.producer == link.producer && other.pointer == link.pointer;
  };
  if (links.size() < most_links_of_a_value && std::ranges::none_of(links, is_same)) links.push_back(link);
}

std::optional<KnownLink> link_for(std::size_t producer, const std::string& expression) {
  using From = target::Fill::From;
  if (lower_case(expression) == "$response.header.location") return KnownLink{producer, From::location, "", true};
  for (const auto& [start, from] :
       {std::pair("$response.body#", From::reply), std::pair("$request.body#", From::request)}) {
    if (!expression.starts_with(start)) continue;
    const std::string pointer = expression.substr(std::string_view(start).size());
    try {
      json::parse_pointer(pointer);
    } catch (const Error&) {
      return std::nullopt;  // The names may still tell.
    }
    return KnownLink{producer, from, pointer, true};
  }
  return std::nullopt;
}

std::string pattern_of_pointer(const std::string& pointer) {
  std::vector<std::string> steps = split(pointer, "/");
  std::ranges::replace_if(steps, [](const std::string& step) { return consists_of(step, "0123456789"); }, "*");
  return joined(steps, "/");
}

void add_stated_links(const Description& description, std::size_t producer, KnownLinks& links) {
  for (const api_description::Response& response : description.operations[producer].responses) {
    for (const api_description::Link& link : response.links) {
      for (const api_description::Link::Value& value : link.values) {
        if (const std::optional<KnownLink> known = link_for(producer, value.expression))
          add_link(
              links[{link.operation, value.parameter.empty() ? pattern_of_pointer(value.pointer) : value.parameter}],
              *known);
      }
    }
  }
}

template <typename Visit>
void for_each_scalar(const std::string& text, const Visit& visit) {
  const std::optional<json::Document> document = json::try_parse(text).document;
  for (json::TokenId id = json::root; document && id < std::min(document->size(), most_tokens_to_link); ++id) {
    if (document->kind(id) == json::Kind::string || document->kind(id) == json::Kind::number)
      visit(target::text_of_scalar(document->text(id)), json::pointer_to(*document, id));
  }
}

/// Follows the values that a server gave out, and that the client then sent back.
class RecordedValues {
 public:
  RecordedValues(const Description& description, KnownLinks& links) : description_(&description), links_(&links) {}

  void read(const Exchange& exchange) {
    for (const api_description::Argument& argument : exchange.arguments) {
      const api_description::Parameter& parameter =
          description_->operations[exchange.operation].parameters[argument.parameter];
      const bool is_id = parameter.place == api_description::Place::path || is_named_like_id(parameter.name);
      take(exchange, parameter.name, target::text_of_scalar(argument.value), is_id);
    }
    for_each_scalar(exchange.body, [&](const std::string& value, const std::string& pointer) {
      const std::string pattern = pattern_of_pointer(pointer);
      take(exchange, pattern, value, is_named_like_id(pattern));
    });
    if (exchange.status / 100 != 2) return;
    for_each_scalar(exchange.reply, [&](const std::string& value, const std::string& pointer) {
      if (is_named_like_id(pointer) || (looks_made_by_server(value) && !sent_.contains(value)))
        add_link(given_[value], {exchange.operation, target::Fill::From::reply, pointer, false});
    });
  }

 private:
  /// Unlike a word, an amount or a date.
  static bool looks_made_by_server(const std::string& value) {
    const bool has_digit = value.find_first_of("0123456789") != std::string::npos;
    return value.size() >= 6 && has_digit && !consists_of(value, "0123456789-:.+TZ");
  }

  void take(const Exchange& exchange, const std::string& place, const std::string& value, bool is_id) {
    const auto given = given_.find(value);
    if (given == given_.end()) sent_.insert(value);
    if (given == given_.end() || !(is_id || looks_made_by_server(value))) return;
    for (const KnownLink& link : given->second) {
      if (link.producer != exchange.operation) add_link((*links_)[{exchange.operation, place}], link);
    }
  }

  const Description* description_;
  KnownLinks* links_;
  std::map<std::string, std::vector<KnownLink>> given_;
  std::set<std::string> sent_;
};

}  // namespace

KnownLinks links_in(const Description& description) {
  KnownLinks links;
  for (std::size_t producer = 0; producer < description.operations.size(); ++producer)
    add_stated_links(description, producer, links);
  RecordedValues values(description, links);
  for (const Exchange& exchange : description.exchanges) values.read(exchange);
  return links;
}

}  // namespace jostle::service
