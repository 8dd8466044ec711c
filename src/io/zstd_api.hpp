// zstd's header. `pip install` must work with only a compiler, and zstd's makers publish no wheel
// with this header, while the shared library comes with the compiler. So there the few calls that
// we make are declared here instead; they have been part of its stable interface since 1.4.
#pragma once

#ifndef HEAPSNAP_NO_ZSTD_HEADER
#include <zstd.h>  // IWYU pragma: export
#else
#include <cstddef>

extern "C" {
struct ZSTD_DCtx;
struct ZSTD_inBuffer {
  const void* src;
  std::size_t size;
  std::size_t pos;
};
struct ZSTD_outBuffer {
  void* dst;
  std::size_t size;
  std::size_t pos;
};
enum ZSTD_dParameter : int { ZSTD_d_windowLogMax = 100 };

ZSTD_DCtx* ZSTD_createDCtx();
std::size_t ZSTD_freeDCtx(ZSTD_DCtx* context);
std::size_t ZSTD_DCtx_setParameter(ZSTD_DCtx* context, ZSTD_dParameter parameter, int value);
std::size_t ZSTD_decompressStream(ZSTD_DCtx* context, ZSTD_outBuffer* out, ZSTD_inBuffer* in);
unsigned ZSTD_isError(std::size_t result);
const char* ZSTD_getErrorName(std::size_t result);
}
#endif
