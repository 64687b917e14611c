// Rust's standard library imports this function of Windows 10, which Debian 12's Wine 8.0 does not have.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count) ? TRUE : FALSE;
}
