#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "engine/settings.hpp"
#include "store/saved.hpp"

namespace jostle::cli {

/// What the options that `probe` and `fuzz` share say.
struct CheckOptions {
  engine::Settings settings;
  std::optional<std::uint64_t> seed;
  std::string name;
  std::string findings_folder{store::default_findings_folder};
  Output output;
};

/// The options write to `values`, which must outlive them.
void add_check_options(std::vector<Option>& options, CheckOptions& values);

/// For a command that otherwise picks a seed at random. Throws Error.
void expect_seed_for_shard(const CheckOptions& values);

Option findings_folder_option(std::string& folder);
Option fail_on_option(std::string help, std::function<void(finding::FailOn)> set);

}  // namespace jostle::cli
