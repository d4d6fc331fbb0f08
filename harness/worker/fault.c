#include "worker/fault.h"

#include <stdarg.h>
#include <stdio.h>

void sf_fault_set(SfFault *fault, SfFaultKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fault->kind = kind;
    (void)vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
}
