#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api_description/recording/credentials.hpp"
#include "api_description/recording/recording.hpp"
#include "json/document.hpp"

namespace jostle::api_description {

struct PathTemplate {
  std::string path;           ///< `/orders/{order_id}`.
  std::vector<Field> values;  ///< Decoded, with a stand-in for a secret.
};

/// Tells the ids in recorded paths from their fixed words: by their look, or because the service has given them out.
class PathIds {
 public:
  /// From a request's or a reply's body. What merely labels a record counts only right below `path`.
  void learn(const json::Document& document, std::string_view path);

  /// The last segment names what was made.
  void learn_location(std::string_view path);

  /// Where one path has an id, a word of another is one too if the path goes on. The argument is a template.
  void learn_collections(std::string_view path);

  bool has_seen(std::string_view value) const { return ids_.contains(value); }

  PathTemplate template_of(std::string_view path, Credentials& credentials) const;

 private:
  std::set<std::string, std::less<>> ids_;
  std::set<std::string> collections_;                     ///< The templates that an id has followed.
  std::set<std::pair<std::string, std::string>> labels_;  ///< Each after the path that it may follow.
};

}  // namespace jostle::api_description
