#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "finding/finding.hpp"
#include "finding/setup.hpp"
#include "store/finding_folder.hpp"

// A folder for each finding, in the format `jostle-finding`, version 1; docs/formats.md describes it.
namespace jostle::store {

inline constexpr std::string_view default_findings_folder = ".jostle";

/// A findings folder of its own inside the other, so that what is blamed on nothing is no part of a regression suite.
inline constexpr std::string_view flaky_folder = "flaky";

/// One input of a finding.
struct Saved {
  finding::Setup setup;
  finding::Finding finding;
  std::string files;  ///< The folder of its own files. `finding.folder` is that of the id.
};

bool is_id(const std::string& name);

std::string path_of(const std::string& findings_folder, const std::string& id);

/// Does the work while no other run reads or writes the folder. Whatever the file system refuses in it is an Error.
void with_findings_locked(const std::string& findings_folder, const std::function<void()>& work);

/// Fills an empty folder. is_own_file() must know every name that it writes.
void write_input_files(const std::string& folder, const finding::Finding& finding, const finding::Setup& setup);

/// The ids in a findings folder, sorted; none if there is no such folder.
std::vector<std::string> saved_ids(const std::string& findings_folder);

/// The newest input and then the earlier ones, without repeats. Throws Error that names the file and the cause.
std::vector<Saved> load_inputs(const std::string& findings_folder, const std::string& id);

}  // namespace jostle::store
