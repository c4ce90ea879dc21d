#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api_description/http_text.hpp"
#include "api_description/recording/recording.hpp"
#include "json/document.hpp"

// Which of a recording's requests went to the service's API, rather than for pages, images or to other sites.
namespace jostle::api_description {

struct ApiRequest {
  RecordedRequest recorded;
  Url url;
  std::string media_type;               ///< To send its body with.
  std::optional<json::Document> body;   ///< If it is JSON.
  std::optional<json::Document> reply;  ///< The same.
};

/// Those to one host, in their order. `url` is that of ReadOptions. Adds a note on each kind that is left out.
std::vector<ApiRequest> api_requests(std::vector<RecordedRequest> requests, const std::string& url,
                                     std::vector<std::string>& notes);

/// The first with this name, which is in lower case. Empty if there is none.
std::string header_value(const std::vector<Field>& headers, std::string_view name);

}  // namespace jostle::api_description
