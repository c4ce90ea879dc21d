#include "report/quoting.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/prefix.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "store/abridge.hpp"

namespace jostle::report {
namespace {

std::size_t leading_spaces(std::string_view text) { return std::min(text.find_first_not_of(' '), text.size()); }
std::size_t trailing_spaces(std::string_view text) { return text.size() - (text.find_last_not_of(' ') + 1); }

std::string spaces_text(std::size_t count) { return count == 0 ? "" : formatted("<{}>", counted(count, "space")); }

/// Spaces at an end cannot be seen, so they are named where the other side does not have the same.
std::string side_text(std::string_view text, std::string_view other) {
  if (text.empty()) return "(empty)";
  if (leading_spaces(text) == text.size()) return spaces_text(text.size());
  const std::size_t lead = leading_spaces(text) == leading_spaces(other) ? 0 : leading_spaces(text);
  const std::size_t trail = trailing_spaces(text) == trailing_spaces(other) ? 0 : trailing_spaces(text);
  return spaces_text(lead) + visible(text.substr(lead, text.size() - lead - trail)) + spaces_text(trail);
}

std::string arrow(std::string_view before, std::string_view after) {
  return formatted("{} -> {}", side_text(before, after), side_text(after, before));
}

/// An indented array or object as one line. Any other text stays as it is.
std::string without_layout(std::string_view text) {
  const bool is_indented = text.find("\n ") != std::string_view::npos || text.find("\n\t") != std::string_view::npos;
  if (!is_indented || text.find_first_of("[{") != 0) return std::string(text);
  std::string out;
  for (const std::string_view line : lines_of(text)) out.append(out.ends_with(',') ? " " : "").append(trimmed(line));
  return out;
}

/// In a group of replies, "threw" is followed by the exception. Here it stands alone.
std::string ending_text(const target::Reply& reply) {
  return reply.ending == target::Ending::raised ? "threw an exception" : describe_ending(reply);
}

bool tells_nothing(std::string_view line) {
  const std::string_view words = trimmed(line);
  const bool is_frame = (line.starts_with(' ') || line.starts_with('\t')) &&
                        (words.starts_with("at ") || words.starts_with("... ") || words.starts_with("File \""));
  const bool is_underline = words.find_first_not_of("^~") == std::string_view::npos;
  const bool ends_quoted_call = words == ")";
  return is_frame || is_underline || ends_quoted_call || words.starts_with("Node.js v");
}

/// Whether the output has this side of the mismatch, which may be an excerpt.
bool has_side(const std::string& output, const compare::Mismatch& mismatch, const std::optional<std::string>& side) {
  const auto holds = [&](std::string_view text) { return side && text.find(trimmed(*side, ".")) != std::string::npos; };
  const auto document = mismatch.pointer ? json::try_parse(output).document : std::nullopt;
  if (!document || !mismatch.pointer) return holds(output);
  const auto token = json::resolve(*document, json::parse_pointer(*mismatch.pointer));
  if (!token || !side) return !token && !side;
  return trimmed(*side, ".") == *side ? document->text(*token) == *side : holds(document->text(*token));
}

}  // namespace

std::string pointer_text(const std::string& pointer) {
  return pointer.empty() ? "(root)" : visible(excerpt(pointer, pointer.size(), 60));
}

std::string change_text(const finding::Change& change) {
  if (change.before.empty() && change.after.empty()) return visible(change.remark);
  const bool is_of_layout = without_whitespace(change.before) == without_whitespace(change.after);
  const std::string edit = is_of_layout ? arrow(change.before, change.after)
                                        : arrow(without_layout(change.before), without_layout(change.after));
  return edit + (change.remark.empty() ? "" : formatted("  ({})", visible(change.remark)));
}

std::string example_text(const std::string& family, const finding::Change& change) {
  const std::string edit = change_text(change);
  return formatted("{}{}{}", visible(family), change.pointer.empty() ? "" : " at " + pointer_text(change.pointer),
                   edit.empty() || edit.size() > 48 ? "" : ": " + edit);
}

std::string transition(const std::optional<std::string>& before, const std::optional<std::string>& after) {
  const std::string left = before.value_or("(missing)");
  const std::string right = after.value_or("(missing)");
  const std::size_t at = common_prefix(left, right);
  return arrow(excerpt(left, at, 56), excerpt(right, at, 56));
}

std::string binary_text(std::string_view output) {
  return formatted("binary, {}", counted(store::whole_size(output), "byte"));
}

std::string binary_transition(std::string_view before, std::string_view after) {
  return formatted("{} -> {}; they first differ at byte {}", binary_text(before),
                   counted(store::whole_size(after), "byte"),
                   store::whole_size(before.substr(0, common_prefix(before, after))) + 1);
}

std::string ending_of(const oracle::Verdict& verdict) {
  const target::Reply& reply = verdict.replies.front();
  const bool has_no_answer = reply.ending == target::Ending::timed_out || reply.ending == target::Ending::silent;
  const bool was_stopped = verdict.outcome == oracle::Outcome::slow && has_no_answer;
  return was_stopped ? formatted("stopped after {:.1f} s", reply.duration.count()) : ending_text(reply);
}

std::string answer_of(const target::Reply& reply) {
  if (!reply.succeeded()) return ending_text(reply);
  if (store::is_binary(reply.output)) return binary_text(reply.output);
  // Indented output reads better with its lines joined.
  std::string output;
  for (std::string_view rest = trimmed(reply.output); !rest.empty() && output.size() <= 72;) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    output.append(output.empty() ? "" : " ").append(trimmed(line));
    rest = trimmed(rest.substr(line.size()));
  }
  return output.empty() ? ending_text(reply) : visible(excerpt(output, 0, 72));
}

