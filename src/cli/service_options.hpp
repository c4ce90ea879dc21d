#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/run_check.hpp"
#include "service/selection.hpp"
#include "service/service.hpp"

// What the commands for whole services share.
namespace jostle::cli {

struct ServiceValues {
  CheckOptions check;
  service::ServiceSettings service;
  service::Selection selection;
  bool list = false;
};

/// `--operation`, `--skip-operation`, `--list` and those of `probe` and `fuzz`, apart from the ones that name a schema
/// or choose an executor. Of the latter, `for_target` are kept. They write to `values`, which must outlive them.
std::vector<Option> service_options(ServiceValues& values, std::initializer_list<std::string_view> for_target);

/// It gets the settings with their seed, and with the program that the options name.
using SurveyService = std::function<service::Survey(const engine::Settings&)>;

/// For make_check(). Throws Error for options that are wrong.
PreparedCheck prepare_service(const std::shared_ptr<ServiceValues>& values, const Arguments& arguments,
                              SurveyService survey);

/// After make_check(): with `--list`, the command prints what `list` returns, and does nothing else.
void add_listing(Command& command, const std::shared_ptr<ServiceValues>& values,
                 std::function<std::string(const Arguments&)> list);

}  // namespace jostle::cli
