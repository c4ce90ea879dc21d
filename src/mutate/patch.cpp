#include "mutate/patch.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "json/minify.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"

namespace jostle::mutate {
namespace {

std::string with_value(std::string_view op, std::string_view path, const Mutation& mutation) {
  return formatted(R"({{"op":"{}","path":{},"value":{}}})", op, json::quote(path), json::minified(mutation.value()));
}

std::string child_path(std::string path, std::string_view step) {
  json::append_step(path, step);
  return path;
}

std::string operation(const json::Document& document, const Mutation& mutation) {
  const std::string path = json::pointer_to(document, mutation.token);
  const std::size_t last_step = path.rfind('/');
  switch (mutation.action()) {
    case Action::remove: return formatted(R"({{"op":"remove","path":{}}})", json::quote(path));
    case Action::append: return with_value("add", child_path(path, "-"), mutation);
    case Action::add: return with_value("add", child_path(path, mutation.name), mutation);
    case Action::duplicate: {
      const std::string index = std::to_string(std::stoul(path.substr(last_step + 1)) + 1);
      return with_value("add", child_path(path.substr(0, last_step), index), mutation);
    }
    case Action::rename:
      return formatted(R"({{"op":"move","from":{},"path":{}}})", json::quote(path),
                       json::quote(child_path(path.substr(0, last_step), mutation.name)));
    default: return with_value("replace", path, mutation);
  }
}

}  // namespace

std::optional<std::string> patch_of(const json::Document& document, std::span<const Mutation> mutations) {
  std::vector<const Mutation*> order;
  for (const Mutation& mutation : mutations) {
    if (mutation.action() == Action::corrupt) return std::nullopt;
    order.push_back(&mutation);
  }
  // From the end backwards, so that no operation shifts or renames the path of a later one.
  std::ranges::sort(order, std::greater(), [](const Mutation* mutation) { return mutation->span.begin; });
  std::vector<std::string> operations;
  operations.reserve(order.size());
  for (const Mutation* mutation : order) operations.push_back(operation(document, *mutation));
  return formatted("[{}]", joined(operations, ","));
}

}  // namespace jostle::mutate
