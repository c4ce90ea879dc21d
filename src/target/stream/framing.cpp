#include "target/stream/framing.hpp"

#include "base/quantity.hpp"
#include "base/words.hpp"
#include "target/header.hpp"

namespace jostle::target {

std::size_t frame(Framing framing, std::string_view body, std::string& out) {
  out.clear();
  if (framing == Framing::lines) {
    out.append(body).push_back('\n');
    return 0;
  }
  out.append("Content-Length: ").append(std::to_string(body.size())).append("\r\n\r\n").append(body);
  return out.size() - body.size();
}

std::optional<std::string> Unframer::take(std::string& buffer) {
  if (framing_ == Framing::content_length) return take_counted(buffer);
  if (const std::size_t end = buffer.find('\n', searched_); end != std::string::npos) return cut(buffer, 0, end + 1);
  searched_ = buffer.size();
  return std::nullopt;
}

std::optional<std::string> Unframer::take_counted(std::string& buffer) {
  while (!in_body_) {
    const std::size_t end = buffer.find('\n', searched_);
    searched_ = end == std::string::npos ? buffer.size() : end + 1;
    if (end == std::string::npos) return std::nullopt;
    const std::string_view line = trimmed(std::string_view(buffer).substr(line_, end - line_));
    const std::size_t colon = line.find(':');
    line_ = searched_;
    if (line.empty() && length_) {
      in_body_ = true;
    } else if (colon == std::string_view::npos || !is_http_token(line.substr(0, colon))) {
      return cut(buffer, 0, line_);
    } else if (lower_case(line.substr(0, colon)) == "content-length") {
      length_ = whole_number(trimmed(line.substr(colon + 1)));
    }
  }
  const std::size_t length = length_.value_or(0);
  if (buffer.size() - line_ < length) return std::nullopt;
  return cut(buffer, line_, line_ + length);
}

std::string Unframer::cut(std::string& buffer, std::size_t begin, std::size_t end) {
  std::string message = buffer.substr(begin, end - begin);
  buffer.erase(0, end);
  *this = Unframer(framing_);
  return message;
}

}  // namespace jostle::target
