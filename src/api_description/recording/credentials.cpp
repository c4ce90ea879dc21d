#include "api_description/recording/credentials.hpp"

#include <algorithm>
#include <vector>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/percent.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/splicer.hpp"
#include "json/string.hpp"
#include "mutate/relations/names.hpp"

namespace jostle::api_description {
namespace {

/// A shorter one would be found in other values by chance.
constexpr std::size_t shortest_known_secret = 6;
constexpr std::size_t shortest_secret_part = 12;

/// A name that ends so, with or without a break between the words, holds a secret.
constexpr std::string_view secret_endings =
    "password passwd passphrase passcode secret token apikey accesskey secretkey privatekey authkey appkey clientkey "
    "sessionkey signingkey subscriptionkey licensekey masterkey encryptionkey credential credentials authorization "
    "cookie cookies csrf xsrf jwt assertion codeverifier authcode verificationcode recoverycode recoverycodes";
constexpr std::string_view secret_words = "pass pwd pw pin otp totp cvv cvc auth bearer secrets passwords";

/// `password_confirmation` holds what `password` does, and `password_policy` does not.
constexpr std::string_view words_after_a_secret = "confirm confirmation again repeat hash value string new old";

/// Outside a body, these too.
constexpr std::string_view session_endings = "session sessionid sessid signature ticket hmac";

std::vector<std::string> significant_words(std::string_view name) {
  std::vector<std::string> words = mutate::words_of_name(trimmed(name, "0123456789"));
  while (words.size() > 1 && among(words.back(), words_after_a_secret)) words.pop_back();
  return words;
}

bool ends_with_any(const std::vector<std::string>& words, std::string_view endings) {
  const std::string name = joined(words, "");
  for (std::size_t at = 0; at + 3 <= name.size(); ++at) {
    if (among(std::string_view(name).substr(at), endings)) return true;
  }
  return false;
}

/// The runs of those characters that tokens are made of.
std::vector<std::string_view> token_runs(std::string_view text) {
  const auto is_inside = [](char byte) { return is_word_letter(byte) || byte == '-' || byte == '.' || byte == '~'; };
  std::vector<std::string_view> runs;
  for (auto at = text.begin(); at != text.end();) {
    const auto start = std::find_if(at, text.end(), is_inside);
    at = std::find_if_not(start, text.end(), is_inside);
    if (start != at) runs.emplace_back(start, at);
  }
  return runs;
}

bool is_web_token(std::string_view text) { return text.starts_with("eyJ") && std::ranges::count(text, '.') >= 2; }

bool has_url_with_credentials(std::string_view text) {
  for (std::size_t at = text.find("://"); at != std::string_view::npos; at = text.find("://", at + 3)) {
    const std::string_view authority = text.substr(at + 3, text.find_first_of("/?# ", at + 3) - at - 3);
    if (authority.find('@') != std::string_view::npos) return true;
  }
  if (text.find('=') == std::string_view::npos) return false;
  return std::ranges::any_of(
      split(replaced(replaced(std::string(text), "?", "&"), "#", "&"), "&"), [](const std::string& pair) {
        const std::size_t equals = pair.find('=');
        return equals != std::string::npos && equals + 1 < pair.size() && names_a_credential(pair.substr(0, equals));
      });
}

/// The strings and numbers that are a credential's member, or lie within one.
std::vector<bool> values_of_credentials(const json::Document& document) {
  std::vector<bool> marks(document.size());
  json::TokenId end = json::root;
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    const json::Kind kind = document.kind(id);
    if (id >= end && kind == json::Kind::key && names_a_credential(json::unescape(document.content(id))))
      end = document[id + 1].next;
    marks[id] =
        id < end && (kind == json::Kind::number || (kind == json::Kind::string && !document.content(id).empty()));
  }
  return marks;
}

}  // namespace

bool names_a_credential(std::string_view name) {
  const std::vector<std::string> words = significant_words(name);
  return among(words.back(), secret_words) || ends_with_any(words, secret_endings);
}

bool looks_like_a_token(std::string_view text) {
  const bool is_uuid = text.size() == 36 && std::ranges::count(text, '-') == 4 && text[8] == '-';
  if (text.size() < 20 || is_uuid || text.find_first_of(" @,") != std::string_view::npos) return false;
  // Words, dates and numbers have long runs of one kind of character.
  std::size_t changes = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const auto kind = [](char byte) { return is_digit(byte) ? 1 : (is_upper(byte) ? 2 : (is_lower(byte) ? 3 : 0)); };
    if (kind(text[at - 1]) != 0 && kind(text[at]) != 0 && kind(text[at - 1]) != kind(text[at])) ++changes;
  }
  return changes >= 6 && 5 * changes >= text.size() && std::ranges::any_of(text, is_digit);
}

