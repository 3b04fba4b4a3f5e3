/* The flags that give a queue its form reach the loops too, whose entries are always of full width.
 * Include this before anything else. */
#pragma once

#undef QUEUE_KEY_BITS
#undef QUEUE_DOUBLE_KEYS
#undef QUEUE_ITEM_BITS
