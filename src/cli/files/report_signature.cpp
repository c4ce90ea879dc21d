#include "cli/files/report_signature.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <string>
#include <string_view>

#include "base/words.hpp"

namespace jostle::cli {
namespace {

/// Both are without whitespace, so that a report that was laid out anew is still one.
struct ReportSignature {
  std::string_view start;
  std::string_view mark;
};

constexpr std::string_view json_report_start = R"({"format":"jostle-report")";
constexpr auto report_signatures = std::to_array<ReportSignature>({
    {json_report_start, ""},
    {R"({"$schema":)", R"("runs":[{"tool":{"driver":{"name":"jostle")"},
    {"<?xml", R"(<testsuitesname="jostle")"},
    {"<!DOCTYPEhtml>", "<title>jostle:"},
});

std::string head_of(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown)) return "";
  std::string head(std::size_t{64} << 10, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(head.data(), static_cast<std::streamsize>(head.size()));
  head.resize(static_cast<std::size_t>(file.gcount()));
  return head;
}

/// The heading of a text report. No line of JSON can end as it does.
bool counts_runs(std::string_view line) {
  return (line.ends_with(" s") || line.ends_with(" hung")) &&
         (line.find(" runs, ") != std::string_view::npos || line.find(" run, ") != std::string_view::npos);
}

}  // namespace

bool is_report_file(const std::filesystem::path& path) {
  const std::string head = head_of(path);
  const std::string dense = without_whitespace(head);
  const auto matches = [&](const ReportSignature& signature) {
    return dense.starts_with(signature.start) && dense.find(signature.mark) != std::string::npos;
  };
  const std::string_view whole_lines = std::string_view(head).substr(0, head.rfind('\n') + 1);
  return std::ranges::any_of(report_signatures, matches) || std::ranges::any_of(lines_of(whole_lines), counts_runs);
}

bool is_json_report_file(const std::filesystem::path& path) {
  return without_whitespace(head_of(path)).starts_with(json_report_start);
}

bool starts_as_json(const std::filesystem::path& path) {
  const std::string head = head_of(path);
  return trimmed(head, " \t\r\n\xEF\xBB\xBF").find_first_of("{[") == 0;
}

}  // namespace jostle::cli
