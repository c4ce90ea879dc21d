#include "api_description/recording/curl.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "api_description/http_text.hpp"
#include "api_description/recording/shell.hpp"
#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/percent.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace jostle::api_description {
namespace {

constexpr std::string_view letters_with_values = "AbcCdDeEFHKmoPQrtTuUwxXyYz";

/// Any other is taken for a switch. If it has a value after all, the URL is still told by its scheme.
constexpr std::string_view options_with_values =
    "aws-sigv4 cacert capath cert cert-type ciphers config connect-timeout connect-to cookie cookie-jar data "
    "data-ascii data-binary data-raw data-urlencode doh-url dump-header form form-string header interface json key "
    "key-type limit-rate max-redirs max-time noproxy oauth2-bearer output pass preproxy proxy proxy-header proxy-user "
    "range referer request resolve retry retry-delay retry-max-time unix-socket upload-file url url-query user "
    "user-agent write-out";

std::string_view long_name_of(char letter) {
  static constexpr auto names = std::to_array<std::pair<char, std::string_view>>({{'b', "cookie"},
                                                                                  {'d', "data"},
                                                                                  {'F', "form"},
                                                                                  {'G', "get"},
                                                                                  {'H', "header"},
                                                                                  {'I', "head"},
                                                                                  {'T', "upload-file"},
                                                                                  {'u', "user"},
                                                                                  {'X', "request"}});
  const auto* const row = std::ranges::find(names, letter, &std::pair<char, std::string_view>::first);
  return row == names.end() ? "" : row->second;
}

/// `name=value` with the value encoded, as `--data-urlencode` sends it.
std::string encoded_pair(std::string_view pair) {
  const std::size_t start = pair.find('=') + 1;
  return formatted("{}{}", pair.substr(0, start), percent_encoded(pair.substr(start)));
}

bool is_curl(std::string_view word) { return among(word.substr(word.find_last_of("/\\") + 1), "curl curl.exe"); }

/// The words after `curl`, if the command runs that: also after a prompt or a word such as `sudo`, and as in
/// `ID=$(curl ...)`.
std::optional<std::vector<std::string>> curl_arguments(std::span<const std::string> words) {
  while (words.size() > 1 && among(words.front(), "$ > ! do else exec if sudo then time until while"))
    words = words.subspan(1);
  const std::size_t opening = words.front().find("$(");
  const bool is_substituted = opening != std::string::npos && is_curl(words.front().substr(opening + 2));
  if (!is_substituted && !is_curl(words.front())) return std::nullopt;
  std::vector<std::string> arguments(words.begin() + 1, words.end());
  if (is_substituted && !arguments.empty() && arguments.back().ends_with(')')) arguments.back().pop_back();
  return arguments;
}

bool has_inner_curl(const std::string& word) { return word.find("$(curl") != std::string::npos; }

class CurlReader {
 public:
  CurlReader(std::span<const std::string> words, std::string place) : words_(words), place_(std::move(place)) {}

  RecordedRequest read(std::vector<std::string>& notes) {
    while (!words_.empty()) read_word();
    // Browsers put a backslash before what curl would take for a range.
    for (const char* const bracket : {"\\[", "\\]", "\\{", "\\}"})
      request_.url = replaced(request_.url, bracket, bracket + 1);
    if (request_.url.empty()) fail("{}: this curl command has no URL", place_);
    if (request_.url.find("://") == std::string::npos) request_.url.insert(0, "http://");
    if (is_get_) query_.insert(query_.end(), data_.begin(), data_.end());
    if (!query_.empty())
      request_.url += formatted("{}{}", request_.url.find('?') == std::string::npos ? '?' : '&', joined(query_, "&"));
    if (!data_.empty() && !is_get_) request_.body = joined(data_, "&");
    if (reads_file_)
      notes.push_back(formatted("{}: the body is in a file, which is not read; put its text in the command", place_));
    if (request_.method.empty()) request_.method = request_.body ? "POST" : "GET";
    if (!is_http_token(request_.method)) fail("{}: this curl command has a malformed method", place_);
    return std::move(request_);
  }

