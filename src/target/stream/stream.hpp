#pragma once

#include <memory>

#include "target/reset.hpp"
#include "target/spec.hpp"

namespace jostle::target {

/// A program that keeps running, and answers each message on standard input with one on standard output.
///
/// Messages carry no mark that pairs them, so a process is used only while every request has had exactly one reply.
/// Silence, surplus output, a hang and an exit all end it, and the next request gets a fresh one.
std::unique_ptr<Target> stream_target(const Spec& spec, const os::Stop* stop, Reset reset);

}  // namespace jostle::target
