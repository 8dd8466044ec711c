#include "report/site_fields.hpp"

namespace heapsnap::report {

const Shape& shape_of(Tag<Site>) {
  static const Shape shape = Fields<Site>("Site")
                                 .key("file", &Site::file)
                                 .key("short_name", &Site::short_name)
                                 .key("line", &Site::line)
                                 .key("column", &Site::column)
                                 .key("text", &Site::text)
                                 .key("before", &Site::before)
                                 .key("after", &Site::after)
                                 .key("reason", &Site::reason)
                                 .key("package", &Site::package)
                                 .key("package_version", &Site::package_version);
  return shape;
}

}  // namespace heapsnap::report
