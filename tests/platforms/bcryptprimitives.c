/* The one function of Windows' bcryptprimitives.dll that Rust's standard library uses, for a Wine that lacks it. */

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
    return RtlGenRandom(bytes, (ULONG)length);
}
