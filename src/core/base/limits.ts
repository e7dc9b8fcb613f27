/** No file that is larger than this is read whole, by either program. Its text would take many times the memory. */
export const MAX_READ_MEGABYTES = 16;
export const MAX_READ_BYTES = MAX_READ_MEGABYTES * 2 ** 20;
