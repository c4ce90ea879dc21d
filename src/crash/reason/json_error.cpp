#include "crash/reason/json_error.hpp"

#include <cstdint>
#include <initializer_list>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "crash/plain.hpp"
#include "crash/scan.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::crash {
namespace {

using json::Document;
using json::Kind;
using json::TokenId;

constexpr int deepest_message = 6;

/// A member's name, such that `errorMessage` and `error_message` are one. Every reply's names are held against dozens,
/// so it is a hash (FNV-1a), and those of the lists are worked out by the compiler.
class MemberName {
 public:
  constexpr explicit MemberName(std::string_view text) {
    for (const char byte : text.substr(0, 32)) {
      const int lower = is_upper(byte) ? byte - 'A' + 'a' : byte;
      if (byte != '_') hash_ = (hash_ ^ static_cast<unsigned char>(lower)) * 0x100000001b3;
    }
  }
  consteval MemberName(const char* literal) : MemberName(std::string_view(literal)) {}

  bool operator==(const MemberName&) const = default;

 private:
  std::uint64_t hash_ = 0xcbf29ce484222325;
};
using MemberNames = std::initializer_list<MemberName>;

MemberName name_of_member(const Document& document, TokenId value) { return MemberName(document.content(value - 1)); }
bool is_among(MemberName name, MemberNames names) { return std::ranges::find(names, name) != names.end(); }

bool names_errors(MemberName name) {
  return is_among(name, {"error", "errors", "err", "errormessage", "errmsg", "errorcode", "exception", "fault",
                         "failure", "violations", "validationerrors"});
}

bool has_content(const Document& document, TokenId value) {
  if (document[value].is_container()) return !document.children(value).empty();
  return !is_any(document.text(value), {"null", "false", "0", "\"\""});
}

bool declares_error(const Document& document, TokenId member) {
  const MemberName name = name_of_member(document, member);
  const std::string_view value = document.text(member);
  if (names_errors(name) || name == MemberName("iserror")) return has_content(document, member);
  if (value == "false") return is_among(name, {"ok", "valid", "isvalid", "success", "accepted"});
  if (!is_among(name, {"status", "statuscode", "result", "level", "severity", "type"})) return false;
  if (is_number(value))
    return is_among(name, {"status", "statuscode"}) && value.size() == 3 && starts_with_any(value, {"4", "5"});
  return is_any(lower_case(trimmed(value.substr(0, 16), "\"")),
                {"error", "fatal", "fail", "failed", "failure", "invalid", "rejected"});
}

/// Deeper down, such members are the program's data.
std::optional<TokenId> declaring_member(const Document& document, TokenId value, int levels = 2) {
  if (!document[value].is_container()) return std::nullopt;
  for (const TokenId child : document.children(value)) {
    const bool is_member = document.is_member(child);
    if (is_member && declares_error(document, child)) return child;
    if (levels == 0 || (is_member && name_of_member(document, child) != MemberName("result"))) continue;
    if (const auto found = declaring_member(document, child, levels - 1)) return found;
  }
  return std::nullopt;
}

std::string message_of(const Document& document, TokenId value, int depth, bool is_error);

/// The message of the member whose name comes first in the list.
std::string message_among(const Document& document, TokenId object, MemberNames names, bool in_container, int depth) {
  std::string message;
  const auto* best = names.end();
  for (const TokenId member : document.children(object)) {
    if (document[member].is_container() != in_container) continue;
    const MemberName name = name_of_member(document, member);
    const auto* const place = std::find(names.begin(), best, name);
    if (place == best) continue;
    std::string found = message_of(document, member, depth + 1, names_errors(name));
    if (found.empty()) continue;
    message = std::move(found);
    best = place;
  }
  return message;
}

/// A general message is often followed by a particular one: "Invalid params", and the reason in `data`.
std::string message_of_object(const Document& document, TokenId object, int depth, bool is_error) {
  const std::string general =
      message_among(document, object,
                    {"message", "msg", "errormessage", "errmsg", "errordescription", "summary", "error", "errors",
                     "err", "exception", "fault", "failure", "text", "title"},
                    false, depth);
  std::string particular =
      message_among(document, object,
                    {"error", "errors", "err", "exception", "fault", "failure", "violations", "validationerrors",
                     "issues", "message", "detail", "details", "data", "result", "content"},
                    true, depth);
  if (particular.empty())
    particular = message_among(document, object, {"detail", "details", "reason", "data"}, false, depth);
  if (!general.empty()) return holds(general, particular) ? general : formatted("{}: {}", general, particular);
  if (!particular.empty()) return particular;
  // Errors by the name of their field: {"qty": ["is required"]}.
  for (const TokenId member : document.children(object)) {
    if (!is_error && (depth > 0 || document.kind(member) != Kind::array)) continue;
    const std::string message = message_of(document, member, depth + 1, is_error);
    if (!message.empty()) return formatted("{}: {}", shortened(document.content(member - 1)), message);
  }
  return "";
}

std::string message_of(const Document& document, TokenId value, int depth, bool is_error) {
  if (document.kind(value) == Kind::string) return shortened(json::unescape(document.content(value)));
  if (depth > deepest_message || !document[value].is_container() || document.children(value).empty()) return "";
  if (document.kind(value) == Kind::object) return message_of_object(document, value, depth, is_error);
  // In a batch, the response that failed need not be the first.
  for (const TokenId element : document.children(value)) {
    if (declaring_member(document, element)) return message_of(document, element, depth + 1, is_error);
  }
  return message_of(document, value + 1, depth + 1, is_error);
}

}  // namespace

std::optional<JsonError> json_error_in(std::string_view text) {
  if (!is_worth_parsing(text)) return std::nullopt;
  const auto document = json::try_parse(std::string(text), {.allow_ambiguous = true}).document;
  if (!document) return std::nullopt;
  const std::optional<TokenId> member = declaring_member(*document, json::root);
  JsonError error{message_of(*document, json::root, 0, false), member.has_value()};
  if (member && trimmed(error.message).empty()) {
    error.message =
        formatted("{}: {}", document->content(*member - 1), shortened(trimmed(document->text(*member), "\"")));
  }
  return error;
}

}  // namespace jostle::crash
