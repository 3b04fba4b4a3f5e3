/* The command's allocator, jemalloc, behind stand-ins that tell core/meter.h of each call. */
#pragma once

/* False in a sanitizer build, which goes without jemalloc. Accounts then stay at 0. */
bool allocator_is_metered();

void allocator_release_free_pages();
