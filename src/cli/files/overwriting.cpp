#include "cli/files/overwriting.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/files/report_signature.hpp"
#include "cli/project.hpp"
#include "engine/fixture.hpp"
#include "engine/fixtures/folder.hpp"
#include "store/accepted.hpp"
#include "store/finding_folder.hpp"

namespace jostle::cli {
namespace {

namespace fs = std::filesystem;

bool may_be_fixture(const fs::path& file) {
  std::error_code unknown;
  return fs::is_regular_file(file, unknown) && !fs::is_empty(file, unknown) && !is_report_file(file);
}

bool is_fixture_in(const std::string& folder, const fs::path& file) {
  if (!may_be_fixture(file)) return false;
  std::error_code unknown;
  // This holds even where a part of the folder cannot be listed.
  const fs::path below = file.lexically_relative(destination_of(folder));
  if (!below.empty() && *below.begin() != ".." && engine::has_fixture_extension(file)) return true;
  return std::ranges::any_of(engine::find_fixtures({&folder, 1}, 0), [&](const engine::FixtureSource& source) {
    return fs::equivalent(source.name, file, unknown);
  });
}

/// A pipe does not tell which file it is fed from, and on Windows neither does stdin.
bool may_be_fed_from(const std::string& fixture, const fs::path& file) {
  std::error_code unknown;
  const bool is_pipe = fixture == "-" ? !fs::is_regular_file("/dev/stdin", unknown) : fs::is_fifo(fixture, unknown);
  return is_pipe && may_be_fixture(file) && (engine::has_fixture_extension(file) || starts_as_json(file));
}

[[noreturn]] void refuse_report(std::string_view what, const std::string& path) {
  fail("--report would overwrite {} {}; name another file", what, visible(path));
}

void refuse_report_over_any(std::string_view what, const std::vector<std::string>& inputs, const std::string& path) {
  for (const std::string& input : inputs) {
    if (!input.empty() && would_replace(path, input)) refuse_report(what, path);
  }
}

}  // namespace

fs::path destination_of(const std::string& path) {
  constexpr int most_links = 40;
  std::error_code unknown;
  fs::path at = fs::absolute(path, unknown);
  for (int links = 0; links < most_links; ++links) {
    const fs::path resolved = fs::weakly_canonical(at, unknown);
    if (unknown) break;
    if (fs::is_symlink(resolved, unknown)) {
      at = resolved.parent_path() / fs::read_symlink(resolved, unknown);
    } else if (std::exchange(at, resolved) == resolved) {
      break;
    }
  }
  return at;
}

bool would_replace(const std::string& path, const std::string& input) {
  std::error_code unknown;
  if (fs::is_other(path, unknown)) return false;
  const fs::path written = destination_of(path);
  if (input == "-") return fs::equivalent(written, "/dev/stdin", unknown);
  return fs::equivalent(written, input, unknown) || written == destination_of(input);
}

void refuse_report_over(const std::string& path, const CheckInputs& inputs) {
  const fs::path file = destination_of(path);
  std::error_code unknown;
  for (const std::string& fixture : inputs.fixtures) {
    if (fixture != "-" && fs::is_directory(fixture, unknown) ? is_fixture_in(fixture, file)
                                                             : would_replace(path, fixture))
      refuse_report("the fixture", path);
    if (may_be_fed_from(fixture, file)) refuse_report("what may be the piped fixture,", path);
  }
  refuse_report_over_any("the --init file", inputs.inits, path);
  refuse_report_over_any("the --log file", inputs.logs, path);
  refuse_report_over_any("the schema", inputs.schemas, path);
  for (const std::string_view name : {config_file, store::accepted_file}) {
    const auto nearest_one = find_upward(name);
    if (file.filename() == name || (nearest_one && would_replace(path, *nearest_one)))
      refuse_report("the project's", path);
  }
  if (store::is_own_file(file.filename().string()) && fs::exists(file.parent_path() / store::record_file, unknown) &&
      !is_report_file(file) && fs::exists(file, unknown))
    refuse_report("a saved finding's", path);
}

void refuse_output_over(const std::string& path, const std::string& input) {
  std::error_code unknown;
  if (fs::equivalent(path, input == "-" ? "/dev/stdin" : input, unknown))
    fail("--out would overwrite the input {}; name another folder", visible(path));
}

}  // namespace jostle::cli
