#include "store/abridge.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/prefix.hpp"
#include "base/utf8.hpp"

namespace jostle::store {
namespace {

constexpr std::size_t most_input_bytes = 2048;
constexpr std::size_t context_bytes = 320;
constexpr std::size_t most_stream_bytes = 16384;
constexpr std::string_view gap_start = " ... ";
constexpr std::string_view gap_ending = " bytes left out ... ";

bool splits_character(std::string_view text, std::size_t offset) {
  return offset < text.size() && is_continuation(text[offset]);
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  for (int step = 0; step < 3 && offset > 0 && splits_character(text, offset); ++step) --offset;
  return offset;
}

/// The start and the end of the text, of about these sizes, around a mark that counts the bytes left out.
std::string with_gap(std::string_view text, std::size_t head, std::size_t tail) {
  // The mark must not be longer than what it stands for.
  if (text.size() <= head + tail + (2 * gap_ending.size())) return std::string(text);
  const std::size_t begin = character_start(text, head);
  const std::size_t end = character_start(text, text.size() - tail);
  return formatted("{}{}{}{}{}", text.substr(0, begin), gap_start, end - begin, gap_ending, text.substr(end));
}

void abridge_around_difference(std::string& baseline, std::string& input) {
  if (std::max(baseline.size(), input.size()) <= most_input_bytes) return;
  const SplitTexts parts = split_at_difference(baseline, input);
  const std::string lead = with_gap(parts.lead, 0, context_bytes);
  const std::string trail = with_gap(parts.trail, context_bytes, 0);
  std::string before = lead + with_gap(parts.before, context_bytes, context_bytes) + trail;
  input = lead + with_gap(parts.after, context_bytes, context_bytes) + trail;
  baseline = std::move(before);
}

/// A stack trace has its message at one end or the other.
void abridge_stream(std::string& text) {
  if (text.size() <= most_stream_bytes) return;
  const std::size_t part = most_stream_bytes / 4;
  const std::size_t head = text.rfind('\n', part);
  const std::size_t tail = text.find('\n', text.size() - part);
  const bool has_lines = head != std::string::npos && tail < text.size() - 1;
  text = has_lines ? with_gap(text, head + 1, text.size() - tail) : with_gap(text, part, part);
}

void round_off(Seconds& duration) { duration = std::chrono::round<std::chrono::milliseconds>(duration); }

void abridge(target::Reply& reply) {
  abridge_stream(reply.output);
  abridge_stream(reply.errors);
  round_off(reply.duration);
}

}  // namespace

SplitTexts split_at_difference(std::string_view before, std::string_view after) {
  std::size_t lead = common_prefix(before, after);
  lead = std::min(character_start(before, lead), character_start(after, lead));
  const std::string_view left = before.substr(lead);
  const std::string_view right = after.substr(lead);
  auto trail = static_cast<std::size_t>(std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).first -
                                        left.rbegin());
  while (trail > 0 && splits_character(left, left.size() - trail)) --trail;
  return {before.substr(0, lead), left.substr(0, left.size() - trail), right.substr(0, right.size() - trail),
          left.substr(left.size() - trail)};
}

bool has_gap(std::string_view text) { return text.find(gap_ending) != std::string_view::npos; }

std::uint64_t whole_size(std::string_view text) {
  std::uint64_t size = text.size();
  for (std::size_t end = text.find(gap_ending); end != std::string_view::npos; end = text.find(gap_ending, end + 1)) {
    const std::size_t begin = text.substr(0, end).rfind(gap_start);
    if (begin == std::string_view::npos) continue;
    if (const auto left_out = whole_number(text.substr(begin, end - begin).substr(gap_start.size())))
      size = size + *left_out - (end + gap_ending.size() - begin);
  }
  return size;
}

bool is_binary(std::string_view bytes) {
  std::size_t odd = 0;
  for (std::string_view rest = bytes; !rest.empty();) {
    const auto [code, size] = decode_utf8(rest);
    const bool is_control = code < ' ' && std::string_view("\t\n\r\x1b").find(rest.front()) == std::string_view::npos;
    if (size == 0 || is_control) ++odd;
    rest.remove_prefix(std::max(size, 1U));
  }
  return odd >= 4 && 10 * odd >= bytes.size();
}

finding::Finding abridged(finding::Finding finding) {
  for (json::Input& earlier : finding.before) {
    if (earlier.bytes.size() <= most_input_bytes) continue;
    std::string baseline = finding.baseline;
    abridge_around_difference(baseline, earlier.bytes);
  }
  abridge_around_difference(finding.baseline, finding.input.bytes);
  // All that is shown of binary outputs is their sizes and where they first differ, so that must not be left out.
  if (const auto [one, other] = compared_replies(finding);
      one != nullptr && std::max(one->output.size(), other->output.size()) > most_stream_bytes &&
      (is_binary(one->output) || is_binary(other->output)))
    abridge_around_difference(one->output, other->output);
  abridge(finding.baseline_reply);
  for (target::Reply& reply : finding.verdict.replies) abridge(reply);
  return finding;
}

finding::Report abridged(finding::Report report) {
  round_off(report.duration);
  for (finding::FixtureResult& fixture : report.fixtures) round_off(fixture.duration);
  for (auto* list : {&report.findings, &report.hints, &report.accepted, &report.flaky}) {
    for (finding::Finding& finding : *list) finding = abridged(std::move(finding));
  }
  return report;
}

}  // namespace jostle::store