 private:
  std::string take_word() {
    if (words_.empty()) fail("{}: the last option of this curl command has no value", place_);
    std::string word = words_.front();
    words_ = words_.subspan(1);
    return word;
  }

  void read_word() {
    const std::string word = take_word();
    if (word.starts_with("--"))
      return apply(word.substr(2), among(word.substr(2), options_with_values) ? take_word() : "");
    if (!word.starts_with('-')) return apply("url", word);
    for (std::size_t at = 1; at < word.size(); ++at) {
      if (letters_with_values.find(word[at]) != std::string_view::npos)
        return apply(long_name_of(word[at]), at + 1 < word.size() ? word.substr(at + 1) : take_word());
      apply(long_name_of(word[at]), "");
    }
  }

  void apply(std::string_view option, const std::string& value) {
    if (option == "url") {
      const bool has_scheme = request_.url.find("://") != std::string::npos;
      if (request_.url.empty() || (!has_scheme && value.find("://") != std::string::npos)) request_.url = value;
    } else if (option == "header") {
      const std::size_t colon = value.find(':');
      if (colon != std::string::npos)
        add_header(value.substr(0, colon), trimmed(std::string_view(value).substr(colon + 1)));
    } else if (option == "cookie") {
      add_header("Cookie", value);
    } else if (option == "user" || option == "oauth2-bearer") {
      add_header("Authorization", value.substr(value.find(':') + 1));
    } else if (option == "request" || option == "head") {
      request_.method = option == "head" ? "HEAD" : upper_case(value);
    } else if (option == "get") {
      is_get_ = true;
    } else if (option == "url-query") {
      query_.push_back(encoded_pair(value));
    } else {
      apply_to_body(option, value);
    }
  }

  void apply_to_body(std::string_view option, const std::string& value) {
    if (among(option, "form form-string upload-file")) {
      request_.body.emplace();
      request_.media_type = option == "upload-file" ? "application/octet-stream" : "multipart/form-data";
      if (option == "upload-file" && request_.method.empty()) request_.method = "PUT";
    } else if (among(option, "data data-ascii data-binary data-raw data-urlencode json")) {
      const bool is_file = option != "data-raw" && value.starts_with('@');
      reads_file_ = reads_file_ || is_file;
      data_.push_back(is_file ? "" : (option == "data-urlencode" ? encoded_pair(value) : value));
      request_.media_type = option == "json" ? "application/json" : "application/x-www-form-urlencoded";
    }
  }

  void add_header(std::string_view name, std::string_view value) {
    request_.headers.push_back(Field{std::string(name), std::string(value)});
  }

  std::span<const std::string> words_;
  std::string place_;
  RecordedRequest request_;
  std::vector<std::string> data_;
  std::vector<std::string> query_;
  bool is_get_ = false;
  bool reads_file_ = false;
};

}  // namespace

bool starts_curl_command(std::string_view line) {
  constexpr std::size_t longest_start = 300;
  const std::string_view start = trimmed(line, " \t\r$>").substr(0, longest_start);
  // This is asked of every line of a file, so only a likely one is split.
  if (start.find("curl") == std::string_view::npos) return false;
  std::vector<std::string> words = split(replaced(std::string(start), "\t", " "), " ");
  std::erase(words, "");
  return !words.empty() && curl_arguments(words);
}

Recording read_curl_commands(std::string_view script, std::string_view name) {
  Recording recording{Format::curl};
  for (const ShellCommand& command : shell_commands(script, name)) {
    const std::string place = formatted("{}:{}", visible(name), command.line);
    if (command.words.front().starts_with('-'))
      fail("{}: a command starts with an option; the line before it lacks the \\ or ^ that continues it", place);
    if (const auto arguments = curl_arguments(command.words)) {
      if (command.has_typographic_mark)
        fail("{}: this curl command has a curly quote or a long dash; type ', \" or -- in its place", place);
      recording.requests.push_back(CurlReader(*arguments, place).read(recording.notes));
    } else if (std::ranges::any_of(command.words, has_inner_curl)) {
      recording.notes.push_back(formatted("{}: a curl command inside another is passed over; give it a line", place));
    }
  }
  return recording;
}

}  // namespace jostle::api_description