bool is_credential(const Field& field) {
  const std::vector<std::string> words = significant_words(field.name);
  return names_a_credential(field.name) || ends_with_any(words, session_endings) || among(words.back(), "sid sig") ||
         (among(words.back(), "key code state nonce appid") && field.value.size() >= 12 &&
          std::ranges::any_of(field.value, is_digit)) ||
         (among(words.back(), "key") && field.value.size() >= 16);
}

void Credentials::learn(std::string_view secret) {
  const std::size_t space = secret.find(' ');
  if (space != std::string_view::npos && among(lower_case(secret.substr(0, space)), "bearer basic token digest apikey"))
    secret.remove_prefix(space + 1);
  // As a password, "password" keeps nothing secret, and other values need the word.
  if (secret.size() < shortest_known_secret || among(lower_case(secret), secret_endings)) return;
  for (const std::string& form : {std::string(secret), percent_decoded(secret)}) {
    secrets_.insert(form);
    for (const std::string_view run : token_runs(form)) {
      if (run.size() >= shortest_secret_part) secrets_.emplace(run);
    }
  }
}

void Credentials::learn_from_headers(const std::vector<Field>& headers) {
  for (const Field& header : headers) {
    const std::string name = lower_case(header.name);
    if (name != "cookie" && name != "set-cookie") {
      // An application's own header may have any name. A URL or an id in one is needed elsewhere.
      const bool may_be_token = name.starts_with("x-") && !name.ends_with("id") &&
                                header.value.find("://") == std::string::npos && looks_like_a_token(header.value);
      if ((may_be_token || is_credential(header)) && name != "idempotency-key") learn(header.value);
      continue;
    }
    for (const std::string& cookie : split(header.value, ";")) {
      const std::size_t equals = std::min(cookie.find('='), cookie.size());
      const Field field{cookie.substr(0, equals),
                        std::string(trimmed(std::string_view(cookie).substr(equals), "=\" "))};
      if (is_credential(field) || looks_like_a_token(field.value)) learn(field.value);
    }
  }
}

void Credentials::learn_from_members(const json::Document& document) {
  const std::vector<bool> marks = values_of_credentials(document);
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    // Beside its secret, an object of credentials may have an id or a name that the other requests need.
    const bool is_plain_member =
        document.is_member(id) && marks[id] && !names_a_credential(json::unescape(document.content(id - 1)));
    if (!marks[id] || document.kind(id) != json::Kind::string) continue;
    const std::string value = json::unescape(document.content(id));
    if (!is_plain_member || looks_like_a_token(value)) learn(value);
  }
}

bool Credentials::appear_in(std::string_view text) const {
  const auto is_secret = [&](std::string_view run) {
    return secrets_.contains(run) || secrets_.contains(trimmed(run, ".")) || is_web_token(run);
  };
  return secrets_.contains(text) || std::ranges::any_of(token_runs(text), is_secret) ||
         ((text.starts_with("Bearer ") || text.starts_with("Basic ")) && text.size() >= 20 && text.rfind(' ') < 7) ||
         text.find("PRIVATE KEY-----") != std::string_view::npos || has_url_with_credentials(text);
}

std::string Credentials::stand_in(std::string_view secret) {
  const std::size_t number = numbers_.emplace(secret, numbers_.size() + 1).first->second;
  // It keeps to the usual rules for a password, or is still a URL.
  return formatted("{}Left-out-secret-{}", secret.starts_with("http") ? "https://example.com/" : "", number);
}

std::string Credentials::without_secrets(const json::Document& document) {
  const std::vector<bool> marks = values_of_credentials(document);
  std::string text;
  json::Splicer splicer(document.source(), text, 0);
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    if (document[id].is_text()) {
      const std::string value = json::unescape(document.content(id));
      if (marks[id] || appear_in(value)) splicer.splice(document.span(id), json::quote(stand_in(value)));
    } else if (marks[id] || (document.kind(id) == json::Kind::number && secrets_.contains(document.text(id)))) {
      splicer.splice(document.span(id), std::string(document.text(id).size(), '1'));
    }
  }
  splicer.copy_up_to(static_cast<json::Offset>(document.source().size()));
  return text;
}

}  // namespace jostle::api_description
