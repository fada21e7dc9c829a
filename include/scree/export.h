/* Marks what the shared libraries export. */
#ifndef SCREE_EXPORT_H
#define SCREE_EXPORT_H

#if defined(__GNUC__)
#define SCREE_API __attribute__((visibility("default")))
#else
#define SCREE_API
#endif

#endif
