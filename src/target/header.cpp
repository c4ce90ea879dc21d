#include "target/header.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <iterator>

#include "base/format.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "target/mask.hpp"

namespace jostle::target {
namespace {

constexpr std::string_view stand_in_prefix = "JOSTLE_HEADER_";

struct Header {
  std::string_view name;
  std::string_view value;
};

Header parse_header(std::string_view header) {
  const std::size_t colon = header.find(':');
  if (colon == std::string_view::npos || !is_http_token(header.substr(0, colon))) {
    fail("expected a header such as 'Authorization: Bearer ${{TOKEN}}'");
  }
  return {header.substr(0, colon), trimmed(header.substr(colon + 1))};
}

/// A header's value or a part of it, and what stands for that in a saved command.
struct Secret {
  std::string value;
  std::string placeholder;
};

std::string placeholder_of(std::string_view variable) { return formatted("{{header:${{{}}}}}", variable); }

/// NAME, if the text starts with `${NAME}`.
std::string_view leading_variable(std::string_view text) {
  const std::size_t end = text.find('}');
  if (!text.starts_with("${") || end == std::string_view::npos) return {};
  const std::string_view name = text.substr(2, end - 2);
  return std::ranges::all_of(name, is_word_letter) ? name : std::string_view();
}

/// What follows the name of an authentication scheme, which is no secret.
std::string_view without_scheme(std::string_view value) {
  constexpr auto schemes = std::to_array<std::string_view>({"bearer ", "basic ", "token "});
  const std::string lowered = lower_case(value);
  for (const std::string_view scheme : schemes) {
    if (lowered.starts_with(scheme)) return value.substr(scheme.size());
  }
  return value;
}

std::string read_variable(const std::string& variable, std::string_view user) {
  const char* const value = std::getenv(variable.c_str());
  if (value != nullptr && *value != '\0') return value;
  fail("{} takes its value from the environment variable {}, which is not set{}", user, variable,
       variable.starts_with(stand_in_prefix) ? " (a header's value is never saved with a finding)" : "");
}

struct Expanded {
  std::string value;
  std::vector<Secret> variables;
};

/// The text with its variables filled in. `user` names it in messages.
Expanded expand(std::string_view rest, std::string_view user) {
  std::string out;
  std::vector<Secret> variables;
  for (std::size_t at = rest.find("${"); at != std::string_view::npos; at = rest.find("${")) {
    const std::string variable(leading_variable(rest.substr(at)));
    if (variable.empty()) fail("{}: expected a variable's name and }} after ${{", user);
    variables.push_back({read_variable(variable, user), placeholder_of(variable)});
    out.append(rest.substr(0, at)).append(variables.back().value);
    rest.remove_prefix(at + variable.size() + 3);
  }
  out += rest;
  if (out.find_first_of("\r\n") != std::string::npos) fail("{} has a line break in its value", user);
  return {std::move(out), std::move(variables)};
}

Expanded expand(Header header) { return expand(header.value, formatted("the header {}", header.name)); }

/// The credentials after any scheme, and the value of each `key=value`.
std::vector<Secret> parts_of(std::string_view name, std::string_view value, std::string_view separator) {
  std::vector<Secret> parts;
  const auto add = [&](std::string_view key, std::string_view part) {
    parts.push_back({std::string(part), formatted("{{header:{}:{}}}", name, key)});
  };
  if (const std::size_t blank = value.find(' ');
      blank != std::string_view::npos && is_http_token(value.substr(0, blank))) {
    value = trimmed(value.substr(blank));
    add("credentials", value);
  }
  for (const std::string& pair : split(value, separator)) {
    const std::size_t equals = pair.find('=');
    add(trimmed(equals == std::string::npos ? "" : pair.substr(0, equals)), trimmed(pair.substr(equals + 1)));
  }
  return parts;
}

/// What is neither printed nor saved: the value without a well-known scheme, and then each part and variable in it.
std::vector<Secret> secrets_of(Header header) {
  const std::string name = lower_case(header.name);
  if (name == "content-type" || name == "accept" || name == "accept-encoding") return {};
  const auto [value, variables] = expand(header);
  std::vector<Secret> secrets{{std::string(without_scheme(value)), formatted("{{header:{}}}", header.name)}};
  if (name == "cookie" || name.ends_with("authorization"))
    std::ranges::move(parts_of(header.name, value, name == "cookie" ? ";" : ","), std::back_inserter(secrets));
  for (const Secret& secret : std::vector(secrets)) {
    secrets.push_back({std::string(trimmed(secret.value, "\"")), replaced(secret.placeholder, "}", ":unquoted}")});
  }
  secrets.insert(secrets.end(), variables.begin(), variables.end());
  return secrets;
}

/// The longest first, or one that is inside another would leave the rest of that to be read.
std::vector<Secret> known_secrets(std::span<const std::string> headers, std::string_view url = "") {
  std::vector<Secret> secrets;
  for (std::size_t at = url.find("${"); at != std::string_view::npos; at = url.find("${", at + 1)) {
    const std::string variable(leading_variable(url.substr(at)));
    if (const char* const value = std::getenv(variable.c_str())) secrets.push_back({value, placeholder_of(variable)});
  }
  for (const std::string& header : headers) {
    try {
      std::ranges::move(secrets_of(parse_header(header)), std::back_inserter(secrets));
    } catch (const Error&) {
      continue;  // Its variable is not set, which Headers reports.
    }
  }
  std::ranges::stable_sort(secrets, std::greater(), [](const Secret& secret) { return secret.value.size(); });
  return secrets;
}

/// How Python's and Node's servers read a header's bytes.
std::string read_as_latin1(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) append_utf8(text, static_cast<unsigned char>(byte));
  return text;
}

/// A saved header may no longer name the variables that were in it, so their placeholders are read on their own.
std::string with_variables(const std::string& word) {
  std::string filled = word;
  for (const std::string& part : split(word, "{header:")) {
    const std::string variable(leading_variable(part));
    if (variable.empty() || filled.find(placeholder_of(variable)) == std::string::npos) continue;
    filled = replaced(std::move(filled), placeholder_of(variable),
                      read_variable(variable, "the secret in --start, --reset or --against"));
  }
  return filled;
}

}  // namespace

