#include "compare/read.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"

namespace jostle::compare {
namespace {

// Duplicate members and unpaired surrogates are within the grammar, so a program may print them.
constexpr json::ParseOptions output_options{.allow_ambiguous = true};

bool is_blank(std::string_view text) { return std::ranges::all_of(text, json::is_space); }

Result unreadable(std::string_view output, const json::ParseError& error, std::string_view kind,
                  std::uint64_t line = 1) {
  const bool beyond_limits = error.fault == json::Fault::limit;
  return {.problem = formatted("the output is {}: {}", beyond_limits ? "beyond jostle's limits" : kind,
                               error.message("output", line)),
          .beyond_limits = beyond_limits,
          .text = std::string(output)};
}

Result result_of_parsing(std::string_view output, json::Parsed parsed) {
  if (parsed.document) return {.document = std::move(parsed.document)};
  if (is_blank(output)) return {.problem = "the output is empty", .text = std::string(output)};
  return unreadable(output, parsed.error, "not JSON");
}

Result read_json(std::string_view output) {
  return result_of_parsing(output, json::try_parse(std::string(output), output_options));
}

Result read_json_lines(std::string_view output) {
  std::string array = "[";
  std::uint64_t number = 0;
  for (const std::string_view line : lines_of(output)) {
    ++number;
    if (is_blank(line)) continue;
    const json::Parsed parsed = json::try_parse(std::string(line), output_options);
    if (!parsed.document) return unreadable(output, parsed.error, "not JSON Lines", number);
    array.append(array.size() > 1 ? "," : "").append(line);
  }
  json::Parsed parsed = json::try_parse(std::move(array) + ']', output_options);
  return parsed.document ? Result{.document = std::move(parsed.document)}
                         : unreadable(output, parsed.error, "not JSON Lines");
}

}  // namespace

Result read_output(OutputKind kind, std::string_view output) {
  if (kind == OutputKind::none) return {};
  if (kind == OutputKind::text || kind == OutputKind::unordered_lines) return {.text = std::string(output)};
  if (output.starts_with(byte_order_mark)) output.remove_prefix(byte_order_mark.size());
  return kind == OutputKind::json ? read_json(output) : read_json_lines(output);
}

Result read_output_in_place(OutputKind kind, const std::string& output) {
  if (kind != OutputKind::json || output.starts_with(byte_order_mark)) return read_output(kind, output);
  return result_of_parsing(output, json::try_parse_in_place(output, output_options));
}

std::string output_advice(const Result& result) {
  if (result.beyond_limits) return "--output text compares it byte for byte";
  if (is_blank(result.text))
    return "--output none compares only the status, and for a command --output-file reads a file";
  if (read_json(result.text).document) return "it is one document, which --output json compares";
  if (read_json_lines(result.text).document) return "it has a document per line, which --output jsonl compares";
  return "--output text compares it byte for byte";
}

}  // namespace jostle::compare
