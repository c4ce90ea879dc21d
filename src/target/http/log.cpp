#include "target/http/log.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle::target {
namespace {

constexpr std::size_t kept_log_bytes = 1 << 16;

}  // namespace

bool may_hold_sanitizer_report(std::string_view log) {
  return log.find("Sanitizer") != std::string_view::npos || log.find("runtime error: ") != std::string_view::npos;
}

void add_log(Reply& reply, std::string_view log) {
  if (is_trouble(reply) || may_hold_sanitizer_report(log)) reply.errors += log;
}

void LogBuffer::add(std::string_view text) {
  text_ += text;
  if (text_.size() <= 2 * kept_log_bytes) return;
  // Between words, since half a secret could no longer be masked.
  text_.erase(0, text_.find_first_of(" \n", text_.size() - kept_log_bytes));
}

std::string LogBuffer::take() {
  std::string lines = text_.substr(0, text_.rfind('\n') + 1);
  text_.erase(0, lines.size());
  return lines;
}

LogFile::LogFile(std::string path) : path_(std::move(path)) {
  std::error_code error;
  offset_ = std::filesystem::file_size(path_, error);
  if (error) fail("--log: cannot read {}: {}", visible(path_), error.message());
  if (!std::ifstream(path_)) fail("--log: cannot open {}", visible(path_));
}

std::string LogFile::take() {
  const std::scoped_lock lock(mutex_);
  std::error_code is_being_rotated;
  const std::uint64_t size = std::filesystem::file_size(path_, is_being_rotated);
  if (is_being_rotated || size == offset_) return "";
  if (size < offset_) offset_ = 0;
  offset_ = std::max(offset_, size - std::min<std::uint64_t>(size, 4 * kept_log_bytes));
  std::string added(size - offset_, '\0');
  std::ifstream file(path_, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(offset_)).read(added.data(), std::ssize(added));
  added.resize(static_cast<std::size_t>(file.gcount()));
  offset_ += added.size();
  unread_.add(added);
  return unread_.take();
}

}  // namespace jostle::target
