#include "target/mask.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/format.hpp"
#include "base/words.hpp"
#include "json/string.hpp"

namespace jostle::target {
namespace {

/// Each is tried on its own, since a secret can itself hold what looks like an escape, such as `%25`.
enum class Escaping : std::uint8_t { url_and_json, json, none };

struct Occurrence {
  std::size_t at;
  std::size_t size;
};

bool is_number(std::string_view value) { return consists_of(value, "0123456789.-"); }

Character leading_escape(std::string_view text) {
  return text.starts_with('\\') ? json::decode_escape(text) : Character();
}

/// How many bytes at the start of the text spell this character. 0 if none do.
std::size_t spelling_size(std::string_view text, std::string_view character, Escaping escaping) {
  if (escaping == Escaping::url_and_json && text.starts_with('%')) {
    std::string encoded;
    for (const char byte : character) encoded += formatted("%{:02x}", static_cast<unsigned char>(byte));
    if (lower_case(text.substr(0, encoded.size())) == encoded) return encoded.size();
  }
  if (escaping == Escaping::url_and_json && character == " ") {
    if (const std::size_t size = spelling_size(text, "+", Escaping::json)) return size;
  }
  if (escaping != Escaping::none && text.starts_with('\\')) {
    const auto [code, size] = leading_escape(text);
    if (size > 0 && code == decode_utf8(character).code) return size;
    if (text.substr(1, 1) == character && !is_word_letter(character[0])) return 2;  // As in a log's \'.
  }
  return text.starts_with(character) ? character.size() : 0;
}

/// The same for a whole secret.
std::size_t secret_size(std::string_view text, std::string_view secret, Escaping escaping) {
  std::size_t end = 0;
  while (!secret.empty()) {
    const std::string_view character = secret.substr(0, std::max(decode_utf8(secret).size, 1U));
    const std::size_t size = spelling_size(text.substr(end), character, escaping);
    if (size == 0) return 0;
    end += size;
    secret.remove_prefix(character.size());
  }
  return end;
}

std::optional<Occurrence> find_secret(std::string_view text, std::string_view secret) {
  const std::string starts{secret.front(), '\\', '%', '+'};
  for (std::size_t at = text.find_first_of(starts); at != std::string_view::npos; at = text.find_first_of(starts, at)) {
    for (const Escaping escaping : {Escaping::url_and_json, Escaping::json, Escaping::none}) {
      if (const std::size_t size = secret_size(text.substr(at), secret, escaping)) return Occurrence{at, size};
    }
    // The digits of a \u escape are no text. The letter after a backslash may be, as in DOMAIN\token.
    const std::size_t escape = leading_escape(text.substr(at)).size;
    at += escape > 2 ? escape : 1;
  }
  return std::nullopt;
}

/// The text with each JSON escape in its shortest form.
std::string plainly_spelled(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto [code, size] = leading_escape(text);
    if (size > 0) {
      json::append_character(out, code);
    } else {
      out += text.front();
    }
    text.remove_prefix(std::max(size, 1U));
  }
  return out;
}

/// Without what respelling moves between tokens and in numbers.
std::string without_layout(std::string text) {
  std::erase_if(text, [](char byte) { return std::string_view(" \t\r\n.").find(byte) != std::string_view::npos; });
  return text;
}

/// Whether some spelling of the fixture may have the secret in it.
bool may_spell(std::string_view fixture, std::string_view secret) {
  const std::string plain = plainly_spelled(fixture);
  if (find_secret(plain, secret)) return true;
  const std::string dense = without_layout(plainly_spelled(secret));
  // The zeros at a number's ends come and go with its exponent.
  return without_layout(plain).find(trimmed(dense, is_number(secret) ? "-0" : "")) != std::string::npos;
}

}  // namespace

bool is_maskable(std::string_view secret) {
  constexpr std::size_t shortest_number = 12;
  constexpr std::size_t shortest_text = 8;
  return secret.size() >= (is_number(secret) ? shortest_number : shortest_text);
}

std::string without_secret(std::string text, std::string_view secret, std::string_view fixture) {
  std::optional<Occurrence> found = find_secret(text, secret);
  if (!found || may_spell(fixture, secret)) return text;
  std::string out;
  std::string_view rest = text;
  for (; found; found = find_secret(rest, secret)) {
    // A number must stay one, in JSON.
    out.append(rest.substr(0, found->at)).append(is_number(secret) ? "0" : "{header}");
    rest.remove_prefix(found->at + found->size);
  }
  return out.append(rest);
}

std::string without_start_of_secret(std::string text, std::string_view secret) {
  constexpr std::size_t shortest_start = 4;
  for (; secret.size() >= shortest_start; secret.remove_suffix(1)) {
    if (text.ends_with(secret)) return text.replace(text.size() - secret.size(), secret.size(), "{header}");
  }
  return text;
}

}  // namespace jostle::target
