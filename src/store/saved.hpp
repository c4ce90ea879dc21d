#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "finding/finding.hpp"
#include "finding/setup.hpp"

// A folder for each finding, in the format `jostle-finding`, version 1; docs/formats.md describes it.
namespace jostle::store {

inline constexpr std::string_view default_findings_folder = ".jostle";
inline constexpr std::string_view baseline_file = "baseline.json";
inline constexpr std::string_view input_file = "input.json";

struct Saved {
  finding::Setup setup;
  finding::Finding finding;
};

bool is_id(const std::string& name);

/// Writes the finding's folder, whole or not at all, in place of an earlier one, and returns its path.
std::string save_finding(const std::string& findings_folder, const finding::Finding& finding,
                         const finding::Setup& setup);
void remove_finding(const std::string& findings_folder, const std::string& id);

/// The ids in a findings folder, sorted; none if there is no such folder.
std::vector<std::string> saved_ids(const std::string& findings_folder);

/// Throws Error that names the file and the cause.
Saved load_finding(const std::string& findings_folder, const std::string& id);

}  // namespace jostle::store
