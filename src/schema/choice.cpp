#include "schema/choice.hpp"

#include "base/format.hpp"
#include "schema/compile.hpp"

namespace jostle::schema {

void Choice::compile() {
  if (input_location.empty() && output_location.empty() && (!draft.empty() || !refs.empty()))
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
