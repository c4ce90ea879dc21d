#include "learn/words/words.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <jostle/error.hpp>

#include "base/file.hpp"
#include "base/format.hpp"

namespace jostle::learn {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;
using WordList = std::vector<std::string>;

class WordsTest : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string path(const std::string& name) const { return (folder_ / name).string(); }

  void write(const std::string& name, std::string_view text = "") const {
    make_folder((folder_ / name).parent_path().string());
    write_file(path(name), text);
  }

  Words of_command(const WordList& command) const { return Words({.command = command, .cwd = folder_.string()}); }

  Words of_file(const std::string& name, std::string_view text) const {
    write(name, text);
    return Words({.paths = {path(name)}});
  }

  WordList files(const Words& words) const {
    WordList names;
    for (const std::string& file : words.files()) {
      names.push_back(std::filesystem::path(file).lexically_relative(folder_).generic_string());
    }
    return names;
  }

  static WordList names(const Words& words, const WordList& own = {}, std::size_t most = 1000) {
    return words.names_near(own, {}, most);
  }

 private:
  std::filesystem::path folder_ = std::filesystem::weakly_canonical(temporary_name(testing::TempDir() + "words"));
};

TEST_F(WordsTest, CommonNamesNeedNoSourcesAndFollowTheFixturesStyle) {
  const Words words({});
  EXPECT_THAT(names(words, {"id"}, 2), ElementsAre("type", "name"));
  EXPECT_THAT(names(words, {"unit_price"}), Contains("dry_run"));
  EXPECT_THAT(names(words, {"unitPrice"}), Contains("dryRun"));
  EXPECT_THAT(names(words, {"unit-price"}), Contains("dry-run"));
  EXPECT_THAT(names(words, {"UnitPrice"}), Contains("DryRun"));
  EXPECT_THAT(words.values_near("kind", R"("a")", 10), IsEmpty());
  EXPECT_THAT(words.files(), IsEmpty());
}

TEST_F(WordsTest, MembersOfTheSameVariableComeFirst) {
  std::string text = "total = parcel.mass; draw(canvas.brush);\n";
  for (int line = 0; line < 300; ++line) text += formatted("other.field{} = 0;\n", line);
  const Words words = of_file("a.js", text + "if (parcel.fragile) wrap();");
  EXPECT_THAT(names(words, {"mass"}, 2), ElementsAre("fragile", "brush"));
}

TEST_F(WordsTest, ARareNameWeighsMoreThanACommonOne) {
  std::string text = "f(a.id, b.first);\n";
  for (int line = 0; line < 300; ++line) text += "g(c.id);\n";
  for (int line = 0; line < 300; ++line) text += "h = 1;\n";
  EXPECT_THAT(names(of_file("a.js", text + "f(d.mass, e.second);"), {"id", "mass"}, 2), ElementsAre("second", "first"));
}