std::vector<std::string> telling_lines(std::string_view text) {
  if (store::is_binary(text)) return {binary_text(text)};
  std::vector<std::string> lines = last_lines(text.substr(0, text.find("\n\ngoroutine ")), 200);
  std::erase_if(lines, tells_nothing);
  // Python quotes a line of source for each frame, and several frames may be on one line.
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  lines.erase(lines.begin(), lines.end() - std::min<std::ptrdiff_t>(std::ssize(lines), 4));
  return lines;
}

std::string_view readable_error_line(const oracle::Verdict& verdict) {
  return store::is_binary(verdict.error_line) ? "" : trimmed(verdict.error_line);
}

std::vector<std::string> lines_around(std::string_view error_line, std::string_view text, std::string_view usual) {
  // The error line may have been cut, or joined from several.
  const std::string_view start = trimmed(error_line, ". \t").substr(0, 40);
  const auto is_error = [&](std::string_view line) {
    return line.find(start) != std::string_view::npos || (!tells_nothing(line) && start.starts_with(trimmed(line)));
  };
  const auto adds_nothing = [&](std::string_view line) {
    return tells_nothing(line) || store::is_binary(line) || usual.find(trimmed(line)) != std::string_view::npos ||
           error_line.find(trimmed(line)) != std::string_view::npos;
  };
  const std::vector<std::string_view> lines = lines_of(text);
  const auto error = std::ranges::find_if(lines, is_error);
  if (error == lines.end()) return {};
  const auto earlier = std::find_if_not(std::make_reverse_iterator(error), lines.rend(), adds_nothing);
  const auto later = std::find_if_not(error + 1, lines.end(), adds_nothing);
  std::vector<std::string> shown;
  if (earlier != lines.rend()) shown = last_lines(trimmed(*earlier), 1);
  shown.push_back(visible(trimmed(error_line)));
  if (later != lines.end()) shown.push_back(last_lines(trimmed(*later), 1).front());
  return shown;
}

std::optional<Sides> sides_of(const oracle::Verdict& verdict) {
  if (!verdict.mismatch) return std::nullopt;
  const compare::Mismatch& mismatch = *verdict.mismatch;
  std::optional<unsigned> before;
  std::optional<unsigned> after;
  for (unsigned camp = 0; camp < verdict.camps.size() && camp < verdict.replies.size(); ++camp) {
    const target::Reply& reply = verdict.replies[camp];
    const bool has_before = has_side(reply.output, mismatch, mismatch.before);
    if (!reply.succeeded() || has_before == has_side(reply.output, mismatch, mismatch.after)) continue;
    std::optional<unsigned>& side = has_before ? before : after;
    side = side.value_or(camp);
  }
  return before && after ? std::optional(Sides{*before, *after}) : std::nullopt;
}

}  // namespace jostle::report
