/* Libraries that few commands need are loaded on first use, since each one linked slows every
 * start. cmake/Libraries.cmake defines their file names. */
#pragma once

#include <glib.h>

/* Fills `table` with the address of each of `names`, once, from any thread. */
gboolean ms_library_load(const char *file, const char *const *names, gpointer *table,
                         GError **error);

#define MS_LIBRARY_MEMBER(function) __typeof__(function) *function;
#define MS_LIBRARY_NAME(function) #function,

/* With `#define FUNCTIONS(X) X(foo_open) X(foo_close)`, MS_LAZY_LIBRARY(foo, FILE, FUNCTIONS)
 * defines foo_load(&error), and after it foo.foo_open(...), with the types of the real header. */
#define MS_LAZY_LIBRARY(table, file, FUNCTIONS)                                                    \
    static struct {                                                                                \
        FUNCTIONS(MS_LIBRARY_MEMBER)                                                               \
    } table;                                                                                       \
    static gboolean table##_load(GError **error)                                                   \
    {                                                                                              \
        static const char *const names[] = {FUNCTIONS(MS_LIBRARY_NAME) NULL};                      \
        return ms_library_load(file, names, (gpointer *)&table, error);                            \
    }
