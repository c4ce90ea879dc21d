#include "target/driver/frame.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::target {
namespace {

constexpr auto frame_kinds =
    std::to_array<std::string_view>({"ready", "failed", "value", "text", "raised", "refused", "unsent", "exited",
                                     "killed", "measuring", "coverage", "done", "last"});

constexpr std::size_t longest_frame_header = 64;

template <typename Number>
std::optional<Number> number_as(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

struct FrameHeader {
  Frame::Kind kind;
  int number;
  std::uint32_t size;
};

/// From " KIND NUMBER SIZE".
std::optional<FrameHeader> read_frame_header(std::string_view line) {
  std::array<std::string_view, 3> words;
  for (std::string_view& word : words) {
    if (!line.starts_with(' ')) return std::nullopt;
    word = line.substr(1, line.find(' ', 1) - 1);
    line.remove_prefix(1 + word.size());
  }
  const auto* const kind = std::ranges::find(frame_kinds, words[0]);
  const auto number = number_as<int>(words[1]);
  const auto size = number_as<std::uint32_t>(words[2]);
  if (!line.empty() || kind == frame_kinds.end() || !number || !size) return std::nullopt;
  return FrameHeader{static_cast<Frame::Kind>(kind - frame_kinds.begin()), *number, *size};
}

std::vector<json::TokenId> elements_of(const json::Document& document, json::TokenId object, std::string_view name) {
  const std::optional<json::TokenId> array = document.member(object, name);
  if (!array || document.kind(*array) != json::Kind::array) return {};
  return document.children(*array).to_vector();
}

std::vector<std::uint32_t> numbers_of(const json::Document& document, json::TokenId object, std::string_view name) {
  std::vector<std::uint32_t> numbers;
  for (const json::TokenId id : elements_of(document, object, name)) {
    if (const auto number = number_as<std::uint32_t>(document.text(id))) numbers.push_back(*number);
  }
  return numbers;
}

std::optional<CodeSite> read_code_site(const json::Document& document, json::TokenId object) {
  if (document.kind(object) != json::Kind::object) return std::nullopt;
  const std::optional<json::TokenId> id = document.member(object, "edge");
  const std::optional<Edge> edge = id ? number_as<Edge>(document.text(*id)) : std::nullopt;
  if (!edge) return std::nullopt;
  CodeSite site{.edge = *edge, .lines = numbers_of(document, object, "lines")};
  if (const auto file = document.member(object, "file"); file && document.kind(*file) == json::Kind::string)
    site.file = json::unescape(document.content(*file));
  for (const json::TokenId constant : elements_of(document, object, "constants"))
    site.constants.emplace_back(document.text(constant));
  return site;
}

}  // namespace

std::optional<Frame> FrameReader::take(std::string& output) {
  const std::string_view all = output;
  std::size_t begin = all.find(marker_, searched_);
  for (; begin != std::string_view::npos; begin = all.find(marker_, begin + 1)) {
    const std::string_view start = all.substr(begin + marker_.size(), longest_frame_header);
    const std::size_t line = start.find('\n');
    if (line == std::string_view::npos && start.size() < longest_frame_header) break;
    const auto header = line == std::string_view::npos ? std::nullopt : read_frame_header(start.substr(0, line));
    if (!header) continue;
    const std::size_t body = begin + marker_.size() + line + 1;
    if (all.size() - body < header->size) break;
    Frame frame{header->kind, header->number, output.substr(body, header->size), output.substr(taken_, begin - taken_)};
    taken_ = searched_ = body + header->size;
    return frame;
  }
  // The last bytes may be the start of a marker.
  if (begin == std::string_view::npos) begin = std::max(taken_, all.size() - std::min(all.size(), marker_.size()));
  searched_ = begin - taken_;
  output.erase(0, taken_);
  taken_ = 0;
  return std::nullopt;
}

std::optional<Coverage> read_coverage(std::string text) {
  const std::optional<json::Document> document = json::try_parse(std::move(text), {.allow_ambiguous = true}).document;
  if (!document || document->kind(json::root) != json::Kind::object) return std::nullopt;
  Coverage coverage{.edges = numbers_of(*document, json::root, "edges")};
  for (const json::TokenId id : elements_of(*document, json::root, "sites")) {
    if (std::optional<CodeSite> site = read_code_site(*document, id)) coverage.sites.push_back(std::move(*site));
  }
  return coverage;
}

}  // namespace jostle::target
