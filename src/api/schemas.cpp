#include <utility>

#include "api/schema_access.hpp"
#include "base/format.hpp"
#include "json/parse.hpp"
#include "schema/compile.hpp"
#include "schema/make/documents.hpp"
#include "schema/selection.hpp"

namespace jostle {

struct Schema::Compiled : schema::Schema {};

namespace {

schema::CompileOptions compile_options(const SchemaOptions& options) {
  try {
    return {schema::draft_named(options.draft), options.refs};
  } catch (const Error& error) {
    fail("draft: {}", error.what());
  }
}

SchemaDocument public_document(const schema::Schema& compiled, std::string text,
                               const std::optional<schema::BrokenRule>& broken) {
  if (!broken) return {std::move(text)};
  const schema::Place rule = compiled.place(broken->node, broken->keyword);
  return {std::move(text), rule.keyword, rule.reference(), broken->pointer};
}

schema::Conformity conformity_of(const DocumentOptions& options) {
  return options.invalid ? schema::Conformity::invalid : schema::Conformity::valid;
}

}  // namespace

Schema::Schema(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}

Schema::Schema(std::string_view text, const SchemaOptions& options)
    : Schema(std::make_shared<const Compiled>(Compiled{schema::compile(std::string(text), compile_options(options))})) {
}

Schema Schema::from_file(std::string_view location, const SchemaOptions& options) {
  return Schema(std::make_shared<const Compiled>(Compiled{schema::compile_file(location, compile_options(options))}));
}

std::shared_ptr<const schema::Schema> detail::SchemaAccess::compiled(const std::optional<Schema>& schema) {
  return schema ? schema->compiled_ : nullptr;
}

std::vector<SchemaDocument> documents(const Schema& schema, const DocumentOptions& options) {
  const auto compiled = detail::SchemaAccess::compiled(schema);
  const schema::Documents series(*compiled, {conformity_of(options), options.seed.value_or(0), options.size});
  std::vector<SchemaDocument> all;
  while (all.size() < options.count) {
    schema::MadeDocument made = series.at(all.size());
    all.push_back(public_document(*compiled, std::move(made.text), made.broken));
  }
  return all;
}

std::vector<SchemaDocument> edits(const Schema& schema, std::string_view fixture, const DocumentOptions& options) {
  if (options.size) fail("size: an edited fixture has no chosen size");
  const auto compiled = detail::SchemaAccess::compiled(schema);
  const json::Document document = json::parse(std::string(fixture), "fixture");
  std::vector<SchemaDocument> all;
  if (options.count == 0) return all;
  visit_edits(*compiled, document, {conformity_of(options), options.seed}, [&](const schema::FixtureEdit& edit) {
    all.push_back(public_document(*compiled, json::render(document, json::Edits{edit.splice}).bytes, edit.broken));
    return all.size() < options.count;
  });
  return all;
}

}  // namespace jostle
