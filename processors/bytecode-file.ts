import { hash } from 'node:crypto';

/** V8 checks little more than its version, and may crash on the bytecode of another build. So the name tells builds apart. */
export const BYTECODE_FILE = `worker-${hash('sha1', JSON.stringify([process.versions, process.platform, process.config]))}.bytecode`;
