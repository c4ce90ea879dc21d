#include "store/curl_line.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/words.hpp"
#include "store/curl_script.hpp"
#include "store/finding_folder.hpp"
#include "target/header.hpp"

namespace jostle::store {
namespace {

/// One shell word in which each `${NAME}` is expanded, and nothing else.
std::string word_with_variables(std::string_view text) {
  if (text.find("${") == std::string_view::npos) return shell_word(text);
  std::string word = "\"";
  while (!text.empty()) {
    const std::size_t close = text.find('}');
    const bool is_variable = text.starts_with("${") && close != std::string_view::npos &&
                             std::ranges::all_of(text.substr(2, close - 2), is_word_letter);
    const std::string_view part = text.substr(0, is_variable ? close + 1 : text.find("${", 1));
    const bool is_plain = part.find_first_of("\"$`\\!") == std::string_view::npos && visible(part) == part;
    word += is_variable || is_plain ? std::string(part) : formatted("\"{}\"", shell_word(part));
    text.remove_prefix(part.size());
  }
  return word + '"';
}

/// Reports travel further than saved findings, so a key that was typed into the query stays out of them.
std::string url_without_keys(const std::string& url) {
  constexpr auto secret_words =
      std::to_array<std::string_view>({"auth", "credential", "key", "pass", "secret", "session", "sig", "token"});
  const std::size_t query = url.find('?');
  if (query == std::string::npos) return url;
  std::vector<std::string> parameters = split(url.substr(query + 1), "&");
  for (std::string& parameter : parameters) {
    const std::string name = parameter.substr(0, parameter.find('='));
    const auto is_in_name = [&](std::string_view word) { return lower_case(name).find(word) != std::string::npos; };
    if (name == parameter || parameter.find("${") != std::string::npos ||
        std::ranges::none_of(secret_words, is_in_name))
      continue;
    std::string variable = upper_case(name);
    std::ranges::replace_if(variable, [](char letter) { return !is_word_letter(letter); }, '_');
    parameter = formatted("{}=${{JOSTLE_QUERY_{}}}", name, variable);
  }
  return url.substr(0, query + 1) + joined(parameters, "&");
}

bool has_content_type(const std::vector<std::string>& headers) {
  return std::ranges::any_of(headers,
                             [](const std::string& header) { return lower_case(header).starts_with("content-type:"); });
}

std::string header_options(const std::vector<std::string>& headers) {
  std::string options;
  for (const std::string& header : headers) {
    const std::string name = header.substr(0, header.find(':'));
    const std::string lowered = lower_case(name);
    const bool is_public = lowered == "content-type" || lowered == "accept" || lowered == "accept-encoding";
    std::string shown = is_public ? header : target::storable_header(header);
    // To curl, `Name:` means that the header is to be left out.
    if (trimmed(shown).size() == name.size() + 1) shown = name + ';';
    options += " -H " + word_with_variables(shown);
  }
  return options;
}

CurlWords words_for_script(const target::Spec& spec) {
  const std::string url = url_without_keys(spec.url.substr(0, spec.url.find('#')));
  const std::size_t query = std::min(url.find('?'), url.size());
  return {word_with_variables(url.substr(0, url.find_last_not_of('/', query - 1) + 1)),
          query + 1 < url.size() ? word_with_variables(url.substr(query + 1)) : "", header_options(spec.headers),
          has_content_type(spec.headers)};
}

/// A file's name follows at once.
std::string body_option(const std::string& folder) { return " --data-binary " + shell_word(formatted("@{}/", folder)); }

}  // namespace

std::string curl_line(const finding::Finding& finding, const target::Spec& spec) {
  if (spec.url.empty() || finding.folder.empty()) return "";
  if (spec.script) return curl_commands(finding, *spec.script, words_for_script(spec));
  const bool looks_like_glob = replaced(spec.url, "${", "").find_first_of("[{") != std::string::npos;
  const std::string start = formatted(
      "curl {}-X {} {}{}{}{}", looks_like_glob ? "--globoff " : "", shell_word(target::method_of(spec)),
      word_with_variables(url_without_keys(spec.url)), header_options(spec.headers),
      has_content_type(spec.headers) ? "" : " -H 'Content-Type: application/json'", body_option(finding.folder));
  const std::string first = finding.before.empty() ? ""
                                                   : formatted("for n in $(seq {}); do {}before-$n.json; done; ",
                                                               finding.before.size(), start);
  return formatted("{}{}{}", first, start, input_file);
}

void set_folder(finding::Finding& finding, std::string folder) {
  if (finding.operation.empty()) {
    finding.curl = replaced(std::move(finding.curl), body_option(finding.folder), body_option(folder));
  } else {
    for (const std::string_view file : {input_file, std::string_view("before-")}) {
      finding.curl = replaced(std::move(finding.curl), shell_word(formatted("{}/{}", finding.folder, file)),
                              shell_word(formatted("{}/{}", folder, file)));
    }
  }
  finding.folder = std::move(folder);
}

}  // namespace jostle::store
