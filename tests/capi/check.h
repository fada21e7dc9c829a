/* The few assertions that the tests in C need. A failure ends the program. */
#ifndef SCREE_TESTS_CHECK_H
#define SCREE_TESTS_CHECK_H

#include <stdbool.h>

void checkThat(bool holds, const char* what, const char* file, int line);

#define CHECK(condition) checkThat(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == SCREE_OK)

#endif
