#pragma once

#include <string>

namespace heapsnap::cli {

/// Opens an address in the user's browser, if there is one. Other users can read a browser's
/// command line, so it goes by way of a private file, which lasts as long as this does.
class BrowserVisit {
 public:
  explicit BrowserVisit(const std::string& url);
  BrowserVisit(const BrowserVisit&) = delete;
  BrowserVisit& operator=(const BrowserVisit&) = delete;
  ~BrowserVisit();

 private:
  std::string file_;
};

}  // namespace heapsnap::cli
