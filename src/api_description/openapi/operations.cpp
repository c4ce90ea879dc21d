#include "api_description/openapi/operations.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "api_description/http_text.hpp"
#include "api_description/openapi/bodies.hpp"
#include "api_description/openapi/document.hpp"
#include "api_description/openapi/links.hpp"
#include "api_description/openapi/request_parameters.hpp"
#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/percent.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/string.hpp"

namespace jostle::api_description {
namespace {

/// What it takes in memory, with its entries in the tables by which links find it.
constexpr std::size_t bytes_of_an_operation = 400;

/// Empty, or with a slash at its start and none at its end.
std::string base_path_in(std::string_view url) {
  std::string path;
  for (const std::string& segment : split(split_url(url).path, "/")) {
    if (!segment.empty() && !has_dot_segment(segment)) path += formatted("/{}", encoded_path(segment));
  }
  return path;
}

std::optional<std::string> base_path_of_servers(OpenApiDocument& document, const Part& owner) {
  const std::vector<Part> servers = owner["servers"].elements();
  if (servers.empty()) return std::nullopt;
  const Part& server = servers.front();
  document.spend(200 * servers.size(), server);
  const auto default_of = [&](const std::string& name) {
    std::string value = server["variables"][name]["default"].text();
    document.spend(100 + value.size(), server);
    return value;
  };
  const std::string url = filled_template(server.text_of("url"), default_of);
  // A host is sometimes written without its scheme.
  const std::string first = url.substr(0, url.find('/'));
  const bool starts_with_host =
      !first.ends_with(':') && (first.find(':') != std::string::npos || first == "localhost" ||
                                (first.find('.') != std::string::npos && is_letter(first.back())));
  return base_path_in(starts_with_host ? formatted("//{}", url) : url);
}

class OperationsReader {
 public:
  OperationsReader(schema::File file, const std::vector<std::string>& refs)
      : document_(std::move(file), refs),
        api_keys_(api_key_places(document_)),
        base_path_(document_.is_swagger() ? base_path_in(document_.top()["basePath"].text())
                                          : base_path_of_servers(document_, document_.top()).value_or("")) {}

  Description read() {
    for (const Part& each : document_.followed(document_.top()["paths"]).members()) {
      if (each.name.starts_with("x-")) continue;
      const Part item = document_.followed(each);
      for (const Part& member : item.members()) {
        document_.spend(100, member);
        if (among(member.name, "get put post delete options head patch trace"))
          add_operation(item, document_.followed(member));
      }
    }
    // A link may lead to an operation that comes later.
    for (std::size_t index = 0; index < declared_.size(); ++index) add_responses(declared_[index], operations_[index]);
    return {.files = document_.files(), .operations = std::move(operations_), .notes = document_.notes()};
  }

 private:
  void add_operation(const Part& item, const Part& declared) {
    // Some documents tell operations on one path apart by a query or a fragment.
    const Url url =
        split_url(formatted("//host/{}", std::string_view(item.name).substr(item.name.starts_with('/') ? 1 : 0)));
    Operation operation{.method = upper_case(declared.name), .id = declared.text_of("operationId")};
    operation.path =
        filled_template(url.path, [](const std::string& name) { return formatted("{{{}}}", name); }, encoded_path);
    if (has_dot_segment(operation.path)) item.refuse("a path cannot have the segment '.' or '..'");
    if (!names_.insert(operation.name()).second)
      return document_.note(
          formatted("{} {} is left out: an earlier operation has its path", operation.method, item.name));
    operation.base_path = base_path_of_servers(document_, declared["servers"] ? declared : item).value_or(base_path_);
    document_.spend(bytes_of_an_operation + operation.base_path.size() + operation.id.size(), declared);
    const std::vector<Part> parameters = declared_parameters(document_, item, declared);
    add_parameters(document_, parameters, api_keys_, operation);
    add_fixed_query(url.query, operation);
    operation.body = read_body(document_, declared, parameters);
    if (!operation.id.empty()) targets_.by_id.emplace(operation.id, operations_.size());
    targets_.by_pointer.emplace(declared.pointer, operations_.size());
    operations_.push_back(std::move(operation));
    declared_.push_back(declared);
  }

  static void add_fixed_query(const std::string& query, Operation& operation) {
    for (const std::string& pair : split(query, "&")) {
      const std::size_t equals = std::min(pair.find('='), pair.size());
      const std::string name = percent_decoded(pair.substr(0, equals));
      const std::string value = percent_decoded(pair.substr(std::min(equals + 1, pair.size())));
      if (name.empty() || pair.find('{') != std::string::npos) continue;
      std::erase_if(operation.parameters,
                    [&](const Parameter& each) { return each.place == Place::query && each.name == name; });
      operation.parameters.push_back({.name = name, .is_required = true, .examples = {json::quote(value)}});
    }
  }

  void add_responses(const Part& declared, Operation& operation) {
    for (const Part& each : declared["responses"].members()) {
      if (each.name.starts_with("x-")) continue;
      Response& response = operation.responses.emplace_back();
      response.status = each.name == "default" ? each.name : upper_case(each.name);
      try {
        const Part followed = document_.followed(each);
        response.schema = read_reply_schema(document_, declared, followed);
        response.links = read_links(document_, followed, targets_);
      } catch (const Error& error) {
        document_.note(formatted("a response is not checked: {}", error.what()));
        document_.spend(0, each);
      }
    }
  }

  OpenApiDocument document_;
  std::set<ParameterKey> api_keys_;
  std::string base_path_;
  std::vector<Operation> operations_;
  std::vector<Part> declared_;  ///< For each of them.
  std::set<std::string> names_;
  LinkTargets targets_;
};

}  // namespace

Description read_openapi(schema::File file, const std::vector<std::string>& refs) {
  return OperationsReader(std::move(file), refs).read();
}

}  // namespace jostle::api_description
