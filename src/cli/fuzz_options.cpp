#include "cli/fuzz_options.hpp"

#include <string>

#include "cli/schema_options.hpp"

namespace jostle::cli {

std::vector<Option> fuzz_options(fuzzing::FuzzSettings& fuzzing, engine::Settings& settings) {
  const char* const cases = "Cases (in a PATTERN, * is one level of a JSON Pointer and ** any number)";
  const char* const learning = "Learning";
  const char* const promises = "Promises";
  return {
      list_option(cases, "only", "NAMES", "Only these mutagens or sets; see `jostle mutate --list`", settings.only),
      list_option(cases, "skip", "NAMES", "Not these mutagens or sets", settings.skip),
      list_option(cases, "at", "PATTERN", "Mutate only in these values", fuzzing.at),
      list_option(cases, "except", "PATTERN", "Not in these values", fuzzing.except),
      {.name = "generate",
       .value = "SIZE",
       .help = "Also send random documents of this size, and their byte mutants",
       .set = [&fuzzing](const std::string& text) { fuzzing.generate = parse_size(text, 1, json::max_document_bytes); },
       .group = cases},
      {.name = "no-learn",
       .help = "Make no cases from the program's replies and words",
       .set = [&fuzzing](const std::string&) { fuzzing.learn = false; },
       .group = learning},
      list_option(learning, "words", "PATH", "Also take member names and values from this file or folder",
                  fuzzing.words),
      {.name = "corpus",
       .value = "DIR",
       .help = "Start from the documents in this folder, and keep those that got a new reply there",
       .set = [&fuzzing](const std::string& text) { fuzzing.corpus = folder_value(text); },
       .group = learning},
      list_option(promises, "must-reject", "WHAT",
                  "The program must refuse malformed, invalid, remove:PATTERN or retype:PATTERN", fuzzing.must_reject),
      list_option(promises, "must-accept", "valid", "The program must accept what is valid by --schema",
                  fuzzing.must_accept),
      schema_file_option(promises, "output-schema", "The program's output must be valid by this schema",
                         settings.setup.schemas.output_location),
      list_option(promises, "keeps", "PATTERN",
                  "These values must come back unaltered: not rounded, cut, garbled or dropped", fuzzing.keeps),
      {.name = "ignores-unknown",
       .help = "An added member must not change the result",
       .set = [&fuzzing](const std::string&) { fuzzing.ignores_unknown = true; },
       .group = promises},
  };
}

}  // namespace jostle::cli
