#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "api_description/recording/recording.hpp"
#include "json/document.hpp"

namespace jostle::api_description {

/// Whether a header, a cookie or a parameter of a query is a credential, by its name or the look of its value.
bool is_credential(const Field& field);

/// Whether a member with this name holds one.
bool names_a_credential(std::string_view name);

/// Long, and with letters and digits in no order. A UUID does not count.
bool looks_like_a_token(std::string_view text);

/// The secrets of one recording. A secret is told by its place, and is then known wherever else it appears.
class Credentials {
 public:
  /// The value of a credential, which may start with a scheme such as `Bearer`.
  void learn(std::string_view secret);
  void learn_from_headers(const std::vector<Field>& headers);
  void learn_from_members(const json::Document& document);

  /// Whether the text is or holds a secret, a JSON Web Token, a private key or a URL with credentials.
  bool appear_in(std::string_view text) const;

  /// The same for one secret, and another for each other one.
  std::string stand_in(std::string_view secret);

  /// The document's text with a stand-in for each secret, and every other byte as it was.
  std::string without_secrets(const json::Document& document);

 private:
  std::set<std::string, std::less<>> secrets_;
  std::map<std::string, std::size_t, std::less<>> numbers_;
};

}  // namespace jostle::api_description
