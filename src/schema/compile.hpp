#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/schema.hpp"

namespace jostle::schema {

struct CompileOptions {
  Draft draft = Draft::v2020;     ///< For a schema without `$schema`.
  std::vector<std::string> refs;  ///< Each is `URI=PATH`: where the references under that prefix lie.
};

/// The draft that `--draft` calls so. Throws Error for any other name.
Draft draft_named(std::string_view name);
std::string_view name_of(Draft draft);

/// Compiles what can be reached from `FILE` or `FILE#POINTER`, in JSON or YAML. Nothing is downloaded. Throws Error
/// with the file, line and pointer if a schema is malformed or a reference leads nowhere.
Schema compile_file(std::string_view location, const CompileOptions& options = {});

/// The same for a text. Its relative references start in the current folder.
Schema compile(std::string text, const CompileOptions& options = {});

class Resources;

/// The same for one of many schemas in files that are open already. The cost is that of what can be reached from it.
Schema compile_part(Resources& resources, const std::string& fragment);

/// A message if the schema is an object without any rule, such as a whole OpenAPI document, and otherwise empty.
std::string lack_of_rules(const Schema& schema);

}  // namespace jostle::schema
