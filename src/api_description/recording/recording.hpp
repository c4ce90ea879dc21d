#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api_description/description.hpp"

namespace jostle::api_description {

struct Field {
  std::string name;
  std::string value;
};

/// A request as it was recorded, credentials and all.
struct RecordedRequest {
  std::string method;
  std::string url;
  std::vector<Field> headers;
  std::string media_type;           ///< Of the body, where no header says.
  std::optional<std::string> body;  ///< Empty if there was one that the recording lacks.

  int status = 0;
  std::vector<Field> reply_headers;
  std::string reply_type;
  std::string reply;
};

struct Recording {
  Format format = Format::har;
  std::vector<RecordedRequest> requests;  ///< In the order in which they were sent.
  std::vector<std::string> notes;
};

/// Keeps the requests to one host's API, takes the credentials out, and makes one operation of those whose paths differ
/// only in ids. `url` is that of ReadOptions.
Description describe_recording(Recording recording, const std::string& url);

}  // namespace jostle::api_description
