// Holds the validator against a folder with the JSON Schema Test Suite in suite/, and in real/ schemas with a valid
// and perhaps an invalid document each. Usage: schema_suite FOLDER [SUBFOLDER-OF-TESTS]
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "base/file.hpp"
#include "base/format.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "schema/compile.hpp"
#include "schema/validate.hpp"

namespace jostle::schema {
namespace {

namespace fs = std::filesystem;

struct Tally {
  int passed = 0;
  int failed = 0;

  void add(bool holds, const std::string& name) {
    ++(holds ? passed : failed);
    if (!holds) std::puts(name.c_str());
  }
};

std::vector<std::string> files_in(const fs::path& folder, std::string_view ending) {
  std::vector<std::string> paths;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().string().ends_with(ending)) paths.push_back(entry.path().string());
  }
  std::ranges::sort(paths);
  return paths;
}

json::Document read_json(const std::string& path) {
  return json::parse(read_file(path), path, {.allow_ambiguous = true});
}

bool is_judged(const Schema& schema, json::Value value, bool is_valid) {
  const Validity expected = is_valid ? Validity::valid : Validity::invalid;
  const Validation listed = validate(schema, schema.root, value);
  return validity(schema, schema.root, value) == expected && listed.validity == expected &&
         listed.violations.empty() == is_valid;
}

void run_groups(const std::string& path, const CompileOptions& options, Tally& tally) {
  const json::Document file = read_json(path);
  const auto field = [&](json::TokenId object, std::string_view name) { return file.member(object, name).value(); };
  for (const json::TokenId group : file.children(json::root)) {
    const std::string name = formatted("{}: {}", path, file.text(field(group, "description")));
    try {
      const Schema schema = compile(std::string(file.text(field(group, "schema"))), options);
      for (const json::TokenId test : file.children(field(group, "tests"))) {
        tally.add(is_judged(schema, {&file, field(test, "data")}, file.text(field(test, "valid")) == "true"),
                  formatted("{}: {}", name, file.text(field(test, "description"))));
      }
    } catch (const Error& error) {
      tally.add(false, formatted("{}: {}", name, error.what()));
    }
  }
}

void run_real(const std::string& path, Tally& tally) {
  try {
    const Schema schema = compile_file(path);
    for (const bool is_valid : {true, false}) {
      const std::string sample = path.substr(0, path.rfind("schema.json")) + (is_valid ? "valid.json" : "invalid.json");
      if (!fs::exists(sample)) continue;
      const json::Document document = read_json(sample);
      // Some samples are invalid only by a format, which is no rule unless it is asked for.
      const auto ask = [](std::string_view, std::string_view) { return Validity::unclear; };
      const bool has_format = validity(schema, schema.root, {&document}, {.check_format = ask}) == Validity::unclear;
      tally.add(is_judged(schema, {&document}, is_valid) || (!is_valid && has_format), sample);
    }
  } catch (const Error& error) {
    tally.add(false, error.what());
  }
}

int run_all(const fs::path& folder, const std::string& subfolder) {
  Tally suite;
  const std::string remotes = formatted("http://localhost:1234/={}", (folder / "suite/remotes").string());
  for (const std::string draft : {"4", "6", "7", "2019-09", "2020-12"}) {
    for (const std::string& path : files_in(folder / ("suite/tests/draft" + draft) / subfolder, ".json")) {
      run_groups(path, {draft_named(draft), {remotes}}, suite);
    }
  }
  Tally real;
  for (const std::string& path : files_in(folder / "real", ".schema.json")) run_real(path, real);
  std::printf("suite: %d passed, %d failed; real: %d passed, %d failed\n", suite.passed, suite.failed, real.passed,
              real.failed);
  return suite.failed + real.failed == 0 && suite.passed > 0 && real.passed > 0 ? 0 : 1;
}

}  // namespace
}  // namespace jostle::schema

int main(int count, char** arguments) {
  if (count >= 2) return jostle::schema::run_all(arguments[1], count > 2 ? arguments[2] : "");
  std::fputs("usage: schema_suite FOLDER [SUBFOLDER-OF-TESTS]\n", stderr);
  return 2;
}
