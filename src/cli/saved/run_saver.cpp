#include "cli/saved/run_saver.hpp"

#include <memory>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "cli/console.hpp"
#include "jostle/error.hpp"
#include "store/curl_line.hpp"
#include "store/saved.hpp"
#include "target/programs.hpp"

namespace jostle::cli {
namespace {

finding::Setup portable_setup(finding::Setup setup) {
  if (setup.target.cwd.empty()) {
    for (std::vector<std::string>& command : setup.against) command = target::portable(std::move(command));
  }
  for (std::string* location : {&setup.schemas.input_location, &setup.schemas.output_location})
    *location = target::portable(std::vector{*location}).front();
  for (schema::ReplySchema& reply : setup.schemas.replies)
    reply.location = target::portable(std::vector{reply.location}).front();
  setup.target = target::portable(std::move(setup.target));
  return setup;
}

}  // namespace

RunSaver::RunSaver(const std::string& findings_folder, const finding::Setup& setup)
    : target_(setup.target),
      saver_(findings_folder, portable_setup(setup)),
      flaky_saver_(store::path_of(findings_folder, std::string(store::flaky_folder)), portable_setup(setup)) {
  store::saved_ids(findings_folder);  // Refuses what cannot be a folder.
  attempt("cannot clean up after a killed run", [&] {
    saver_.tidy();
    flaky_saver_.tidy();
  });
}

void RunSaver::save(finding::Finding& finding) {
  if (finding.setup) finding.setup = std::make_shared<const finding::Setup>(portable_setup(*finding.setup));
  attempt("findings were not saved",
          [&] { finding.folder = (finding.is_flaky ? flaky_saver_ : saver_).save(finding); });
  finding.curl = store::curl_line(finding, finding.setup ? finding.setup->target : target_);
}

void RunSaver::withdraw(const finding::Finding& finding) {
  attempt("a flaky finding is still saved", [&] { saver_.withdraw(finding.id); });
}

void RunSaver::finish() {
  attempt("an input is saved twice", [&] {
    saver_.finish();
    flaky_saver_.finish();
  });
  for (const auto& [consequence, cause] : problems_) print_note(formatted("jostle: {}: {}\n", consequence, cause));
}

void RunSaver::attempt(std::string_view consequence, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    problems_[consequence] = error.what();
  }
}

}  // namespace jostle::cli
