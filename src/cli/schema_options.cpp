#include "cli/schema_options.hpp"

#include "base/format.hpp"
#include "cli/console.hpp"
#include "json/string.hpp"
#include "schema/compile.hpp"

namespace jostle::cli {

Option schema_file_option(const char* group, const char* name, const char* help, std::string& location) {
  const auto set = [&location](const std::string& text) {
    if (text.empty()) fail("expected a file");
    location = text;
  };
  return {.name = name, .value = "FILE", .help = help, .set = set, .group = group};
}

void add_schema_options(std::vector<Option>& options, const char* help, schema::Choice& choice) {
  const auto set_draft = [&choice](const std::string& text) {
    schema::draft_named(text);
    choice.draft = text;
  };
  options.push_back(schema_file_option(schema_group, "schema", help, choice.input_location));
  options.push_back({.name = "draft",
                     .value = "4|6|7|2019-09|2020-12",
                     .help = "For a schema without $schema (2020-12)",
                     .set = set_draft,
                     .group = schema_group});
  options.push_back(
      list_option(schema_group, "ref", "URI=PATH", "Where the references under this prefix lie", choice.refs));
}

void note_lack_of_rules(const schema::Choice& choice) {
  const std::string lack = choice.input ? lack_of_rules(*choice.input) : "";
  if (!lack.empty()) print_note(formatted("jostle: {}\n", lack));
}

std::string validity_members(const schema::Schema& schema, const std::optional<schema::BrokenRule>& broken) {
  if (!broken) return R"("validity":"valid")";
  const schema::Place rule = schema.place(broken->node, broken->keyword);
  return formatted(R"("validity":"invalid","keyword":{},"rule":{},"pointer":{})", json::quote(rule.keyword),
                   json::quote(rule.reference()), json::quote(broken->pointer));
}

}  // namespace jostle::cli
