#pragma once

// What Breakeven knows of the programs that reach another machine.

#include <optional>
#include <string>
#include <vector>

namespace breakeven::launcher {

using Words = std::vector<std::string>;

/// The user's launcher, split at spaces outside quotes, and then `breakeven-cli serve`. Nothing is expanded.
/// A last word that is a path to breakeven-cli is used as the program. Throws InputError for an open quote.
Words commandOf(std::string_view via);

// `chatter` is what the launcher has printed before the server's greeting.

std::string_view lastLine(std::string_view chatter);
/// "connecting", or "waiting in the queue, as job 12".
std::string stateOf(std::string_view chatter);
/// Whether it is waiting for a password that nobody can type.
bool asksForPassword(std::string_view chatter);
/// Why it ended, and what to do about it.
std::string failureOf(std::string_view chatter);
/// The command that takes a job out of the queue, if there is one. Ending ssh would leave it waiting there.
std::optional<Words> withdrawalOf(const Words& command, std::string_view chatter);

}  // namespace breakeven::launcher
