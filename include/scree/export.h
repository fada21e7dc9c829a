/* Marks what the shared libraries export. A Windows program that uses the DLLs may define
   SCREE_SHARED, which saves a jump in each call. CMake's shared targets do so. */
#ifndef SCREE_EXPORT_H
#define SCREE_EXPORT_H

#if defined(_WIN32) && defined(SCREE_EXPORTING)
#define SCREE_API __declspec(dllexport)
#elif defined(_WIN32) && defined(SCREE_SHARED)
#define SCREE_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SCREE_API __attribute__((visibility("default")))
#else
#define SCREE_API
#endif

#endif