bool is_http_token(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char letter) {
    return is_word_letter(letter) || std::string_view("!#$%&'*+-.^`|~").find(letter) != std::string_view::npos;
  });
}

std::string storable_header(std::string_view header) {
  const auto [name, value] = parse_header(header);
  const std::string_view credential = without_scheme(value);
  const std::string_view variable = leading_variable(credential);
  if (value.empty() || (!variable.empty() && variable.size() + 3 == credential.size())) return std::string(header);
  std::string stand_in = upper_case(name);
  std::ranges::replace_if(stand_in, [](char letter) { return !is_word_letter(letter); }, '_');
  return formatted("{}: ${{{}{}}}", name, stand_in_prefix, stand_in);
}

std::vector<std::string> without_credentials(std::vector<std::string> command, const Spec& spec) {
  for (const Secret& secret : known_secrets(spec.headers, spec.url)) {
    if (!is_maskable(secret.value)) continue;
    for (std::string& word : command) word = replaced(std::move(word), secret.value, secret.placeholder);
  }
  return command;
}

std::vector<std::string> with_credentials(std::vector<std::string> command, std::span<const std::string> headers) {
  for (const Secret& secret : known_secrets(headers)) {
    for (std::string& word : command) word = replaced(std::move(word), secret.placeholder, secret.value);
  }
  for (std::string& word : command) word = with_variables(word);
  return command;
}

std::string expanded_url(std::string_view url) { return expand(url, "--url").value; }

Headers::Headers(std::span<const std::string> given, std::string_view url) {
  bool has_type = false;
  bool has_encoding = false;
  for (const std::string& text : given) {
    const Header header = parse_header(text);
    const std::string name = lower_case(header.name);
    if (name == "content-length") fail("the header Content-Length is set by jostle, for each case");
    // To libcurl, `Name:` means that the header is to be left out.
    lines_.push_back(header.value.empty() ? formatted("{};", header.name)
                                          : formatted("{}: {}", header.name, expand(header).value));
    has_encoding = has_encoding || name == "accept-encoding";
    has_type = has_type || name == "content-type";
  }
  for (const Secret& secret : known_secrets(given, url)) {
    const std::string_view value = trimmed(secret.value, "\"");  // In a reply, the quotes may be a JSON string's.
    if (!is_maskable(value)) continue;
    add_once(secrets_, value);
    add_once(secrets_, read_as_latin1(value));
  }
  if (!has_type) lines_.emplace_back("Content-Type: application/json");
  // A compressed reply is read, but not asked for.
  if (!has_encoding) lines_.emplace_back("Accept-Encoding:");
  // Otherwise libcurl holds a large body back for a second, waiting for a go-ahead that many servers never give.
  lines_.emplace_back("Expect:");
}

std::string Headers::masked(std::string text, std::string_view fixture) const {
  for (const std::string& secret : secrets_) text = without_secret(std::move(text), secret, fixture);
  return text;
}

Reply Headers::masked(Reply reply, std::string_view fixture) const {
  const bool was_cut =
      reply.ending == Ending::flooded || reply.ending == Ending::timed_out || reply.ending == Ending::dropped;
  for (std::string* text : {&reply.output, &reply.errors}) {
    *text = masked(std::move(*text), fixture);
    for (const std::string& secret : secrets_) {
      if (was_cut) *text = without_start_of_secret(std::move(*text), secret);
    }
  }
  if (reply.earlier_end) reply.earlier_end = std::make_shared<const Reply>(masked(*reply.earlier_end, {}));
  for (Reply& later : reply.later) later = masked(std::move(later), fixture);
  return reply;
}

std::vector<std::string> Headers::masked(std::vector<std::string> command) const {
  for (std::string& word : command) word = masked(std::move(word), {});
  return command;
}

}  // namespace jostle::target
