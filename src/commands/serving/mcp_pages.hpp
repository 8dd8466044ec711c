#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace heapsnap::commands {

/// One page of `data`, from 1, between tags that mark it as data, and then a word on any other
/// pages. A page takes at most 16 kB as a JSON string. Throws UsageError if there is no such page.
std::string marked_page(std::string_view data, std::uint64_t page);

}  // namespace heapsnap::commands