TEST_F(WordsTest, EachWayToReadAMemberCountsButMethodsKeywordsAndCommentsDoNot) {
  const Words words = of_file("a.js", R"(
      // x.remarked
      const {alpha, beta: local} = x; /* x.blocked */
      while (x.gamma.length) x.trim(/"/, x["delta"], `${x.epsilon}`);)");
  EXPECT_THAT(names(words, {}, 5), UnorderedElementsAre("alpha", "beta", "gamma", "delta", "epsilon"));
  for (const char* word : {"remarked", "blocked", "trim", "while", "const"}) {
    EXPECT_THAT(names(words), Not(Contains(word)));
  }
  EXPECT_THAT(names(of_file("a.go", "type T struct { Mass int `json:\"kilos,omitempty\"` }"), {}, 1),
              ElementsAre("kilos"));
  EXPECT_THAT(names(of_file("a.py", "print(' '.join(x['kilos'] for x in xs))"), {}, 1), ElementsAre("kilos"));
}

TEST_F(WordsTest, NamesInTheFixturesStyleComeFirst) {
  const Words words = of_file("a.js", "f(a.netMass, b.net_mass)");
  EXPECT_THAT(names(words, {"unit_price"}, 1), ElementsAre("net_mass"));
  EXPECT_THAT(names(words, {"unitPrice"}, 1), ElementsAre("netMass"));
}

TEST_F(WordsTest, ValuesAreWhatTheMemberIsComparedWith) {
  const Words script = of_file("a.js", R"(
      if (typeof x.route === "string" && x.route !== "sea") log("unrelated");
      switch (x.route) { case "air": f(); break; case "rail": g(); }
      if (x.mass > 31.5 || x.mass === -2) h();)");
  EXPECT_THAT(script.values_near("route", R"("air")", 9), ElementsAre(R"("rail")", R"("sea")"));
  EXPECT_THAT(script.values_near("mass", "1", 9), ElementsAre("31.5", "-2"));
  EXPECT_THAT(script.values_near("mass", "31.50", 9), ElementsAre("-2"));
  EXPECT_THAT(script.values_near("route", R"("air")", 1), ElementsAre(R"("rail")"));
  EXPECT_THAT(script.values_near("route", "null", 9), IsEmpty());
  const Words listed = of_file("a.py", "WAYS = ('air', 'rail')\nmatch x['route']:\n  case 'sea': pass\n");
  EXPECT_THAT(listed.values_near("route", R"("air")", 9), UnorderedElementsAre(R"("rail")", R"("sea")"));
}

TEST_F(WordsTest, NoWordIsAPathAddressCommandOrSecret) {
  const Words words = of_file("a.py", R"(
KINDS = ["air", "rail", "/etc/shadow", "http://intranet/admin", "db.internal", "localhost", "10.0.0.1", "reboot",
         "wipe all", "--force", "sk_live_abcdefgh", "a3f9c2e17b4d", "qZxWvBnMkLpOiUyT"]
subprocess.run(["tool", "purge"])
args = ["git", "prune"]
os.path.join("var", "spool")
DB_PASSWORD = "hunter"
os.environ.get("API_TOKEN", "letmein")
)");
  EXPECT_THAT(words.values_near("kind", R"("air")", 99), ElementsAre(R"("rail")"));
  for (const char* word : {"shadow", "intranet", "internal", "localhost", "wipe", "force", "sk_live_abcdefgh",
                           "a3f9c2e17b4d", "qZxWvBnMkLpOiUyT", "purge", "prune", "spool", "hunter", "letmein"}) {
    EXPECT_THAT(names(words), Not(Contains(word)));
  }
}

TEST_F(WordsTest, AFolderGivesItsSourcesButNothingThatMayHoldSecrets) {
  for (const char* name : {"a.py", "deep/b.rs", "order.schema.json", ".env", ".git/c.py", "config.json", "secrets.py",
                           "id_rsa", "node_modules/d.js"}) {
    write(std::string("src/") + name);
  }
  EXPECT_THAT(files(Words({.paths = {path("src")}})),
              ElementsAre("src/a.py", "src/order.schema.json", "src/deep/b.rs"));
}

TEST_F(WordsTest, AListHasAWordOnEachLine) {
  EXPECT_THAT(names(of_file("list.txt", "alpha\r\n/usr/bin\n$beta\n"), {}, 3), ElementsAre("alpha", "$beta", "id"));
}

TEST_F(WordsTest, AListIsReadAsPeopleSaveAndTypeIt) {
  for (const std::string text : {"\xEF\xBB\xBFgamma\r\nbeta", "gamma\rbeta\r", "gamma, beta", "\"gamma\";'beta'\n"})
    EXPECT_THAT(names(of_file("list.txt", text), {}, 2), ElementsAre("gamma", "beta")) << text;
  EXPECT_THAT([&] { of_file("list.txt", std::string("\xFF\xFEg\0", 4)); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("UTF-16")));
}

TEST_F(WordsTest, AMissingPathIsAnErrorButAMissingProgramIsNot) {
  EXPECT_THROW(Words({.paths = {path("missing")}}), Error);
  EXPECT_THAT(of_command({"./missing"}).files(), IsEmpty());
}

TEST_F(WordsTest, TheInterpreterGivesNoWordsButItsTextDoes) {
  write("bin/python3.11", std::string("\0interpreted\0", 13));
  const Words words = of_command({"env", "A=1", "timeout", "5", "bin/python3.11", "-c", "print(d['kilos'])"});
  EXPECT_THAT(words.files(), IsEmpty());
  EXPECT_THAT(names(words, {}, 1), ElementsAre("kilos"));
  EXPECT_THAT(names(of_command({"jq", "-c", ".kilos + 1"}), {}, 1), ElementsAre("kilos"));
}

TEST_F(WordsTest, PythonImportsAreFollowedOwnFirstButNotIntoTheStandardLibrary) {
  write("venv/bin/python");
  write("venv/bin/uvicorn");
  write("venv/lib/python3.11/json.py");
  write("venv/lib/python3.11/site-packages/scales/__init__.py", "from .units import gram");
  write("venv/lib/python3.11/site-packages/scales/units.py");
  write("shop/main.py", "import json, scales as s\nfrom . import tax\nfrom shop.cart import Cart");
  write("shop/tax.py");
  write("shop/cart.py");
  const auto expected =
      ElementsAre("shop/main.py", "shop/tax.py", "shop/cart.py", "venv/lib/python3.11/site-packages/scales/__init__.py",
                  "venv/lib/python3.11/site-packages/scales/units.py");
  EXPECT_THAT(files(of_command({"venv/bin/python", "-m", "shop.main"})), expected);
  EXPECT_THAT(files(of_command({"venv/bin/python", "-X", "utf8", "shop/main.py"})), expected);
  EXPECT_THAT(files(of_command({"venv/bin/uvicorn", "--port", "80", "shop.main:app"})), expected);
  write("venv/bin/weigh", "#!" + path("venv/bin/python") + "\n__requires__ = 'Scales==1.0'");
  EXPECT_THAT(files(of_command({"venv/bin/weigh"})), Contains("venv/lib/python3.11/site-packages/scales/units.py"));
}

TEST_F(WordsTest, JavaScriptPackagesAreFoundByMainAndExports) {
  write("tool", "#!/usr/bin/env node\nrequire('a'); import b from '@s/b/part'; require('./own'); require('./c.json')");
  write("own/index.js", "require('../tool')");
  write("c.json");
  write("node_modules/a/package.json", R"({"main": "lib/a"})");
  write("node_modules/a/lib/a.js");
  write("node_modules/@s/b/package.json", R"({"exports": {"./part": {"import": "./dist/p.mjs"}}})");
  write("node_modules/@s/b/dist/p.mjs");
  EXPECT_THAT(files(of_command({"./tool"})),
              ElementsAre("tool", "own/index.js", "node_modules/a/lib/a.js", "node_modules/@s/b/dist/p.mjs"));
}

TEST_F(WordsTest, PhpAndRubyRequiresAreFollowed) {
  write("a.php", "<?php require __DIR__ . '/lib/b.php';");
  write("lib/b.php");
  write("a.rb", "require_relative 'c'\nrequire 'shop/d'");
  write("c.rb");
  write("lib/shop/d.rb");
  EXPECT_THAT(files(of_command({"php", "a.php"})), ElementsAre("a.php", "lib/b.php"));
  EXPECT_THAT(files(of_command({"ruby", "a.rb"})), ElementsAre("a.rb", "c.rb", "lib/shop/d.rb"));
}

TEST_F(WordsTest, AShellWrapperLeadsToItsProgramThroughVariables) {
  write("bin/run", R"sh(#!/bin/sh
here=$(cd "$(dirname "$0")/.." && pwd)
out=${JOSTLE_NOT_SET:-$here/cache}/v1
[ -e "$out" ] || npm install # Don't follow this one.
NODE_PATH=$out/modules exec node "$here/main.js" "$@"
)sh");
  write("main.js", "require('a')");
  write("cache/v1/modules/a.js");
  EXPECT_THAT(files(of_command({"bin/run"})), ElementsAre("main.js", "cache/v1/modules/a.js"));
  write("bin/other.sh", "sh $0; python3 $(unknown)/beside.py");
  write("bin/beside.py");
  EXPECT_THAT(files(of_command({"sh", "bin/other.sh"})), ElementsAre("bin/beside.py"));
}

std::string little_endian(std::uint64_t number, std::size_t size) {
  std::string bytes;
  for (; bytes.size() < size; number >>= 8) bytes += static_cast<char>(number & 0xFF);
  return bytes;
}

/// An x86-64 file whose sections lie at the addresses 0x1000, 0x2000 and so on.
std::string elf_with(std::vector<std::pair<std::string, std::string>> sections) {
  sections.emplace_back(".shstrtab", "");
  std::string body;
  std::string table;
  for (auto& [name, bytes] : sections) {
    table += little_endian(sections.back().second.size(), 16) + little_endian((table.size() / 64 + 1) * 0x1000, 8);
    sections.back().second += name + '\0';
    table += little_endian(64 + body.size(), 8) + little_endian(bytes.size(), 32);
    body += bytes;
  }
  return "\177ELF\2\1" + little_endian(0, 12) + little_endian(62, 22) + little_endian(64 + body.size(), 20) +
         little_endian(sections.size(), 2) + little_endian(sections.size() - 1, 2) + body + table;
}

/// Loads "hull" from the end of ".hull", and "keel" with its length from "keelmast and sail".
std::string elf_with_joined_strings() {
  const std::string code = "\x48\x8D\x35" + little_endian(0x2001 - 0x1007, 4) + "\x48\x8D\x1D" +
                           little_endian(0x2006 - 0x100E, 4) + "\xB9" + little_endian(4, 4);
  return elf_with({{".text", code}, {".rodata", std::string(".hull\0keelmast and sail\0rudder\0", 31)}});
}

TEST_F(WordsTest, AnExecutablesCodeTellsWhereItsStringsStartAndEnd) {
  EXPECT_THAT(names(of_file("boat", elf_with_joined_strings()), {}, 4), ElementsAre("hull", "keel", "rudder", "id"));
}

TEST_F(WordsTest, AnExecutablesOwnLibrariesAreReadButNotTheSystems) {
  const auto entry = [](int tag, int text) { return little_endian(tag, 8) + little_endian(text, 8); };
  write("boat", elf_with({{".dynstr", std::string("libc.so.6\0libhull.so\0$ORIGIN/lib\0", 33)},
                          {".dynamic", entry(1, 0) + entry(1, 10) + entry(29, 21)}}));
  write("lib/libc.so.6");
  write("lib/libhull.so", elf_with_joined_strings());
  const Words words = of_command({"./boat"});
  EXPECT_THAT(files(words), ElementsAre("boat", "lib/libhull.so"));
  EXPECT_THAT(names(words), IsSupersetOf({"hull", "rudder"}));
}

TEST_F(WordsTest, AFileThatIsCutAnywhereStillGivesTheCommonNames) {
  const std::string script = "from . import (a as b,\n f'{x[\"k\"]}' `${/[/}` \\ \"\"\" ${A:-$(cd `b`)} /* '";
  for (const auto& [name, text] :
       {std::pair{"boat", elf_with_joined_strings()}, {"a.py", script}, {"a.js", script}, {"a.sh", script}}) {
    for (std::size_t size = 0; size < text.size(); ++size) {
      write(name, text.substr(0, size));
      ASSERT_THAT(names(of_command({path(name)})), Contains("timeout")) << name << size;
    }
  }
}

}  // namespace
}  // namespace jostle::learn
