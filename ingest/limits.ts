export const MIB = 1024 * 1024;

/** How much input a worker takes at a time, and the most that a block holds before its last line. */
export const CHUNK_BYTES = 4 * MIB;

/** One line, record or list item. The API server accepts bodies of 3 MiB, and an event holds two. */
export const MAX_EVENT_BYTES = 32 * MIB;

/** One message, or one small file, once decompressed. Larger files are streamed, and have no limit. */
export const MAX_INFLATED_BYTES = 128 * MIB;

/** Levels of JSON in one event. The deepest CRD schemas in common use have about 40. */
export const MAX_DEPTH = 1000;

/** Wrappers, lists and strings around one event. OTLP holding a shipper's record has 10. */
export const MAX_WRAPPING = 32;
