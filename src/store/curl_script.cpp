#include "store/curl_script.hpp"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/words.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "store/finding_folder.hpp"

namespace jostle::store {
namespace {

using target::Fill;
using target::Step;

std::string jq_path(const std::string& pointer) {
  std::string path;
  for (const std::string& step : json::parse_pointer(pointer)) {
    const bool is_index = consists_of(step, "0123456789");
    const bool is_name =
        !step.empty() && std::ranges::all_of(step, is_word_letter) && !consists_of(step.substr(0, 1), "0123456789");
    path += is_name ? formatted(".{}", step)
                    : formatted("{}[{}]", path.empty() ? "." : "", is_index ? step : json::quote(step));
  }
  return shell_word(path.empty() ? "." : path);
}

/// What comes before the value in the body, and the stand-in as it is written there.
std::pair<std::string, std::string> stand_in_text(const Fill& fill) {
  const std::string_view quote = fill.stand_in.starts_with('"') ? "\"" : "";
  std::string text = fill.stand_in.substr(quote.size(), fill.stand_in.size() - (2 * quote.size()));
  return {is_distinct(fill) ? "" : formatted("{}:{}", json::quote(fill.member), quote), std::move(text)};
}

std::string for_sed(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("\\.*[]^$#&").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

class CurlScript {
 public:
  CurlScript(const finding::Finding& finding, const target::Script& script, const CurlWords& words)
      : finding_(&finding),
        script_(&script),
        words_(&words),
        values_(script.steps.size()),
        bodies_(script.steps.size()) {}

  std::string commands() {
    const std::vector<bool> needed = needed_steps();
    for (std::size_t index = 0; index < needed.size(); ++index) {
      if (needed[index]) add_step(index, needed);
    }
    return joined(commands_, "; ");
  }

 private:
  const Step& step_at(std::size_t index) const { return script_->steps[index]; }

  /// Any write on the way may be part of the cause.
  std::vector<bool> needed_steps() const {
    std::size_t last = script_->tested;
    for (std::size_t index = last + 1; index < script_->steps.size() && last == script_->tested; ++index) {
      if (step_at(index).operation == finding_->verdict.operation) last = index;
    }
    std::vector<bool> needed(last + 1);
    for (std::size_t index = last + 1; index-- > 0;) {
      needed[index] = needed[index] || index == last || index == script_->tested || step_at(index).method != "GET";
      for (const Fill& fill : step_at(index).fills) {
        if (needed[index] && !fill.is_fresh()) needed[fill.step] = true;
      }
    }
    return needed;
  }

  std::string input_path() const { return shell_word(formatted("{}/{}", finding_->folder, input_file)); }

  /// A shell word for the value. It may add the command that sets a variable.
  std::string word_for(const Fill& fill, std::size_t index) {
    if (fill.is_fresh()) return shell_word(target::text_of_scalar(fresh_value_of(fill, hash(finding_->id) + index)));
    if (fill.from == Fill::From::fill) return values_[fill.step].at(whole_number(fill.pointer).value_or(0));
    const bool is_header = fill.from == Fill::From::location || fill.from == Fill::From::etag;
    const std::string text =
        fill.from == Fill::From::request ? bodies_[fill.step] : formatted("printf %s \"$r{}\"", fill.step + 1);
    std::string source = formatted("{} | jq -r {}", text, is_header ? "" : jq_path(fill.pointer));
    if (is_header) {
      source = formatted("tr -d '\\r' <\"$h{}\" | sed -n '{}'", fill.step + 1,
                         fill.from == Fill::From::etag ? "s/^[Ee][Tt]ag: //p" : "s|^[Ll]ocation: .*/||p");
    }
    const auto known = std::ranges::find(sources_, source);
    const std::size_t number = static_cast<std::size_t>(known - sources_.begin()) + 1;
    if (known == sources_.end()) {
      commands_.push_back(formatted("id{}=$({})", number, source));
      sources_.push_back(std::move(source));
    }
    return formatted("\"$id{}\"", number);
  }

  /// One shell word, in which each of the names stands for its word.
  static std::string word_with(std::string_view text, const std::vector<std::pair<std::string, std::string>>& names) {
    std::string word;
    while (!text.empty()) {
      const auto first = std::ranges::min_element(names, {}, [&](const auto& name) { return text.find(name.first); });
      const std::size_t at = first == names.end() ? text.size() : std::min(text.find(first->first), text.size());
      if (at > 0) word += shell_word(text.substr(0, at));
      if (at == text.size()) break;
      word += first->second;
      text.remove_prefix(at + first->first.size());
    }
    return word;
  }

  /// Returns the option that sends it, and sets the command that prints it.
  std::string body_option(std::size_t index, std::string& pipe) {
    const Step& step = step_at(index);
    std::vector<std::pair<std::string, std::string>> names;
    std::string edits;
    for (std::size_t fill = 0; fill < step.fills.size(); ++fill) {
      if (step.fills[fill].stand_in.empty()) continue;
      const auto [lead, text] = stand_in_text(step.fills[fill]);
      const std::string& value = values_[index][fill];
      names.emplace_back(lead + text, (lead.empty() ? "" : shell_word(lead)) + value);
      if (finding_->input.bytes.find(lead + text) != std::string::npos)
        edits +=
            formatted(" -e {}{}'#g'", shell_word(formatted("s#{}#{}", for_sed(lead + text), for_sed(lead))), value);
    }
    if (index != script_->tested) {
      const std::string word = word_with(step.body.value_or(""), names);
      bodies_[index] = formatted("printf %s {}", word);
      return formatted(" --data-binary {}", word);
    }
    bodies_[index] =
        edits.empty() ? formatted("cat {}", input_path()) : formatted("LC_ALL=C sed{} {}", edits, input_path());
    if (edits.empty()) return formatted(" --data-binary @{}", input_path());
    pipe = formatted("{} | ", bodies_[index]);
    return " --data-binary @-";
  }

  bool gives(std::size_t index, const std::vector<bool>& needed, std::initializer_list<Fill::From> kinds) const {
    const auto is_from_it = [&](const Fill& fill) {
      return fill.step == index && std::ranges::count(kinds, fill.from) > 0;
    };
    for (std::size_t later = index + 1; later < needed.size(); ++later) {
      if (needed[later] && std::ranges::any_of(step_at(later).fills, is_from_it)) return true;
    }
    return false;
  }

  void add_step(std::size_t index, const std::vector<bool>& needed) {
    const Step& step = step_at(index);
    std::vector<std::pair<std::string, std::string>> names;
    for (const Fill& fill : step.fills) {
      const std::string name = formatted("{{{}}}", names.size());
      const bool is_key = step.key == names.size();
      names.emplace_back(name, values_[index].emplace_back(is_key ? "" : word_for(fill, (16 * index) + names.size())));
    }
    std::string url = words_->start + word_with(step.target, names);
    if (!words_->query.empty())
      url += formatted("'{}'{}", step.target.find('?') == std::string::npos ? '?' : '&', words_->query);
    std::string command = formatted("curl -gsS -X {} {}{}", shell_word(step.method), url, words_->headers);
    bool has_type = words_->has_content_type;
    for (const std::string& header : step.headers) {
      has_type = has_type || lower_case(header).starts_with("content-type:");
      command += formatted(" -H {}", word_with(header, names));
    }
    if (step.body && !has_type) command += " -H 'Content-Type: application/json'";
    std::string pipe;
    if (step.body) command += body_option(index, pipe);
    if (gives(index, needed, {Fill::From::location, Fill::From::etag})) {
      commands_.push_back(formatted("h{}=$(mktemp)", index + 1));
      command += formatted(" -D \"$h{}\"", index + 1);
    }
    commands_.push_back(index + 1 == needed.size() ? pipe + command
                                                   : formatted("r{}=$({}{})", index + 1, pipe, command));
  }

  const finding::Finding* finding_;
  const target::Script* script_;
  const CurlWords* words_;
  std::vector<std::vector<std::string>> values_;  ///< For each step and fill, a shell word.
  std::vector<std::string> bodies_;               ///< For each step, a command that prints its body.
  std::vector<std::string> sources_;              ///< For each variable, the command whose output it holds.
  std::vector<std::string> commands_;
};

}  // namespace

std::string curl_commands(const finding::Finding& finding, const target::Script& script, const CurlWords& words) {
  std::string commands = CurlScript(finding, script, words).commands();
  if (finding.before.empty()) return commands;
  const std::string input = shell_word(formatted("{}/{}", finding.folder, input_file));
  const std::string earlier = formatted("{}\"$n\".json", shell_word(formatted("{}/before-", finding.folder)));
  return formatted("for n in $(seq {}); do {}; done; {}", finding.before.size(), replaced(commands, input, earlier),
                   commands);
}

}  // namespace jostle::store
