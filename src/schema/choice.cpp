#include "schema/choice.hpp"

#include <algorithm>
#include <string>

#include "base/format.hpp"
#include "schema/compile.hpp"

namespace jostle::schema {
namespace {

const ReplySchema* entry_for(const std::vector<ReplySchema>& replies, std::string_view operation, int status) {
  const auto with_status = [&](std::string_view start) {
    const auto found = std::ranges::find_if(replies, [&](const ReplySchema& reply) {
      return reply.operation == operation && reply.status.starts_with(start);
    });
    return found == replies.end() ? nullptr : &*found;
  };
  if (const ReplySchema* const exact = with_status(std::to_string(status))) return exact;
  if (const ReplySchema* const range = with_status(formatted("{}XX", status / 100))) return range;
  // Beside a success that is described, the default is about errors.
  return status < 400 && with_status("2") != nullptr ? nullptr : with_status("default");
}

}  // namespace

const Schema* Choice::of_reply(std::string_view operation, int status) const {
  const ReplySchema* const entry = entry_for(replies, operation, status);
  return entry != nullptr ? entry->schema.get() : nullptr;
}

void Choice::compile() {
  for (ReplySchema& reply : replies) {
    if (reply.location.empty()) continue;
    Choice own{.output_location = reply.location, .draft = draft, .refs = refs};
    own.compile();
    reply.schema = own.output;
  }
  if (replies.empty() && input_location.empty() && output_location.empty() && (!draft.empty() || !refs.empty()))
    fail("{} needs --schema FILE", draft.empty() ? "--ref" : "--draft");
  CompileOptions options{.refs = refs};
  if (!draft.empty()) options.draft = draft_named(draft);
  if (!input_location.empty()) input = std::make_shared<const Schema>(compile_file(input_location, options));
  if (!output_location.empty()) output = std::make_shared<const Schema>(compile_file(output_location, options));
}

std::vector<std::string> Choice::files() const {
  std::vector<std::string> names;
  for (const Schema* schema : {input.get(), output.get()}) {
    if (schema == nullptr) continue;
    for (const auto& file : schema->files) names.push_back(file->name);
  }
  return names;
}

}  // namespace jostle::schema
