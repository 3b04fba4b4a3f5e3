/* Traces on disk: our compact format, and the text of the Fifth DIMACS Challenge. */
#pragma once

#include "core/file.h"
#include "kernels/queues/traces/trace.h"

/* Knows the format by content. The caller frees the trace, even on failure. */
bool trace_read(Bytes bytes, Trace *trace);

/* For a search's trace, which has whole keys and no cancels. Errors are left on the stream. */
void trace_write_compact(FILE *stream, const Trace *trace);
void trace_write_text(FILE *stream, const Trace *trace);
bool trace_read_text(Bytes bytes, Trace *trace);
