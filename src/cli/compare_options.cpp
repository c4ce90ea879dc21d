#include "cli/compare_options.hpp"

namespace jostle::cli {

void add_compare_options(std::vector<Option>& options, compare::Rules& rules) {
  const char* const group = "Comparing (in a PATTERN, * is one level of a JSON Pointer and ** any number)";
  options.push_back({.name = "output",
                     .value = "json|jsonl|text|unordered-lines|none",
                     .help = "What the program prints (json)",
                     .set =
                         [&rules](const std::string& value) {
                           rules.output = compare::parse_output_kind(value);
                           rules.may_be_text = false;
                         },
                     .group = group});
  options.push_back({.name = "select",
                     .value = "POINTER",
                     .help = "Compare only this part of the output",
                     .set = [&rules](const std::string& value) { rules.select = value; },
                     .alias = "--compare-pointer",
                     .group = group});
  options.push_back(list_option(group, "ignore", "PATTERN", "Leave these values out", rules.ignore));
  options.push_back(list_option(group, "unordered", "PATTERN", "These arrays may be in any order", rules.unordered));
  options.push_back(
      list_option(group, "tolerance", "[PATTERN=]ABSOLUTE", "Numbers may differ by this much", rules.tolerance));
}

void add_crash_options(std::vector<Option>& options, crash::CrashRules& rules) {
  const char* const group = "Crashes";
  options.push_back(list_option(group, "crash-on", "TEXT", "A run that prints this has crashed", rules.crash_on));
  options.push_back(
      list_option(group, "reject-on", "TEXT", "A run that prints this has refused its input", rules.reject_on));
}

}  // namespace jostle::cli
