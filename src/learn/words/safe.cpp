#include "learn/words/safe.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/letters.hpp"
#include "base/words.hpp"
#include "learn/words/word_set.hpp"

namespace jostle::learn::lexicon {
namespace {

constexpr auto key_prefixes =
    std::to_array<std::string_view>({"sk_", "sk-", "pk_", "rk_", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xox",
                                     "AKIA", "ASIA", "AIza", "eyJ"});

/// Names change between letters and digits, or into capitals, far less often than random text does.
bool looks_like_key(std::string_view text) {
  constexpr std::size_t most_digits = 5;
  constexpr std::size_t most_numbers = 2;
  constexpr std::size_t shortest_key = 12;
  std::size_t digits = 0;
  std::size_t numbers = 0;
  std::size_t humps = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    digits += is_digit(text[at]) ? 1 : 0;
    numbers += is_digit(text[at]) && !is_digit(text[at - 1]) ? 1 : 0;
    humps += is_upper(text[at]) && is_lower(text[at - 1]) ? 1 : 0;
  }
  if (digits > most_digits || numbers > most_numbers) return true;
  if (text.size() < shortest_key) return false;
  const auto starts = [&](std::string_view prefix) { return text.starts_with(prefix); };
  return (humps + numbers) * 4 > text.size() || std::ranges::any_of(key_prefixes, starts);
}

bool names_host(std::string_view text) {
  static const WordSet hosts("localhost localhost4 localhost6 localdomain ip6-localhost ip6-loopback broadcasthost");
  constexpr std::size_t shortest_host = 9;
  constexpr std::size_t longest_host = 13;
  return text.size() >= shortest_host && text.size() <= longest_host && hosts.contains(lower_case(text));
}

}  // namespace

bool is_word(std::string_view text) {
  if (text.size() > longest_word) return false;
  if (text.starts_with('$') || text.starts_with('@')) text.remove_prefix(1);
  if (text.empty() || is_digit(text[0]) || text[0] == '-') return false;
  return std::ranges::all_of(text, [](char letter) { return is_word_letter(letter) || letter == '-'; }) &&
         std::ranges::any_of(text, is_letter) && !looks_like_key(text) && !names_host(text);
}

bool is_short_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const auto is_digits = [](std::string_view part) { return !part.empty() && std::ranges::all_of(part, is_digit); };
  const std::string_view whole = text.substr(0, text.find('.'));
  if (text.size() > 10 || !is_digits(whole) || (whole.size() > 1 && whole[0] == '0')) return false;
  return whole.size() == text.size() || is_digits(text.substr(whole.size() + 1));
}

bool is_command(std::string_view word) {
  static const WordSet commands(
      "rm rmdir mv cp dd ln mkdir mktemp touch chmod chown chgrp shred truncate unlink mkfs fdisk wipefs mount umount "
      "del erase reboot shutdown halt poweroff init telinit suspend hibernate logout kill killall pkill taskkill "
      "systemctl launchctl crontab iptables passwd useradd userdel su sudo doas eval exec "
      "sh bash dash zsh ksh csh fish cmd powershell pwsh python python2 python3 node nodejs perl ruby php java "
      "curl wget ssh scp sftp rsync nc netcat telnet ping sendmail git svn hg docker podman kubectl terraform "
      "make cmake ninja cc gcc clang javac rustc cargo mvn gradle npm npx yarn pnpm pip pip3 gem apt apt-get dpkg yum "
      "dnf brew tar gzip gunzip unzip cat tee sed awk grep xargs ls echo printf sleep flock dirname basename readlink "
      "realpath uname vi vim nano emacs xdg-open");
  return commands.contains(lower_case(word));
}

bool names_secret(std::string_view name) {
  static constexpr auto parts = std::to_array<std::string_view>({"secret", "passw", "passphrase", "credential"});
  static constexpr auto ends = std::to_array<std::string_view>(
      {"token", "tokens", "apikey", "_key", "-key", "_keys", "accesskey", "privatekey", "pwd", "pass", "salt", "_pin"});
  const std::string lower = lower_case(name);
  return std::ranges::any_of(parts, [&](std::string_view part) { return lower.find(part) != std::string::npos; }) ||
         std::ranges::any_of(ends, [&](std::string_view end) { return lower.ends_with(end); });
}

}  // namespace jostle::learn::lexicon
